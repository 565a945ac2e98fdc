import type { Grid } from "./grid.ts";

/** How far a vertex steps aside from another, in cells, where 32-bit floats are fine enough. */
const NUDGE = 1e-3;

/**
 * The vertices' positions in the world. STL has no indices, so its readers join whatever is at one position: vertices
 * that coincide, as at a box's corner, are moved apart by a hair.
 */
export function positionsOf(vertices: Float32Array, grid: Grid, scale: number): Float32Array {
  const count = vertices.length / 4;
  const positions = new Float32Array(3 * count);
  const words = new Int32Array(positions.buffer);
  const { origin, cellSize } = grid;
  const nudge = Math.max(NUDGE, 2 * grid.precision) * cellSize * scale;
  const hashBits = Math.ceil(Math.log2(2 * count));
  /** An open hash table of where each position starts, plus one. */
  const table = new Int32Array(2 ** hashBits);

  const claim = (at: number): boolean => {
    let hash = 0;
    for (let axis = 0; axis < 3; axis++) hash = Math.imul(hash ^ (hash >>> 15) ^ words[at + axis], 0x9e3779b1);
    let slot = hash >>> (32 - hashBits);
    for (; table[slot] !== 0; slot = (slot + 1) & (table.length - 1)) {
      const other = table[slot] - 1;
      if (words[other] === words[at] && words[other + 1] === words[at + 1] && words[other + 2] === words[at + 2]) {
        return false;
      }
    }
    table[slot] = at + 1;
    return true;
  };

  for (let vertex = 0; vertex < count; vertex++) {
    for (let axis = 0; axis < 3; axis++) {
      positions[3 * vertex + axis] = (origin[axis] + vertices[4 * vertex + axis] * cellSize) * scale;
    }
    for (let turn = 0; !claim(3 * vertex); turn++) positions[3 * vertex + (turn % 3)] += nudge;
  }
  return positions;
}
