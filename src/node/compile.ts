import { loadProject, loadUnit } from "../project/load.ts";
import type { ComputeDevice } from "../render/device.ts";
import { type DeviceOptions, openDevice } from "./device.ts";
import { ShaderFunction } from "./function.ts";
import { Shader } from "./shader.ts";
import { type ShaderSource, type SourceOptions, sourceFromFile, sourceFromText, type TextOptions } from "./source.ts";

export interface CompileOptions extends TextOptions, DeviceOptions {}
export interface CompileFileOptions extends SourceOptions, DeviceOptions {}

/** The device opens first, so that its threads start while the source compiles. What is created owns it. */
async function onDevice<T>(options: DeviceOptions, create: (device: ComputeDevice) => Promise<T>): Promise<T> {
  const device = await openDevice(options);
  try {
    return await create(device);
  } catch (error) {
    device.dispose();
    throw error;
  }
}

const shaderOf = ({ file, projectOptions, media }: ShaderSource, options: DeviceOptions): Promise<Shader> =>
  onDevice(options, async (device) => Shader.create(device, await loadProject(file, projectOptions), media));

const functionOf = (
  { file, projectOptions, media }: ShaderSource,
  name: string,
  options: DeviceOptions,
): Promise<ShaderFunction> =>
  onDevice(options, async (device) => ShaderFunction.create(device, await loadUnit(file, projectOptions), name, media));

/** Compiles GLSL or Shadertoy JSON text. It reads no file unless the options allow that. */
export async function compile(text: string, options: CompileOptions = {}): Promise<Shader> {
  return shaderOf(sourceFromText(text, options), options);
}

/** Compiles a shader or Shadertoy JSON file, with its includes and media. It never runs a scene file. */
export async function compileFile(path: string, options: CompileFileOptions = {}): Promise<Shader> {
  return shaderOf(sourceFromFile(path, options), options);
}

/** Compiles one function of some GLSL, which needs no entry point. `name` is `map`, or `map(vec3)` among overloads. */
export async function compileFunction(
  text: string,
  name: string,
  options: CompileOptions = {},
): Promise<ShaderFunction> {
  return functionOf(sourceFromText(text, options), name, options);
}

/** As `compileFunction`, from a file. */
export async function compileFileFunction(
  path: string,
  name: string,
  options: CompileFileOptions = {},
): Promise<ShaderFunction> {
  return functionOf(sourceFromFile(path, options), name, options);
}
