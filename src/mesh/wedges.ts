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

const WEDGES_PER_BATCH = 2 ** 15;
const POINTS = bufferOf("points", VEC3);
const FACINGS = bufferOf("facings", VEC3);

/** The field's own normal, unless it strays from the triangles, as beside a crease or on detail finer than a cell. */
const shading = (field: GridField): BatchFunction => ({
  name: "shading",
  result: VEC4,
  compute(b, item) {
    const point = b.bufferLoad(POINTS, item);
    const weighted = b.bufferLoad(FACINGS, item);
    const facing = weighted.normalize();
    // The wider the triangles, the flatter the surface must be: by about a radian over their width in cells.
    const agreement = b.apply("div", -0.5, weighted.length()).add(1).max(CREASE);
    const normal = field.gradient(point).normalize();
    const fallback = facing
      .length()
      .gt(0.5)
      .select(facing, b.vector(0, 1, 0));
    return b.vector(normal.dot(facing).ge(agreement).select(normal, fallback), field.color(point));
  },
});

export const NO_WEDGES: Wedges = {
  triangles: new Uint32Array(),
  vertices: new Uint32Array(),
  normals: new Float32Array(),
};

/** A fractal has three wedges a vertex, so no array is kept that the result does not need. */
export async function wedgesOf(surface: Surface, field: GridField, run: RunBatch): Promise<Wedges> {
  const { triangles, leaders } = groupCorners(surface);
  const vertices = verticesAt(surface, leaders);
  // The normals take the place of the facings, a batch at a time.
  const normals = facingsOf(surface, triangles, leaders.length);
  const colors = field.hasColor ? new Uint8Array(normals.length) : undefined;
  for (let start = 0; start < leaders.length; start += WEDGES_PER_BATCH) {
    const end = Math.min(start + WEDGES_PER_BATCH, leaders.length);
    const shaded = await run(shading(field), end - start, [
      [POINTS, samplePointsOf(surface, leaders, vertices, start, end)],
      [FACINGS, normals.subarray(3 * start, 3 * end)],
    ]);
    unpack(new Float32Array(shaded), normals.subarray(3 * start), colors?.subarray(3 * start));
  }
  return { triangles, vertices, normals, colors };
}

function verticesAt({ triangles }: Surface, corners: Int32Array): Uint32Array {
  const vertices = new Uint32Array(corners.length);
  for (let i = 0; i < corners.length; i++) vertices[i] = triangles[corners[i]];
  return vertices;
}

function unpack(shaded: Float32Array, normals: Float32Array, colors: Uint8Array | undefined): void {
  for (let from = 0, to = 0; from < shaded.length; from += 4, to += 3) {
    for (let i = 0; i < 3; i++) {
      normals[to + i] = shaded[from + i];
      if (colors) colors[to + i] = shaded[from + 3] >> (8 * i);
    }
  }
}

/** Puts each corner in the first wedge of its vertex that faces its way. A wedge's leader is its largest corner. */
function groupCorners(surface: Surface): { triangles: Uint32Array; leaders: Int32Array } {
  const { first, rest } = cornerListsOf(surface);
  // A corner's wedge takes the place of its link.
  const triangles = new Uint32Array(rest.buffer);
  const leaders = new List(Int32Array);
  leaders.reserve(first.length);
  const normal = new Float64Array(3);
  /** The normal and the area of each leader at this vertex. */
  const faces: number[] = [];
  for (let vertex = 0; vertex < first.length; vertex++) {
    const firstWedge = leaders.length;
    for (let corner = first[vertex], next = NONE; corner !== NONE; corner = next) {
      const area = faceNormalOf(surface.vertices, 4, surface.triangles, corner - (corner % 3), normal);
      let wedge = firstWedge;
      while (wedge < leaders.length && cosineBetween(normal, faces, 4 * (wedge - firstWedge)) < CREASE) wedge++;
      const face = 4 * (wedge - firstWedge);
      const isNew = wedge === leaders.length;
      if (isNew) leaders.push(corner);
      if (isNew || area > faces[face + 3]) {
        leaders.items[wedge] = corner;
        for (let i = 0; i < 3; i++) faces[face + i] = normal[i];
        faces[face + 3] = area;
      }
      next = rest[corner];
      triangles[corner] = wedge;
    }
  }
  return { triangles, leaders: leaders.view() };
}

const cosineBetween = (normal: Float64Array, faces: readonly number[], face: number): number =>
  normal[0] * faces[face] + normal[1] * faces[face + 1] + normal[2] * faces[face + 2];

/** For each wedge, the sum of its triangles' normals, weighted by area. */
function facingsOf({ vertices, triangles }: Surface, wedges: Uint32Array, count: number): Float32Array {
  const facings = new Float32Array(3 * count);
  const normal = new Float64Array(3);
  for (let first = 0; first < triangles.length; first += 3) {
    const area = faceNormalOf(vertices, 4, triangles, first, normal);
    for (let corner = first; corner < first + 3; corner++) {
      for (let i = 0; i < 3; i++) facings[3 * wedges[corner] + i] += area * normal[i];
    }
  }
  return facings;
}

/** Where to sample the field for a range of wedges. */
function samplePointsOf(
  surface: Surface,
  leaders: Int32Array,
  vertices: Uint32Array,
  start: number,
  end: number,
): Float32Array {
  const points = new Float32Array(3 * (end - start));
  for (let wedge = start, at = 0; wedge < end; wedge++, at += 3) {
    const vertex = vertices[wedge];
    for (let i = 0; i < 3; i++) points[at + i] = surface.vertices[4 * vertex + i];
    const isOnCrease = (wedge > 0 && vertices[wedge - 1] === vertex) || vertices[wedge + 1] === vertex;
    if (isOnCrease) moveInto(surface, leaders[wedge], points, at);
  }
  return points;
}

/** Moves a point from a corner towards the middle of its triangle. */
function moveInto({ vertices, triangles }: Surface, corner: number, points: Float32Array, at: number): void {
  const second = 4 * triangles[nextCorner(corner)];
  const third = 4 * triangles[previousCorner(corner)];
  const way = (i: number): number => (vertices[second + i] + vertices[third + i] - 2 * points[at + i]) / 3;
  const share = Math.min(1, INSET / Math.hypot(way(0), way(1), way(2)));
  for (let i = 0; i < 3; i++) points[at + i] += share * way(i);
}
