/** Solids with flat sides. They are centred on the origin, and their distances are exact. */
import { FLOAT, VEC3 } from "../../ir/types.ts";
import { direction, noSurplus, options, positive, size } from "../arguments.ts";
import { AXES, centredExtent, exactExtent } from "../forms/extent.ts";
import { createForm, primitive } from "../forms/form.ts";
import { boxDistance, cornerDistance, greatest, least, offsetFromSegment, shared } from "../forms/functions.ts";
import { half, min, neg, sub } from "../formula/arithmetic.ts";
import { type Scalar, scalar } from "../formula/formula.ts";
import { spread, type Vec3 } from "../formula/vector.ts";
import { Shape } from "../shape.ts";
import { regularPolygon } from "./flat.ts";

interface PlaneOptions {
  /** Points out of the solid side. Up, by default. */
  readonly normal?: Vec3;
  /** Along the normal, from the origin. */
  readonly height?: Scalar;
}

/** Everything below a plane. */
export function plane(how: PlaneOptions = {}): Shape {
  const given = options("plane", how, ["normal", "height"]);
  const normal = direction("The normal of plane", given.normal ?? [0, 1, 0]);
  const height = scalar("The height of plane", given.height ?? 0);
  const extent = exactExtent(
    normal.map((part) => (part === -1 ? neg(height) : -Infinity)),
    normal.map((part) => (part === 1 ? height : Infinity)),
  );
  const axis = normal.indexOf(1);
  return new Shape(
    createForm({
      kind: `plane ${axis}`,
      numbers: [height, ...normal],
      extent,
      plane: [...normal, height],
      write: ({ b, sampling }, p, [height, ...normal]) =>
        sampling.of((axis < 0 ? p.dot(b.vector(...normal)) : p.at(axis)).sub(height)),
    }),
  );
}

const halfSidesOf = (owner: string, sides: unknown): Scalar[] =>
  spread(`The sides of ${owner}`, sides).map((side) => half(size(`The sides of ${owner}`, side)));

/** Takes full side lengths. */
export function box(sides: Scalar | Vec3): Shape;
export function box(sides: Scalar | Vec3, ...surplus: unknown[]): Shape {
  noSurplus("box([x, y, z])", surplus);
  const reach = halfSidesOf("box", sides);
  return new Shape(primitive("box", reach, centredExtent(...reach), (p, all, b) => boxDistance(p, b.vector(...all))));
}

/** A box whose edges are rounded off, within the same sides. */
export function roundedBox(sides: Scalar | Vec3, radius: Scalar): Shape;
export function roundedBox(sides: Scalar | Vec3, radius: Scalar, ...surplus: unknown[]): Shape {
  noSurplus("roundedBox([x, y, z], radius)", surplus);
  const reach = halfSidesOf("roundedBox", sides);
  const r = reach.reduce(min, size("The radius of roundedBox", radius));
  return new Shape(
    primitive("roundedBox", [r, ...reach.map((side) => sub(side, r))], centredExtent(...reach), (p, [r, ...core], b) =>
      boxDistance(p, b.vector(...core)).sub(r),
    ),
  );
}

const frameDistance = shared("frameDistance", { p: VEC3, halfSize: VEC3, bar: FLOAT }, (b, p, halfSize, bar) => {
  const beyondEnds = p.abs().sub(halfSize).named("beyondEnds");
  const beyondBars = beyondEnds.add(bar).abs().sub(bar).named("beyondBars");
  return AXES.map((axis) => cornerDistance(b.vector(...beyondBars.parts().with(axis, beyondEnds.at(axis))))).reduce(
    (a, b) => a.min(b),
  );
});

/** The twelve edges of a box, as square bars. */
export function boxFrame(sides: Scalar | Vec3, thickness: Scalar): Shape;
export function boxFrame(sides: Scalar | Vec3, thickness: Scalar, ...surplus: unknown[]): Shape {
  noSurplus("boxFrame([x, y, z], thickness)", surplus);
  const reach = halfSidesOf("boxFrame", sides);
  const bar = reach.reduce(min, half(size("The thickness of boxFrame", thickness)));
  return new Shape(
    primitive("boxFrame", [bar, ...reach], centredExtent(...reach), (p, [bar, ...all], b) =>
      frameDistance(p, b.vector(...all), bar),
    ),
  );
}

/** An upright column with a regular polygon for its base. `radius` reaches its corners. */
export const prism = (sides: number, radius: Scalar, height: Scalar): Shape =>
  regularPolygon(sides, radius)
    .extrude(size("The height of prism", height))
    .rotateX(Math.PI / 2);

/** Folds space onto half of one face, and measures from that face's corner on the base. */
const pyramidDistance = shared("pyramidDistance", { p: VEC3, base: FLOAT, height: FLOAT }, (b, p, base, height) => {
  const flat = p.swizzle("xz").abs();
  const q = b.vector(greatest(flat).sub(base), p.y.add(height.mul(0.5)), least(flat).sub(base)).named("fromCorner");
  const ridge = b.vector(base.neg(), height, base.neg()).named("ridge");
  const normal = b.vector(height, base, 0).normalize().named("normal");
  const aboveFace = q.dot(normal).named("aboveFace");
  const isOverFace = q.y
    .mul(height)
    .gt(q.x.mul(base))
    .and(q.dot(normal.cross(ridge).neg()).gt(0));
  const toFace = isOverFace.select(aboveFace.abs(), offsetFromSegment(q, ridge).length());
  const toBase = b.vector(q.x.max(0), q.y, q.z.max(0)).length();
  const depth = aboveFace.max(q.y.neg());
  return depth.lt(0).select(depth, toFace.min(toBase));
});

/** On a square base with sides of length `base`. */
export function pyramid(base: Scalar, height: Scalar): Shape {
  const [reach, tall] = [half(positive("The base of pyramid", base)), positive("The height of pyramid", height)];
  const extent = centredExtent(reach, half(tall), reach);
  return new Shape(primitive("pyramid", [reach, tall], extent, (p, numbers) => pyramidDistance(p, ...numbers)));
}

/** The nearest point takes the same amount off every coordinate that can spare it: one, two or all three of them. */
const octahedronDistance = shared("octahedronDistance", { p: VEC3, radius: FLOAT }, (_, p, radius) => {
  const q = p.abs().named("q");
  const excess = q.x.add(q.y).add(q.z).sub(radius).named("excess");
  const cut = greatest(q)
    .sub(radius)
    .max(excess.sub(least(q)).mul(0.5))
    .max(excess.mul(1 / 3))
    .named("cut");
  return excess.lt(0).select(excess.mul(Math.sqrt(1 / 3)), q.min(cut).length());
});

/** `radius` reaches its corners, which are on the axes. */
export function octahedron(radius: Scalar): Shape {
  const r = size("The radius of octahedron", radius);
  return new Shape(primitive("octahedron", [r], centredExtent(r, r, r), (p, [r]) => octahedronDistance(p, r)));
}
