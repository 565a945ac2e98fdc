/** Shadows and occlusion. Both look only at the field up to the band, so pruning cannot show in them. */
import { defineFunction } from "../../ir/builder.ts";
import type { IrFunction } from "../../ir/nodes.ts";
import { FLOAT, VEC3 } from "../../ir/types.ts";
import type { Fields } from "../field/fields.ts";
import { swollen } from "../forms/extent.ts";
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

export function defineVisibility(scene: Scene, fields: Fields): Visibility {
  const { linker } = fields;
  const { shadows, occlusion, parts } = scene;
  const { planes, rest } = parts;
  const band = TUNING.band * scene.camera.sceneSize;
  const field =
    rest &&
    (shadows || occlusion) &&
    fields.define(rest, { name: "mapNearby", band: max(band, occlusion?.radius ?? 0) });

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
        const t = b.variable("t", entry.max(0.04 * band));
        const steps = b.variable("steps", 0);
        b.loop(
          () => t.get().lt(exit).and(light.get().gt(0.02)).and(steps.get().lt(TUNING.shadowSteps)),
          () => {
            const clearance = b.call(field, toLight.mul(t.get()).add(origin)).named("clearance");
            const penumbra = t.get().mul(spread).min(band).named("penumbra");
            light.set(light.get().min(clearance.div(penumbra)));
            // In the open, whole bands: any safe estimate of the clearance then leads to the same next point near a shape.
            const stride = clearance.lt(band).select(
              clearance.max(penumbra.mul(TUNING.shadowStride)),
              clearance
                .mul(1 / band)
                .floor()
                .max(1)
                .mul(band),
            );
            t.set(t.get().add(stride));
            steps.set(steps.get().add(1));
          },
        );
        return b.apply("smoothstep", 0.02, 1, light.get());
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
        if (field) gaps.push(b.call(field, p).div(slope));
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
