import { defineFunction } from "../../ir/builder.ts";
import type { Expr } from "../../ir/expr.ts";
import type { IrFunction } from "../../ir/nodes.ts";
import type { Program } from "../../ir/program.ts";
import { VEC2, VEC4 } from "../../ir/types.ts";
import { oneOf } from "../arguments.ts";
import type { Camera } from "../camera.ts";
import type { Fields } from "../field/fields.ts";
import type { Linker } from "../field/linker.ts";
import { min, mul } from "../formula/arithmetic.ts";
import type { Scene } from "../scene.ts";
import { background } from "./environment.ts";
import { backOf, farOf, freed, viewRay } from "./lens.ts";
import { defineLook } from "./radiance.ts";
import { encodedSrgb, toneMapped } from "./tones.ts";
import { defineTrace } from "./trace.ts";
import { diagram, VIEWS, type View } from "./views.ts";

export interface PictureOptions {
  readonly view?: View;
  /** Adds the `CAMERA_PARAMETERS`, so that controls can move the camera without recompiling. */
  readonly freeCamera?: boolean;
}

export interface Picture extends Program {
  readonly samples: number;
}

/** Exposes, tone-maps and encodes linear light. `veil` may lay something over it before it is encoded. */
function develop(linker: Linker, scene: Scene, light: Expr, veil = (color: Expr): Expr => color): Expr {
  const exposed = scene.exposure === 1 ? light : light.mul(linker.value(light.builder, scene.exposure));
  const color = veil(scene.toneMapping ? toneMapped(exposed) : exposed);
  return scene.isEncoded ? encodedSrgb(color) : color;
}

/** The background and the fog come after tone mapping, so that they are just the colours that were asked for. */
function veiled(linker: Linker, scene: Scene, camera: Camera, hit: Expr, direction: Expr, color: Expr): Expr {
  const b = color.builder;
  const { fog } = scene;
  const backdrop = background(linker, scene, direction).named("backdrop");
  if (!fog) return hit.member("found").select(color, backdrop);

  const distance = hit.member("distance");
  const [start, far, density] = linker.lower(b, [
    camera.far === undefined ? backOf(camera) : min(backOf(camera), mul(camera.far, 0.9)),
    farOf(camera),
    fog.density,
  ]);
  const into = distance.sub(start).div(far.sub(start)).clamp(0, 1).named("into");
  const clear = b.expr(1).sub(into.mul(into)).named("clear");
  const seen = hit.member("found").select(backdrop.mix(color, clear.mul(clear).mul(clear)), backdrop);
  if (fog.density === 0) return seen;
  return (fog.color ? linker.value(b, ...fog.color) : backdrop).mix(seen, distance.mul(density).neg().exp());
}

function defineRender(scene: Scene, fields: Fields, options: PictureOptions): IrFunction {
  const view = oneOf("The view", options.view ?? "color", VIEWS);
  const { linker } = fields;
  const camera = options.freeCamera ? freed(scene.camera) : scene.camera;

  return defineFunction("render", { fragCoord: VEC2 }, VEC4, (b, fragCoord) => {
    const { origin, direction } = viewRay(b, linker, camera, fragCoord);
    const far = linker.value(b, farOf(camera)).named("far");
    if (view !== "color") {
      const hit = b.call(defineTrace(scene, fields), origin, direction, far, 1).named("hit");
      return b.vector(diagram(b, view, hit, far), hit.member("found").toFloat());
    }
    const sight = b.call(defineLook(scene, fields), origin, direction, far).named("sight");
    const hit = sight.member("hit");
    const color = develop(linker, scene, sight.member("color"), (mapped) =>
      veiled(linker, scene, camera, hit, direction, mapped),
    );
    return b.vector(color, hit.member("found").toFloat());
  });
}

export function pictureOf(scene: Scene, fields: Fields, options: PictureOptions): Picture {
  const main = defineRender(scene, fields, options);
  const { inputs, parameters } = fields.linker;
  return {
    passes: [{ name: "Image", target: "image", entry: { kind: "pixel", main }, inputs, channels: [] }],
    parameters,
    warnings: [],
    // The mean of two normals or depths belongs to neither surface.
    samples: (options.view ?? "color") === "color" ? scene.samples : 1,
  };
}
