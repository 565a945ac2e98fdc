import { loadProject, loadUnit } from "../project/load.ts";
import { type DeviceOptions, openDevice } from "./device.ts";
import { ShaderFunction } from "./function.ts";
import { Shader } from "./shader.ts";
import { type ShaderSource, type SourceOptions, sourceFromFile, sourceFromText, type TextOptions } from "./source.ts";

export interface CompileOptions extends TextOptions, DeviceOptions {}
export interface CompileFileOptions extends SourceOptions, DeviceOptions {}

async function shaderOf({ file, projectOptions, media }: ShaderSource, options: DeviceOptions): Promise<Shader> {
  const device = await openDevice(options);
  return Shader.create(device, await loadProject(file, projectOptions), media);
}

async function functionOf(source: ShaderSource, name: string, options: DeviceOptions): Promise<ShaderFunction> {
  const device = await openDevice(options);
  return ShaderFunction.create(device, await loadUnit(source.file, source.projectOptions), name, source.media);
}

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
