import { loadProject } from "../project/load.ts";
import type { GlslExportOptions } from "../render/export/glsl.ts";
import type { Exported } from "../render/export/pass.ts";
import { checkOneOf } from "../render/limits.ts";
import { type SourceOptions, sourceFromFile } from "./source.ts";

export interface ExportFileOptions extends SourceOptions, GlslExportOptions {
  /** GLSL by default. */
  readonly format?: "glsl" | "wgsl";
}

/** One pass of a shader or Shadertoy JSON file as standalone source. It never runs a scene file. */
export async function exportFile(path: string, options: ExportFileOptions = {}): Promise<Exported> {
  const { file, projectOptions } = sourceFromFile(path, options);
  const format = checkOneOf("format", options.format ?? "glsl", ["glsl", "wgsl"]);
  const program = await loadProject(file, projectOptions);
  const { text, warnings } =
    format === "glsl"
      ? (await import("../render/export/glsl.ts")).exportGlsl(program, options)
      : (await import("../render/export/wgsl.ts")).exportWgsl(program, options);
  return { text, warnings: [...program.warnings, ...warnings] };
}
