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

export async function wedgesOf(surface: Surface, field: GridField, run: RunBatch): Promise<Wedges> {
  const { triangles, vertices, points, facings } = splitAtCreases(surface);
  // The normals take the place of the facings, piece by piece.
  const normals = facings;
  const colors = field.hasColor ? new Uint8Array(normals.length) : undefined;
  for (let start = 0; start < normals.length; start += 3 * WEDGES_PER_BATCH) {
    const end = Math.min(start + 3 * WEDGES_PER_BATCH, normals.length);
    const shaded = new Float32Array(
      await run(shading(field), (end - start) / 3, [
        [POINTS, points.subarray(start, end)],
        [FACINGS, facings.subarray(start, end)],
      ]),
    );
    for (let from = 0, to = start; to < end; from += 4, to += 3) {
      for (let i = 0; i < 3; i++) {
        normals[to + i] = shaded[from + i];
        if (colors) colors[to + i] = shaded[from + 3] >> (8 * i);
      }
    }
  }
  return { triangles, vertices, normals, colors };
}

interface Split extends Pick<Wedges, "triangles" | "vertices"> {
  /** For each wedge, where to sample the field, and the sum of its triangles' normals, weighted by area. */
  readonly points: Float32Array;
  readonly facings: Float32Array;
}

function splitAtCreases(surface: Surface): Split {
  const faces = facesOf(surface);
  const { triangles, leaders } = groupCorners(surface, faces);
  const facings = new Float32Array(3 * leaders.length);
  for (let corner = 0; corner < triangles.length; corner++) {
    const face = faceOf(corner);
    for (let i = 0; i < 3; i++) facings[3 * triangles[corner] + i] += faces[face + i] * faces[face + 3];
  }

  const vertices = new Uint32Array(leaders).map((corner) => surface.triangles[corner]);
  const points = new Float32Array(3 * vertices.length);
  for (let wedge = 0; wedge < vertices.length; wedge++) {
    const vertex = vertices[wedge];
    for (let i = 0; i < 3; i++) points[3 * wedge + i] = surface.vertices[4 * vertex + i];
    const isOnCrease = (wedge > 0 && vertices[wedge - 1] === vertex) || vertices[wedge + 1] === vertex;
    if (isOnCrease) moveInto(surface, leaders[wedge], points, 3 * wedge);
  }
  return { triangles, vertices, points, facings };
}

/** Each triangle's unit normal and doubled area. */
function facesOf({ vertices, triangles }: Surface): Float32Array {
  const faces = new Float32Array((4 * triangles.length) / 3);
  const normal = new Float64Array(3);
  for (let corner = 0, face = 0; corner < triangles.length; corner += 3, face += 4) {
    faces[face + 3] = faceNormalOf(vertices, 4, triangles, corner, normal);
    for (let i = 0; i < 3; i++) faces[face + i] = normal[i];
  }
  return faces;
}

const faceOf = (corner: number): number => 4 * ((corner / 3) | 0);

/** Puts each corner in the first wedge of its vertex that faces its way. A wedge's leader is its largest corner. */
function groupCorners(surface: Surface, faces: Float32Array): { triangles: Uint32Array; leaders: Int32Array } {
  const { first, rest } = cornerListsOf(surface);
  const triangles = new Uint32Array(rest.length);
  const leaders = new List(Int32Array);
  leaders.reserve(first.length);
  for (let vertex = 0; vertex < first.length; vertex++) {
    const firstWedge = leaders.length;
    for (let corner = first[vertex]; corner !== NONE; corner = rest[corner]) {
      const face = faceOf(corner);
      let wedge = firstWedge;
      while (wedge < leaders.length && cosineBetween(faces, face, faceOf(leaders.items[wedge])) < CREASE) wedge++;
      if (wedge === leaders.length) leaders.reserve(1)[leaders.length++] = corner;
      else if (faces[face + 3] > faces[faceOf(leaders.items[wedge]) + 3]) leaders.items[wedge] = corner;
      triangles[corner] = wedge;
    }
  }
  return { triangles, leaders: leaders.view() };
}

const cosineBetween = (faces: Float32Array, a: number, b: number): number =>
  faces[a] * faces[b] + faces[a + 1] * faces[b + 1] + faces[a + 2] * faces[b + 2];

/** Moves a point from a corner towards the middle of its triangle. */
function moveInto({ vertices, triangles }: Surface, corner: number, points: Float32Array, at: number): void {
  const second = 4 * triangles[nextCorner(corner)];
  const third = 4 * triangles[previousCorner(corner)];
  const way = (i: number): number => (vertices[second + i] + vertices[third + i] - 2 * points[at + i]) / 3;
  const share = Math.min(1, INSET / Math.hypot(way(0), way(1), way(2)));
  for (let i = 0; i < 3; i++) points[at + i] += share * way(i);
}
