import { type Builder, defineFunction } from "../../ir/builder.ts";
import type { Expr, Ref } from "../../ir/expr.ts";
import type { IrFunction } from "../../ir/nodes.ts";
import { BOOL, FLOAT, INT, type StructType, VEC2, VEC3 } from "../../ir/types.ts";
import type { Fields } from "../field/fields.ts";
import type { Linker } from "../field/linker.ts";
import { type Box, cornersOf, grown } from "../forms/extent.ts";
import { greatest, least, oneLess, shared } from "../forms/functions.ts";
import { isEndless } from "../formula/arithmetic.ts";
import type { Scalar } from "../formula/formula.ts";
import type { Scene } from "../scene.ts";
import * as tuning from "../tuning.ts";

export const structOf = (
  name: string,
  members: Readonly<Record<string, StructType["members"][number]["type"]>>,
): StructType => ({
  kind: "struct",
  name,
  members: Object.entries(members).map(([name, type]) => ({ name, type })),
});

/** `slope` is how fast the field rises there: 1 for a true distance, and less for a cautious one. */
export const HIT: StructType = structOf("Hit", {
  found: BOOL,
  distance: FLOAT,
  position: VEC3,
  normal: VEC3,
  slope: FLOAT,
  steps: INT,
});

const boxSpan = shared(
  "boxSpan",
  { origin: VEC3, direction: VEC3, low: VEC3, high: VEC3 },
  (b, origin, direction, low, high) => {
    const inverse = b.expr(1).div(direction.abs().lt(1e-12).select(1e-12, direction)).named("inverse");
    const [toLow, toHigh] = [
      low.sub(origin).mul(inverse).named("toLow"),
      high.sub(origin).mul(inverse).named("toHigh"),
    ];
    return b.vector(greatest(toLow.min(toHigh)), least(toLow.max(toHigh)));
  },
  VEC2,
);

/** Where a ray enters and leaves a box, between 0 and `far`. */
export function spanWithin(linker: Linker, box: Box, origin: Expr, direction: Expr, far: Expr): [Expr, Expr] {
  const b = origin.builder;
  if (cornersOf(box).every(isEndless)) return [b.expr(0), far];
  const corners = linker.lower(b, cornersOf(box));
  const span = boxSpan(origin, direction, b.vector(...corners.slice(0, 3)), b.vector(...corners.slice(3)));
  return [span.x.max(0).named("entry"), span.y.min(far).named("exit")];
}

export const heightAbove = (linker: Linker, plane: readonly Scalar[], p: Expr): Expr =>
  p.dot(linker.value(p.builder, ...plane.slice(0, 3))).sub(linker.value(p.builder, plane[3]));

/** Calls `onCross` if the ray goes down through a plane before `far`. From below, a plane is not there. */
export function crossPlane(
  linker: Linker,
  plane: readonly Scalar[],
  origin: Expr,
  direction: Expr,
  far: Expr,
  onCross: (t: Expr, normal: Expr) => void,
): void {
  const b = origin.builder;
  const normal = linker.value(b, ...plane.slice(0, 3));
  const height = heightAbove(linker, plane, origin).named("height");
  const descent = direction.dot(normal).neg().named("descent");
  b.if(height.ge(0).and(height.lt(descent.mul(far))), () => onCross(height.div(descent), normal));
}

/** From the differences across a tetrahedron. The loop keeps the field's code in one place. */
export function gradientOf(b: Builder, field: IrFunction, p: Expr, step: Expr): Expr {
  const sum = b.declare("gradient", VEC3);
  b.range(0, 4, (i) => {
    const corner = b.vector(i.add(3).shr(1), i.shr(1), i).and(1).toFloat().mul(2).sub(1).named("corner");
    sum.set(corner.mul(b.call(field, corner.mul(step).add(p))).add(sum.get()));
  });
  return sum.get().div(step.mul(4));
}

