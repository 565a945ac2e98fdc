/** Turns quads into simplified triangles. It needs nothing but arrays, so any thread can do it. */
import { PINNED, SETTLED, simplify, UNTRIED } from "../simplify/simplify.ts";
import { NONE, type Surface } from "../surface.ts";

/** The quads of one chunk. */
interface Stitching {
  readonly vertices: Surface["vertices"];
  /** Four vertices each, anticlockwise from outside. An open quad has `NONE` for those that other chunks hold. */
  readonly quads: Int32Array;
  /** Four numbers a quad, of which three are the field's gradient. */
  readonly gradients: Float32Array;
  /** In cells. */
  readonly tolerance: number;
}

export interface Stitched {
  readonly surface: Surface;
  /** Five numbers for each open quad: its place among the quads that were given, and its vertices in `surface`. */
  readonly open: Int32Array;
}

/** Runs `stitch`, wherever the host has a thread for it. */
export type Stitcher = (stitching: Stitching) => Stitched | Promise<Stitched>;

export function stitch({ vertices, quads, gradients, tolerance }: Stitching): Stitched {
  const triangles = triangulate(quads, gradients, vertices);
  const errors = new Float32Array(triangles.length / 3);
  const { surface, open } = simplifyAround(quads, { vertices, triangles, errors }, tolerance);
  // A view would take its whole buffer to the other thread.
  return {
    surface: {
      vertices: surface.vertices.slice(),
      triangles: surface.triangles.slice(),
      errors: surface.errors.slice(),
    },
    open,
  };
}

const isOpen = (quads: Int32Array, quad: number): boolean =>
  (quads[quad] | quads[quad + 1] | quads[quad + 2] | quads[quad + 3]) === NONE;

/** Simplifies a surface in place, starting from the whole quads, which it has just gained. Open quads stay put. */
export function simplifyAround(quads: Int32Array, given: Surface, tolerance: number): Stitched {
  const states = new Uint8Array(given.vertices.length / 4).fill(SETTLED);
  const open: number[] = [];
  for (let quad = 0; quad < quads.length; quad += 4) {
    const state = isOpen(quads, quad) ? PINNED : UNTRIED;
    if (state === PINNED) open.push(quad / 4, quads[quad], quads[quad + 1], quads[quad + 2], quads[quad + 3]);
    for (let i = quad; i < quad + 4; i++)
      if (quads[i] !== NONE && states[quads[i]] !== PINNED) states[quads[i]] = state;
  }
  const { surface, renumbering } = simplify(given, tolerance, states);
  return { surface, open: new Int32Array(open.map((n, i) => (i % 5 === 0 || n === NONE ? n : renumbering[n]))) };
}

/**
 * Splits each whole quad in two. A vertex on a crease can make a quad concave, so the diagonal is the one whose smaller
 * triangle is larger, as seen from the direction of the quad's gradient.
 */
export function triangulate(quads: Int32Array, gradients: Float32Array, vertices: Float32Array): Int32Array {
  const triangles = new Int32Array(1.5 * quads.length);
  let length = 0;
  for (let quad = 0; quad < quads.length; quad += 4) {
    if (isOpen(quads, quad)) continue;
    const a = quads[quad];
    const b = quads[quad + 1];
    const c = quads[quad + 2];
    const d = quads[quad + 3];
    const abc = areaAlong(gradients, quad, vertices, 4 * a, 4 * b, 4 * c);
    const acd = areaAlong(gradients, quad, vertices, 4 * a, 4 * c, 4 * d);
    const abd = areaAlong(gradients, quad, vertices, 4 * a, 4 * b, 4 * d);
    const isAcrossAC = Math.min(abc, acd) >= Math.min(abd, abc + acd - abd);
    triangles[length++] = a;
    triangles[length++] = b;
    triangles[length++] = isAcrossAC ? c : d;
    triangles[length++] = isAcrossAC ? a : b;
    triangles[length++] = c;
    triangles[length++] = d;
  }
  return triangles.subarray(0, length);
}

function areaAlong(gradients: Float32Array, at: number, points: Float32Array, a: number, b: number, c: number): number {
  const ux = points[b] - points[a];
  const uy = points[b + 1] - points[a + 1];
  const uz = points[b + 2] - points[a + 2];
  const vx = points[c] - points[a];
  const vy = points[c + 1] - points[a + 1];
  const vz = points[c + 2] - points[a + 2];
  return (
    gradients[at] * (uy * vz - uz * vy) +
    gradients[at + 1] * (uz * vx - ux * vz) +
    gradients[at + 2] * (ux * vy - uy * vx)
  );
}
