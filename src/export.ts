/** Scenes as shader source. */
import { exportGlsl, type GlslExportOptions } from "./render/export/glsl.ts";
import type { Exported, ExportOptions } from "./render/export/pass.ts";
import { type StandaloneOptions, standaloneProgram } from "./render/export/scene.ts";
import { exportWgsl } from "./render/export/wgsl.ts";
import type { Scene } from "./scene/scene.ts";
import type { Shape } from "./scene/shape.ts";

export type { Exported };
export type WgslOptions = Omit<ExportOptions, "pass"> & StandaloneOptions;
export type GlslOptions = WgslOptions & Pick<GlslExportOptions, "host">;

/** A shader for Shadertoy or glslCanvas. */
export function toGlsl(scene: Scene | Shape, options: GlslOptions = {}): Exported {
  return exportGlsl(standaloneProgram(scene, options), options);
}

/** A module for a WebGPU render pipeline. */
export function toWgsl(scene: Scene | Shape, options: WgslOptions = {}): Exported {
  return exportWgsl(standaloneProgram(scene, options), options);
}
