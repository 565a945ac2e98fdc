import { defineFunction } from "../../ir/builder.ts";
import type { Expr } from "../../ir/expr.ts";
import type { IrFunction } from "../../ir/nodes.ts";
import { FLOAT, VEC3 } from "../../ir/types.ts";
import type { Fields } from "../field/fields.ts";
import { greatest, shared } from "../forms/functions.ts";
import type { Scene } from "../scene.ts";
import { background, surroundings } from "./environment.ts";
import { defineShade } from "./shade.ts";
import { defineTrace, HIT, structOf, toleranceAt } from "./trace.ts";

/** What a view ray finds: its first hit, and the linear light that comes back from there. */
const SIGHT = structOf("Sight", { hit: HIT, color: VEC3 });

/** A path that carries less than this is not followed. */
const FAINT = 0.02;

/** `Sight look(vec3 origin, vec3 direction, float far)`. One loop follows the path, so its code stands once. */
export function defineLook(scene: Scene, fields: Fields): IrFunction {
  const { linker } = fields;
  const [trace, shade] = [defineTrace(scene, fields), defineShade(scene, fields)];
  const hasGlass = scene.form.paints.includes("transmission");

  return defineFunction("look", { origin: VEC3, direction: VEC3, far: FLOAT }, SIGHT, (b, start, heading, far) => {
    const sight = b.declare("sight", SIGHT);
    const color = sight.member("color");
    if (scene.reflections === 0) {
      const hit = b.call(trace, start, heading, far, 1).named("hit");
      sight.member("hit").set(hit);
      b.if(hit.member("found"), () => color.set(b.call(shade, hit, heading).member("color")));
      return sight.get();
    }

    const [origin, direction] = [b.variable("rayOrigin", start), b.variable("rayDirection", heading)];
    const [share, side, travelled] = [
      b.variable("share", b.constant(VEC3, 1)),
      b.variable("side", 1),
      b.variable("travelled", 0),
    ];
    const gather = (light: Expr): void => color.set(light.mul(share.get()).add(color.get()));
    b.range(
      0,
      scene.reflections + 1,
      (bounce) => {
        const hit = b.call(trace, origin.get(), direction.get(), far, hasGlass ? side.get() : 1).named("hit");
        b.if(bounce.eq(0), () => sight.member("hit").set(hit));
        b.if(hit.member("found").not(), () => b.break());
        const shading = b.call(shade, hit, direction.get()).named("shading");
        const isOutside = side.get().gt(0).named("isOutside");
        b.if(isOutside, () => gather(shading.member("color")));

        const normal = hit.member("normal").mul(side.get()).named("normal");
        let [next, carried, lift] = [direction.get().reflect(normal), shading.member("reflected"), normal];
        if (hasGlass) {
          const [transmitted, ior] = [shading.member("transmitted"), shading.member("ior")];
          const refracted = direction
            .get()
            .refract(normal, isOutside.select(b.expr(1).div(ior), ior))
            .named("refracted");
          const isClear = greatest(transmitted).gt(greatest(carried)).named("isClear");
          const passes = isClear.and(refracted.dot(refracted).gt(0)).named("passes");
          // An opaque thing that is sunk in the glass shows its own colour.
          b.if(isOutside.or(isClear).not(), () => gather(shading.member("color")));
          next = passes.select(refracted, next);
          carried = passes.select(transmitted, isClear.select(b.constant(VEC3, 1), carried));
          lift = passes.select(normal.neg(), normal);
          side.set(passes.select(side.get().neg(), side.get()));
        }
        travelled.set(travelled.get().add(hit.member("distance")));
        origin.set(
          lift.mul(toleranceAt(scene, travelled.get()).mul(3).div(hit.member("slope"))).add(hit.member("position")),
        );
        direction.set(next);
        share.set(share.get().mul(carried));
        b.if(greatest(share.get()).lt(FAINT), () => b.break());
      },
      "bounce",
    );
    const hasSky = scene.lights.some((light) => light.kind === "sky");
    gather(
      hasSky ? surroundings(linker, scene, direction.get(), b.expr(0)) : background(linker, scene, direction.get()),
    );
    return sight.get();
  });
}

/** Colours up to here are left as they are. */
const KNEE = 0.7;

/** Squeezes the brightest channel under 1, keeping the hue, and lets very bright light bleach towards white. */
export const toneMapped = shared(
  "toneMapped",
  { color: VEC3 },
  (b, color) => {
    const peak = greatest(color).max(KNEE).named("peak");
    const squeezed = b
      .expr(1)
      .sub(b.expr((1 - KNEE) ** 2).div(peak.add(1 - 2 * KNEE)))
      .named("squeezed");
    const lost = peak.sub(squeezed).mul(0.2).named("lost");
    return color.mul(squeezed.div(peak)).mix(squeezed, lost.div(lost.add(1)));
  },
  VEC3,
);

export const encodedSrgb = shared(
  "encodedSrgb",
  { color: VEC3 },
  (_, color) =>
    color.lt(0.0031308).select(
      color.mul(12.92),
      color
        .max(0.0031308)
        .pow(1 / 2.4)
        .mul(1.055)
        .sub(0.055),
    ),
  VEC3,
);
