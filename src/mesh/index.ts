export { createMesh } from "./create.ts";
export type { Bounds } from "./field.ts";
export { encodeMesh, type MeshFormat } from "./formats/encode.ts";
export { sceneField } from "./scene-field.ts";
export { shaderField } from "./shader-field.ts";
