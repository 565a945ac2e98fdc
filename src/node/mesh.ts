/** Meshes in the library. The mesher is loaded on first use, so that it costs other users no start-up time. */

import { fileURLToPath } from "node:url";
import type { Stitched, Stitcher } from "../mesh/contour/stitch.ts";
import type { Field } from "../mesh/field.ts";
import { fileOf, meshFormatOf } from "../mesh/formats/encode.ts";
import type { Mesh } from "../mesh/mesh.ts";
import { type MeshOptions, settingsOf } from "../mesh/options.ts";
import type { ShaderFieldOptions } from "../mesh/shader-field.ts";
import type { ComputeDevice } from "../render/device.ts";
import type { MomentOptions } from "../render/scene-binder.ts";
import { writeAtomically } from "./atomic.ts";
import { type DeviceOptions, openCpuDevice } from "./device.ts";
import { checkOptions } from "./options.ts";
import { packageFile } from "./package.ts";
import { sharedPool } from "./pool.ts";
import type { SceneSource } from "./scene.ts";
import { type ShaderSource, type SourceOptions, sourceFromFile, sourceFromText, type TextOptions } from "./source.ts";

export type FunctionOptions = Omit<ShaderFieldOptions, "loadMedia" | "project">;

export interface MeshFileOptions extends MeshOptions, FunctionOptions, SourceOptions, DeviceOptions {}
export interface MeshTextOptions extends MeshFileOptions, TextOptions {}
export interface MeshSceneOptions extends MeshOptions, MomentOptions, DeviceOptions {}

export type OpenField = (device: ComputeDevice) => Promise<Field>;

export const fieldOfShader =
  ({ file, projectOptions, media }: ShaderSource, options: FunctionOptions): OpenField =>
  async (device) => {
    const { shaderField } = await import("../mesh/shader-field.ts");
    return shaderField(device, file, { ...options, project: projectOptions, loadMedia: media.load });
  };

export const fieldOfScene =
  (source: SceneSource, options: MomentOptions): OpenField =>
  async (device) => {
    const [{ sceneField }, { sceneFrom }] = await Promise.all([import("../mesh/scene-field.ts"), import("./scene.ts")]);
    return sceneField(device, await sceneFrom(source), options);
  };

function stitcherOn(threads: number | undefined): Stitcher {
  const script = fileURLToPath(packageFile("dist/cli/mesh-thread.js"));
  return (stitching) => sharedPool().call(script, stitching, threads) as Promise<Stitched>;
}

export async function meshOnCpu(open: OpenField, options: MeshOptions & DeviceOptions): Promise<Mesh> {
  const settings = settingsOf(options);
  const device = openCpuDevice(options);
  let field: Field | undefined;
  try {
    const { createMesh } = await import("../mesh/create.ts");
    field = await open(device);
    return await createMesh(device, field, settings, stitcherOn(options.threads));
  } finally {
    field?.dispose();
    device.dispose();
  }
}

/** Meshes the distance function of GLSL or Shadertoy JSON text. It reads no file unless the options allow that. */
export async function meshShader(text: string, options: MeshTextOptions = {}): Promise<Mesh> {
  return meshOnCpu(fieldOfShader(sourceFromText(text, options), options), options);
}

/** Meshes the distance function of a shader or Shadertoy JSON file. It never runs a scene file. */
export async function meshFile(path: string, options: MeshFileOptions = {}): Promise<Mesh> {
  return meshOnCpu(fieldOfShader(sourceFromFile(path, options), options), options);
}

/** Meshes a scene, a shape or a scene file. */
export async function meshScene(source: SceneSource, options: MeshSceneOptions = {}): Promise<Mesh> {
  return meshOnCpu(fieldOfScene(source, options), checkOptions(options));
}

/** Writes a mesh in the format of the path's extension. The file is either whole or as it was. */
export async function writeMesh(path: string, mesh: Mesh): Promise<void> {
  await writeAtomically(path, await fileOf(mesh, meshFormatOf(path)));
}
