export { type Diagnostic, MarchlightError } from "../diagnostics/diagnostic.ts";
export { diagnosticToJson, formatDiagnostic } from "../diagnostics/format.ts";
export type { Diagnosis, Inspection, Line, LineValue, March, MarchStep } from "../inspect/report.ts";
export type { ProgramParameter } from "../ir/program.ts";
export { encodeMesh, type MeshFormat } from "../mesh/formats/encode.ts";
export type { Mesh } from "../mesh/mesh.ts";
export type { FrameSettings } from "../render/job.ts";
export type { ParameterValue } from "../render/parameters.ts";
export {
  type CompileFileOptions,
  type CompileOptions,
  compile,
  compileFile,
  compileFileFunction,
  compileFunction,
} from "./compile.ts";
export type { Pixels } from "./encode.ts";
export { type ExportFileOptions, exportFile } from "./export.ts";
export type { ImageFormat } from "./formats.ts";
export type { CallOptions, ShaderFunction } from "./function.ts";
export type { GlslValue } from "./glsl-value.ts";
export { inspect, inspectFile, inspectScene } from "./inspect.ts";
export type { DiagramRequest, InspectOptions, ShaderInspector } from "./inspector.ts";
export {
  type MeshFileOptions,
  type MeshSceneOptions,
  type MeshTextOptions,
  meshFile,
  meshScene,
  meshShader,
  writeMesh,
} from "./mesh.ts";
export { compileScene, queryScene, type SceneCompileOptions, type SceneSource } from "./scene.ts";
export type { Point, QueryOptions, Ray, RayHit, SceneQuery } from "./scene-query.ts";
export type { Frame, ImageOptions, RenderOptions, SequenceOptions, Shader } from "./shader.ts";
