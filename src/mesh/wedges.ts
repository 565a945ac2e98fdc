import { VEC3, VEC4 } from "../ir/types.ts";
import { type BatchFunction, bufferOf, type RunBatch } from "./batch.ts";
import type { GridField } from "./grid.ts";
import { List } from "./list.ts";
import { faceNormalOf, type Wedges } from "./mesh.ts";
import { cornerListsOf, NONE, nextCorner, previousCorner, type Surface } from "./surface.ts";

/** The cosine of the angle between triangles beyond which they meet in a crease. */
const CREASE = Math.cos((35 * Math.PI) / 180);
/** The field is sampled this many cells from a crease, to get the normal and the colour of one side. */
const INSET = 0.2;

const POINTS = bufferOf("points", VEC3);
const FACINGS = bufferOf("facings", VEC3);

/** The field's own normal, unless that has little to do with the triangles, as on detail finer than a cell. */
const shading = (field: GridField): BatchFunction => ({
  name: "shading",
  result: VEC4,
  compute(b, item) {
    const point = b.bufferLoad(POINTS, item);
    const facing = b.bufferLoad(FACINGS, item);
    const normal = field.gradient(point).normalize();
    const fallback = facing
      .length()
      .gt(0.5)
      .select(facing, b.vector(0, 1, 0));
    return b.vector(normal.dot(facing).ge(CREASE).select(normal, fallback), field.color(point));
  },
});

export async function wedgesOf(
  surface: Surface,
  positions: Float32Array,
  field: GridField,
  run: RunBatch,
): Promise<Wedges> {
  const { triangles, vertices, points, facings } = splitAtCreases(surface, positions);
  const shaded = new Float32Array(
    await run(shading(field), vertices.length, [
      [POINTS, points],
      [FACINGS, facings],
    ]),
  );
  const normals = new Float32Array(3 * vertices.length);
  const colors = field.hasColor ? new Uint8Array(3 * vertices.length) : undefined;
  for (let wedge = 0; wedge < vertices.length; wedge++) {
    for (let i = 0; i < 3; i++) {
      normals[3 * wedge + i] = shaded[4 * wedge + i];
      if (colors) colors[3 * wedge + i] = shaded[4 * wedge + 3] >> (8 * i);
    }
  }
  return { triangles, vertices, normals, colors };
}

interface Split extends Pick<Wedges, "triangles" | "vertices"> {
  /** For each wedge, where to sample the field, and the normal of its first triangle. */
  readonly points: Float32Array;
  readonly facings: Float32Array;
}

/** Puts each corner in the first wedge of its vertex that faces its way. */
function splitAtCreases(surface: Surface, positions: Float32Array): Split {
  const { first, rest } = cornerListsOf(surface);
  const faces = new Uint32Array(surface.triangles.buffer, surface.triangles.byteOffset, surface.triangles.length);
  const faceNormals = new Float32Array(faces.length);
  const normal = new Float64Array(3);
  for (let corner = 0; corner < faces.length; corner += 3) {
    faceNormalOf(positions, faces, corner, normal);
    for (let i = 0; i < 3; i++) faceNormals[corner + i] = normal[i];
  }

  const triangles = new Uint32Array(faces.length);
  // A wedge's founder is its first corner.
  const founders = new List(Int32Array);
  founders.reserve(first.length);
  for (let vertex = 0; vertex < first.length; vertex++) {
    const firstWedge = founders.length;
    for (let corner = first[vertex]; corner !== NONE; corner = rest[corner]) {
      let wedge = firstWedge;
      while (wedge < founders.length && cosineBetween(faceNormals, corner, founders.items[wedge]) < CREASE) wedge++;
      if (wedge === founders.length) founders.reserve(1)[founders.length++] = corner;
      triangles[corner] = wedge;
    }
  }

  const vertices = new Uint32Array(founders.length);
  for (let wedge = 0; wedge < vertices.length; wedge++) vertices[wedge] = faces[founders.items[wedge]];
  const points = new Float32Array(3 * vertices.length);
  const facings = new Float32Array(3 * vertices.length);
  for (let wedge = 0; wedge < vertices.length; wedge++) {
    const corner = founders.items[wedge];
    const vertex = vertices[wedge];
    for (let i = 0; i < 3; i++) {
      points[3 * wedge + i] = surface.vertices[4 * vertex + i];
      facings[3 * wedge + i] = faceNormals[corner - (corner % 3) + i];
    }
    const isOnCrease = (wedge > 0 && vertices[wedge - 1] === vertex) || vertices[wedge + 1] === vertex;
    if (isOnCrease) moveInto(surface, corner, points, 3 * wedge);
  }
  return { triangles, vertices, points, facings };
}

function cosineBetween(faceNormals: Float32Array, cornerA: number, cornerB: number): number {
  const a = cornerA - (cornerA % 3);
  const b = cornerB - (cornerB % 3);
  return (
    faceNormals[a] * faceNormals[b] + faceNormals[a + 1] * faceNormals[b + 1] + faceNormals[a + 2] * faceNormals[b + 2]
  );
}

/** Moves a point from a corner towards the middle of its triangle. */
function moveInto({ vertices, triangles }: Surface, corner: number, points: Float32Array, at: number): void {
  const second = 4 * triangles[nextCorner(corner)];
  const third = 4 * triangles[previousCorner(corner)];
  const way = (i: number): number => (vertices[second + i] + vertices[third + i] - 2 * points[at + i]) / 3;
  const share = Math.min(1, INSET / Math.hypot(way(0), way(1), way(2)));
  for (let i = 0; i < 3; i++) points[at + i] += share * way(i);
}
