import type { Bounds } from "./field.ts";

/** A closed, manifold triangle mesh, with Y up. No two of its vertices are at the same position. */
export interface Mesh {
  /** Three numbers a vertex. */
  readonly positions: Float32Array;
  /** Three vertices a triangle, anticlockwise from outside. */
  readonly triangles: Uint32Array;
  readonly wedges: Wedges;
  readonly bounds: Bounds;
  readonly volume: number;
  /** The side of a cell of the grid. */
  readonly cellSize: number;
}

/** A wedge is a vertex with a normal and a colour. A vertex on a crease has one for each side, and others have one. */
export interface Wedges {
  /** The mesh's triangles again, as three wedges each. */
  readonly triangles: Uint32Array;
  readonly vertices: Uint32Array;
  /** Three numbers a wedge. */
  readonly normals: Float32Array;
  /** Three bytes of sRGB a wedge. */
  readonly colors?: Uint8Array;
}

/** Writes the normal of the triangle that starts at `corner` to `normal`, and gives twice its area. */
export function faceNormalOf(
  positions: Float32Array,
  stride: number,
  triangles: Int32Array | Uint32Array,
  corner: number,
  normal: Float64Array,
): number {
  const a = stride * triangles[corner];
  const b = stride * triangles[corner + 1];
  const c = stride * triangles[corner + 2];
  const ux = positions[b] - positions[a];
  const uy = positions[b + 1] - positions[a + 1];
  const uz = positions[b + 2] - positions[a + 2];
  const vx = positions[c] - positions[a];
  const vy = positions[c + 1] - positions[a + 1];
  const vz = positions[c + 2] - positions[a + 2];
  const x = uy * vz - uz * vy;
  const y = uz * vx - ux * vz;
  const z = ux * vy - uy * vx;
  const length = Math.sqrt(x * x + y * y + z * z);
  const scale = length > 0 ? 1 / length : 0;
  normal[0] = x * scale;
  normal[1] = y * scale;
  normal[2] = z * scale;
  return length;
}

export function volumeOf(positions: Float32Array, triangles: Uint32Array): number {
  const normal = new Float64Array(3);
  let volume = 0;
  for (let corner = 0; corner < triangles.length; corner += 3) {
    const area = faceNormalOf(positions, 3, triangles, corner, normal);
    for (let axis = 0; axis < 3; axis++) volume += area * normal[axis] * positions[3 * triangles[corner] + axis];
  }
  return volume / 6;
}
