/**
 * The pieces of surface within one cell, for each pattern of inside corners. Each piece, or patch, gets a vertex of its
 * own, which is what keeps the mesh manifold where two sheets pass through one cell.
 *
 * A corner's number has a bit for each axis, x lowest. An edge's is 4 * axis + u + 2 * v, where u and v are its offsets
 * along the next two axes in turn.
 */

export const EDGES = Array.from({ length: 12 }, (_, edge) => {
  const axis = edge >> 2;
  const start = ((edge & 1) << ((axis + 1) % 3)) | (((edge >> 1) & 1) << ((axis + 2) % 3));
  return { axis, start, end: start | (1 << axis) };
});

/** The edges of each face. A face's number is 2 * axis + side. */
const FACES = Array.from({ length: 6 }, (_, face) =>
  [...EDGES.keys()].filter((edge) => {
    const { axis, start } = EDGES[edge];
    return axis !== face >> 1 && ((start >> (face >> 1)) & 1) === (face & 1);
  }),
);

function crossingsOf(corners: number, edges: Iterable<number>): number[] {
  return [...edges].filter((edge) => ((corners >> EDGES[edge].start) ^ (corners >> EDGES[edge].end)) & 1);
}

/** Where a face's inside corners lie diagonally, the surface cuts each off by itself. */
function patchesOf(corners: number): number[][] {
  const insideEndOf = (edge: number): number => EDGES[edge][(corners >> EDGES[edge].start) & 1 ? "start" : "end"];
  const faces = FACES.map((face) => crossingsOf(corners, face));
  const areJoined = (a: number, b: number): boolean =>
    faces.some(
      (face) => face.includes(a) && face.includes(b) && (face.length === 2 || insideEndOf(a) === insideEndOf(b)),
    );

  const left = new Set(crossingsOf(corners, EDGES.keys()));
  const patches: number[][] = [];
  for (const first of left) {
    const patch = [first];
    left.delete(first);
    for (const edge of patch)
      for (const other of left) if (areJoined(edge, other) && left.delete(other)) patch.push(other);
    patches.push(patch);
  }
  return patches;
}

const PATCHES = Array.from({ length: 256 }, (_, corners) => patchesOf(corners));

export const NEW_PATCH = 16;
export const END = -1;

/** Sixteen entries for each pattern: its edges patch by patch, with `NEW_PATCH` added to the first of each, then `END`. */
export const PATCH_EDGES = new Int8Array(256 * 16).fill(END);
for (const [corners, patches] of PATCHES.entries()) {
  PATCH_EDGES.set(
    patches.flatMap(([first, ...rest]) => [first + NEW_PATCH, ...rest]),
    16 * corners,
  );
}

/**
 * The face that one patch crosses twice, or -1. Two such cells face to face would have their vertices joined by two
 * edges. Both then use the patches of the opposite pattern, which differ on that face alone.
 */
export const TUNNEL_FACES = Int8Array.from(PATCHES, (patches) =>
  FACES.findIndex((face) => patches.some((patch) => face.every((edge) => patch.includes(edge)))),
);
