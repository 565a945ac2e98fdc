export { createMesh } from "./create.ts";
export type { Bounds, Field } from "./field.ts";
export { encodeMesh, type MeshFormat } from "./formats/encode.ts";
export type { Mesh, Wedges } from "./mesh.ts";
export type { MeshOptions } from "./options.ts";
export { type SceneFieldOptions, sceneField } from "./scene-field.ts";
export { type ShaderFieldOptions, shaderField } from "./shader-field.ts";
