/** docs/meshes.md states these. */
export const MESH_LIMITS = {
  resolution: 4096,
  /** Those that the surface crosses. A cube at the highest resolution has 1.6 million. */
  bricks: 4_000_000,
  triangles: 20_000_000,
} as const;
