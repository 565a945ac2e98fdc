/** Shadows and occlusion. Both look at the field only up to a known distance, so pruning cannot show in them. */
import { defineFunction } from "../../ir/builder.ts";
import type { Expr } from "../../ir/expr.ts";
import type { IrFunction } from "../../ir/nodes.ts";
import { FLOAT, VEC3 } from "../../ir/types.ts";
import type { Fields } from "../field/fields.ts";
import { swollen } from "../forms/extent.ts";
import { shared } from "../forms/functions.ts";
import { max } from "../formula/arithmetic.ts";
import type { Scene } from "../scene.ts";
import { TUNING } from "../tuning.ts";
import { crossPlane, spanWithin } from "./trace.ts";

export interface Visibility {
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

export function defineVisibility(scene: Scene, fields: Fields): Visibility {
  const { linker } = fields;
  const stationAfter = linker.hasHost ? stationByBits : stationByLogarithms;
  const { shadows, occlusion, parts } = scene;
  const { planes, rest } = parts;
  const band = TUNING.band * scene.camera.sceneSize;
  const field =
    rest &&
    (shadows || occlusion) &&
    fields.defineAdjustable(rest, { name: "mapNearby", band: max(band, occlusion?.radius ?? 0) });

  const shadow =
    shadows &&
    defineFunction(
      "shadow",
      { origin: VEC3, toLight: VEC3, far: FLOAT, slope: FLOAT },
      FLOAT,
      (b, origin, toLight, far, slope) => {
        const light = b.variable("light", 1);
        for (const plane of planes) crossPlane(linker, plane, origin, toLight, far, () => light.set(0));
        if (!rest || !field) return light.get();

        const [entry, exit] = spanWithin(linker, swollen(rest.extent, band), origin, toLight, far);
        const spread = linker.value(b, max(shadows.softness, LEAST_SOFTNESS)).mul(slope).named("spread");
        const t = b.variable("t", entry.max(TUNING.shadowStart * band));
        const steps = b.variable("steps", 0);
        const caution = b.expr(1).div(spread.add(1)).named("caution");
        b.loop(
          () => t.get().lt(exit).and(light.get().gt(TUNING.umbra)).and(steps.get().lt(TUNING.shadowSteps)),
          () => {
            const penumbra = t.get().mul(spread).min(band).named("penumbra");
            const clearance = field(toLight.mul(t.get()).add(origin), penumbra).named("clearance");
            light.set(light.get().min(clearance.div(penumbra)));
            const stride = clearance.max(penumbra.mul(TUNING.shadowStride));
            const clearUntil = clearance.sub(penumbra).mul(caution).add(t.get());
            t.set(clearance.lt(penumbra).select(t.get().add(stride), stationAfter(clearUntil, spread, band)));
            steps.set(steps.get().add(1));
          },
        );
        return b.apply("smoothstep", TUNING.umbra, 1, light.get());
      },
    );

  const openness =
    occlusion &&
    defineFunction("openness", { position: VEC3, normal: VEC3, slope: FLOAT }, FLOAT, (b, position, normal, slope) => {
      const [radius, strength] = linker.lower(b, [occlusion.radius, occlusion.strength]);
      const closed = b.variable("closed", 0);
      const count = TUNING.occlusionSamples;
      b.range(1, count + 1, (i) => {
        const share = i.toFloat().mul(1 / count);
        const height = share.mul(share.mul(0.6).add(0.4)).mul(radius).named("height");
        const p = normal.mul(height).add(position).named("p");
        const gaps = planes.map((plane) =>
          p
            .dot(linker.value(b, ...plane.slice(0, 3)))
            .sub(linker.value(b, plane[3]))
            .abs(),
        );
        if (field) gaps.push(field(p, height).div(slope));
        closed.set(
          closed.get().add(
            b
              .expr(1)
              .sub(gaps.reduce((a, c) => a.min(c)).div(height))
              .clamp(0, 1),
          ),
        );
      });
      return b
        .expr(1)
        .sub(closed.get().mul(strength.mul(0.95 / count)))
        .max(0);
    });

  return { shadow, openness };
}
