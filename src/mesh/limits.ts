/** docs/meshes.md states these. */
export const MESH_LIMITS = {
  resolution: 4096,
  triangles: 20_000_000,
} as const;
