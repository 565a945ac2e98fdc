import { oneOf } from "../arguments.ts";
import { HostedFields, PRUNINGS, type Pruning, type SceneData } from "../field/hosted.ts";
import { regrouped } from "../regroup.ts";
import { type Scene, sceneOf } from "../scene.ts";
import type { Shape } from "../shape.ts";
import { type Picture, type PictureOptions, pictureOf } from "./render.ts";

export interface CompileOptions extends PictureOptions {
  readonly pruning?: Pruning;
}

export interface SceneProgram extends Picture {
  /** Absent if the program needs nothing but its inputs. */
  readonly data?: SceneData;
}

export function compileScene(given: Scene | Shape, options: CompileOptions = {}): SceneProgram {
  const fields = new HostedFields(oneOf("The pruning", options.pruning ?? "lists", PRUNINGS));
  const picture = pictureOf(regrouped(sceneOf(given)), fields, options);
  const data = fields.finish();
  // Some parameters are read only by the host.
  return { ...picture, parameters: fields.linker.parameters, data };
}
