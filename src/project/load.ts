import type { SourceFile } from "../diagnostics/span.ts";
import type { Program } from "../ir/program.ts";
import { withCachedReader } from "./files.ts";
import type { ProjectOptions } from "./options.ts";
import { compileShader, loadShaderFiles } from "./shader-files.ts";
import type { ProjectUnit } from "./unit.ts";

/** No GLSL starts with a bracket. */
export const isJson = ({ name, text }: SourceFile): boolean => /^\s*[[{]/.test(text) || /\.json$/i.test(name);

/** Compiles a shader, with the files that it names, or a Shadertoy JSON file. Media are described, and not read. */
export async function loadProject(source: SourceFile, options: ProjectOptions = {}): Promise<Program> {
  const load = isJson(source) ? (await import("./shadertoy.ts")).loadShadertoy : loadShaderFiles;
  return load(source, withCachedReader(options));
}

/** Compiles a project's image pass alone, for its functions. It needs no entry point. */
export async function loadUnit(source: SourceFile, options: ProjectOptions = {}): Promise<ProjectUnit> {
  if (isJson(source)) return (await import("./shadertoy.ts")).compileImageTab(source, options);
  return compileShader(source, withCachedReader(options));
}