/** How near counts as touching, after a ray has come this far. */
export const toleranceAt = ({ camera }: Scene, travelled: Expr): Expr =>
  travelled
    .mul(camera.breadth)
    .max(camera.sceneSize / 2)
    .mul(tuning.hitTolerance);

/** A field that only has to find surfaces must be exact this far out, or a mere bound could pass for a hit. */
export const surfaceBandOf = ({ camera }: Scene): number => 4 * tuning.hitTolerance * camera.sceneSize;

/**
 * Sphere tracing, with steps stretched to where the field's trend says the next sphere will just touch the last
 * (Bán and Valasek's automatic relaxation). A step whose sphere falls short is taken back. It gives where the ray ended.
 */
function march(scene: Scene, clearanceAt: (t: Expr) => Expr, entry: Expr, exit: Expr, steps: Ref): Expr {
  const b = entry.builder;
  const [t, radius] = [b.variable("t", entry), b.variable("radius", 0)];
  const [stride, trend] = [b.variable("stride", 0), b.variable("trend", -1)];
  b.loop(
    () => t.get().add(radius.get()).lt(exit).and(steps.get().lt(scene.steps)),
    () => {
      const [before, tried] = [radius.get(), stride.get()];
      const clearance = clearanceAt(t.get().add(tried)).named("clearance");
      const isSafe = tried.le(before.add(clearance.max(0))).named("isSafe");
      const rise = clearance.sub(before).div(tried.max(1e-20)).clamp(-1, 0.5).named("rise");
      trend.set(isSafe.and(tried.gt(0)).select(trend.get().mix(rise, tuning.relaxation), -1));
      t.set(isSafe.select(t.get().add(tried), t.get()));
      radius.set(isSafe.select(clearance, before));
      steps.set(steps.get().add(1));
      b.if(radius.get().lt(toleranceAt(scene, t.get())), () => b.break());
      stride.set(radius.get().mul(b.expr(2).div(oneLess(trend.get()))));
    },
  );
  return t.get().add(radius.get()).max(0).named("t");
}

/** `Hit trace(vec3 origin, vec3 direction, float far, float side)`, where `side` is 1 in the open and -1 inside glass. */
export function defineTrace(scene: Scene, fields: Fields): IrFunction {
  const { linker } = fields;
  const { planes, rest } = scene.parts;
  const field = rest && fields.define(rest, { name: "map", band: surfaceBandOf(scene) });
  return defineFunction(
    "trace",
    { origin: VEC3, direction: VEC3, far: FLOAT, side: FLOAT },
    HIT,
    (b, origin, direction, far, side) => {
      const hit = b.declare("hit", HIT);
      const [found, distance, normal, slope, steps] = ["found", "distance", "normal", "slope", "steps"].map((name) =>
        hit.member(name),
      );
      distance.set(far);
      slope.set(1);
      for (const plane of planes) {
        crossPlane(linker, plane, origin, direction, distance.get(), (t, up) => {
          found.set(true);
          distance.set(t);
          normal.set(up);
        });
      }

      if (rest && field) {
        const box = grown(rest.extent, Array(3).fill(surfaceBandOf(scene)));
        const [entry, exit] = spanWithin(linker, box, origin, direction, distance.get());
        const t = march(scene, (t) => b.call(field, direction.mul(t).add(origin)).mul(side), entry, exit, steps);
        // A ray that has run out of steps is creeping along a surface, and takes that surface's colour.
        b.if(t.lt(exit), () => {
          const gradient = gradientOf(b, field, direction.mul(t).add(origin), toleranceAt(scene, t).mul(0.4));
          const steepness = gradient.length().named("steepness");
          found.set(true);
          distance.set(t);
          normal.set(steepness.gt(0).select(gradient.div(steepness), direction.neg()));
          slope.set(steepness.clamp(0.1, 1));
        });
      }
      hit.member("position").set(direction.mul(distance.get()).add(origin));
      return hit.get();
    },
  );
}
