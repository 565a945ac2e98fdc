/** The inspector in the library. Its code is loaded only when it is asked for. */

import { loadProject } from "../project/load.ts";
import type { Playable } from "../render/playable.ts";
import { playableOf } from "../render/scene.ts";
import { compileScene } from "../scene/picture/program.ts";
import type { DeviceOptions } from "./device.ts";
import type { ShaderInspector } from "./inspector.ts";
import { type MediaLibrary, NO_MEDIA } from "./media.ts";
import { checkOptions } from "./options.ts";
import { type SceneSource, sceneFrom } from "./scene.ts";
import { type ShaderSource, type SourceOptions, sourceFromFile, sourceFromText, type TextOptions } from "./source.ts";

type Threads = Pick<DeviceOptions, "threads">;

async function inspectorOf(program: Playable, media: MediaLibrary, options: Threads): Promise<ShaderInspector> {
  return new (await import("./inspector.ts")).ShaderInspector(program, media, options);
}

async function inspectSource(source: ShaderSource, options: Threads): Promise<ShaderInspector> {
  return inspectorOf(await loadProject(source.file, source.projectOptions), source.media, options);
}

/** Opens GLSL or Shadertoy JSON text for inspection. It reads no file unless the options allow that. */
export async function inspect(text: string, options: TextOptions & Threads = {}): Promise<ShaderInspector> {
  return inspectSource(sourceFromText(text, options), options);
}

/** Opens a shader or Shadertoy JSON file for inspection. It never runs a scene file. */
export async function inspectFile(path: string, options: SourceOptions & Threads = {}): Promise<ShaderInspector> {
  return inspectSource(sourceFromFile(path, options), options);
}

/** Opens a scene for inspection. */
export async function inspectScene(source: SceneSource, options: Threads = {}): Promise<ShaderInspector> {
  checkOptions(options);
  return inspectorOf(playableOf(compileScene(await sceneFrom(source), {})), NO_MEDIA, options);
}
