/** Scenes in the library. */

import { fail } from "../diagnostics/diagnostic.ts";
import { sceneHostMessages } from "../diagnostics/messages/scene-hosts.ts";
import { playableOf } from "../render/scene.ts";
import { type CompileOptions, compileScene as programOf } from "../scene/picture/program.ts";
import { type Scene, sceneOf } from "../scene/scene.ts";
import type { Shape } from "../scene/shape.ts";
import { type DeviceOptions, openCpuDevice, openDevice } from "./device.ts";
import { NO_MEDIA } from "./media.ts";
import { checkOptions } from "./options.ts";
import { SceneQuery } from "./scene-query.ts";
import { Shader } from "./shader.ts";
import { isScenePath } from "./source.ts";

/** A scene, a bare shape, or the path of a scene file, which is then run. */
export type SceneSource = Scene | Shape | string;

export interface SceneCompileOptions extends CompileOptions, DeviceOptions {}

export async function sceneFrom(source: SceneSource): Promise<Scene> {
  if (typeof source !== "string") return sceneOf(source);
  if (!isScenePath(source)) fail(sceneHostMessages.notASceneFile(source));
  return (await (await import("./scene-file.ts")).loadSceneFile(source)).scene;
}

/** Compiles a scene for rendering. */
export async function compileScene(source: SceneSource, options: SceneCompileOptions = {}): Promise<Shader> {
  const program = programOf(await sceneFrom(source), checkOptions(options));
  return Shader.create(await openDevice(options), playableOf(program), NO_MEDIA);
}

/** Opens a scene for distances, normals and ray casts. */
export async function queryScene(source: SceneSource, options: DeviceOptions = {}): Promise<SceneQuery> {
  return new SceneQuery(openCpuDevice(checkOptions(options)), await sceneFrom(source));
}
