/** Shadows and occlusion. Both look at the field only up to a known distance, so pruning cannot show in them. */
import { defineFunction } from "../../ir/builder.ts";
import type { Expr } from "../../ir/expr.ts";
import type { IrFunction } from "../../ir/nodes.ts";
import { FLOAT, VEC3 } from "../../ir/types.ts";
import type { Fields } from "../field/fields.ts";
import type { Linker } from "../field/linker.ts";
import { swollen } from "../forms/extent.ts";
import { oneLess, shared } from "../forms/functions.ts";
import { max } from "../formula/arithmetic.ts";
import type { Scalar } from "../formula/formula.ts";
import type { Occlusion, Scene } from "../scene.ts";
import * as tuning from "../tuning.ts";
import { crossPlane, heightAbove, spanWithin } from "./trace.ts";

interface Visibility {
  /** `float shadow(vec3 origin, vec3 toLight, float far, float slope)`: 1 in full light. */
  readonly shadow?: IrFunction;
  /** `float openness(vec3 position, vec3 normal, float slope)`: 1 where nothing is near. */
  readonly openness?: IrFunction;
}

/** Even a hard shadow has this much penumbra, which tells a hit from a near miss. */
const LEAST_SOFTNESS = 0.002;

/**
 * Outside a penumbra, a shadow ray stops only at fixed stations, no further apart than the penumbra is wide, and passes
 * only those that are known to be clear. So any safe estimate of the field leads it to the same first point inside one.
 * The stations are the multiples of the band, and the floats whose low bits are zero.
 */
const stationsBy = (nextRound: (t: Expr, spread: Expr) => Expr): ReturnType<typeof shared> =>
  shared("stationAfter", { t: FLOAT, spread: FLOAT, band: FLOAT }, (_, t, spread, band) =>
    nextRound(t, spread).min(multipleAfter(t, band)),
  );

const multipleAfter = (t: Expr, unit: Expr): Expr => t.div(unit).add(1.001).floor().mul(unit);

const stationByBits = stationsBy((t, spread) => {
  const count = spread
    .floatBitsToInt()
    .shr(23)
    .sub(127 - 23);
  const lowBits = t.builder.expr(1, "int").shl(count).sub(1).named("lowBits");
  return t.floatBitsToInt().or(lowBits).add(1).intBitsToFloat();
});

/** The same stations for an exported shader, which may have to run on WebGL 1, where a float has no bits. */
const stationByLogarithms = stationsBy((t, spread) => {
  const exponentOf = (x: Expr): Expr => x.mul(1.0001).log2().floor();
  return multipleAfter(t, exponentOf(t).add(exponentOf(spread)).exp2().named("unit"));
});

/** The distance to all but the planes, exact within the band that is asked for. */
type Nearby = (p: Expr, band: Expr) => Expr;

const bandOf = ({ camera }: Scene): number => tuning.band * camera.sceneSize;

function defineShadow(scene: Scene, linker: Linker, softness: Scalar, nearby?: Nearby): IrFunction {
  const stationAfter = linker.hasHost ? stationByBits : stationByLogarithms;
  const { planes, rest } = scene.parts;
  const band = bandOf(scene);
  const parameters = { origin: VEC3, toLight: VEC3, far: FLOAT, slope: FLOAT };
  return defineFunction("shadow", parameters, FLOAT, (b, origin, toLight, far, slope) => {
    const light = b.variable("light", 1);
    for (const plane of planes) crossPlane(linker, plane, origin, toLight, far, () => light.set(0));
    if (!rest || !nearby) return light.get();

    const [entry, exit] = spanWithin(linker, swollen(rest.extent, band), origin, toLight, far);
    const spread = linker.value(b, max(softness, LEAST_SOFTNESS)).mul(slope).named("spread");
    const t = b.variable("t", entry.max(tuning.shadowStart * band));
    const steps = b.variable("steps", 0);
    const caution = b.expr(1).div(spread.add(1)).named("caution");
    b.loop(
      () => t.get().lt(exit).and(light.get().gt(tuning.umbra)).and(steps.get().lt(tuning.shadowSteps)),
      () => {
        const penumbra = t.get().mul(spread).min(band).named("penumbra");
        const clearance = nearby(toLight.mul(t.get()).add(origin), penumbra).named("clearance");
        light.set(light.get().min(clearance.div(penumbra)));
        const stride = clearance.max(penumbra.mul(tuning.shadowStride));
        const clearUntil = clearance.sub(penumbra).mul(caution).add(t.get());
        t.set(clearance.lt(penumbra).select(t.get().add(stride), stationAfter(clearUntil, spread, band)));
        steps.set(steps.get().add(1));
      },
    );
    return b.apply("smoothstep", tuning.umbra, 1, light.get());
  });
}

function defineOpenness(scene: Scene, linker: Linker, occlusion: Occlusion, nearby?: Nearby): IrFunction {
  const parameters = { position: VEC3, normal: VEC3, slope: FLOAT };
  return defineFunction("openness", parameters, FLOAT, (b, position, normal, slope) => {
    const [radius, strength] = linker.lower(b, [occlusion.radius, occlusion.strength]);
    const closed = b.variable("closed", 0);
    const count = tuning.occlusionSamples;
    b.range(1, count + 1, (i) => {
      const share = i.toFloat().mul(1 / count);
      const height = share.mul(share.mul(0.6).add(0.4)).mul(radius).named("height");
      const p = normal.mul(height).add(position).named("p");
      const gaps = scene.parts.planes.map((plane) => heightAbove(linker, plane, p).abs());
      if (nearby) gaps.push(nearby(p, height).div(slope));
      const gap = gaps.reduce((least, next) => least.min(next));
      closed.set(closed.get().add(oneLess(gap.div(height)).clamp(0, 1)));
    });
    return oneLess(closed.get().mul(strength.mul(0.95 / count))).max(0);
  });
}

export function defineVisibility(scene: Scene, fields: Fields): Visibility {
  const { shadows, occlusion, parts } = scene;
  const band = max(bandOf(scene), occlusion?.radius ?? 0);
  const nearby =
    parts.rest && (shadows || occlusion) && fields.defineAdjustable(parts.rest, { name: "mapNearby", band });
  return {
    shadow: shadows && defineShadow(scene, fields.linker, shadows.softness, nearby),
    openness: occlusion && defineOpenness(scene, fields.linker, occlusion, nearby),
  };
}
