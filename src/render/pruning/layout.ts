import { wordOfFloat } from "../../ir/words.ts";
import type { GridUniforms } from "../../scene/field/grid.ts";
import * as tuning from "../../scene/tuning.ts";

export interface GridLayout {
  readonly origin: readonly number[];
  readonly side: number;
  readonly size: readonly number[];
  readonly band: number;
}

export interface Fineness {
  readonly cellsPerMember: number;
  /** How many cells of one level lie along a cell of the level before. */
  readonly branching: number;
}

const productOf = (numbers: readonly number[]): number => numbers.reduce((product, n) => product * n);

export const cellCountOf = ({ size }: GridLayout): number => productOf(size);

/** The finest grid for a group, from its band, the slack of its bounds, and their corners. */
function finestLayout(
  members: number,
  cellsPerMember: number,
  [wantedBand, slack, ...corners]: readonly number[],
): GridLayout {
  const spans = [0, 1, 2].map((axis) => corners[axis + 3] - corners[axis]);
  // A flat group has no volume to share out, so its thin side counts as a fair share of the longest.
  const thinnest = (Math.max(...spans) || 1) / members;
  const wantedCells = Math.max(cellsPerMember * members, tuning.leastCells);
  for (let side = Math.cbrt(productOf(spans.map((span) => Math.max(span, thinnest))) / wantedCells); ; side *= 1.1) {
    const band = wantedBand + tuning.freeStep * side;
    const margin = 1.01 * band * slack;
    const size = spans.map((span) => Math.max(Math.ceil((span + 2 * margin) / side), 1));
    const layout = { origin: corners.slice(0, 3).map((low) => low - margin), side, size, band };
    if (!(cellCountOf(layout) > Math.min(tuning.mostCells, tuning.marginGrowth * wantedCells))) return layout;
  }
}

/** From a single cell to the finest grid. */
export function levelsOf(
  members: number,
  bounds: readonly number[],
  { cellsPerMember, branching }: Fineness,
): GridLayout[] {
  const levels = [finestLayout(members, cellsPerMember, bounds)];
  while (cellCountOf(levels[0]) > 1) {
    const { side, size } = levels[0];
    levels.unshift({ ...levels[0], side: side * branching, size: size.map((cells) => Math.ceil(cells / branching)) });
  }
  return levels;
}

export function bindLayout(
  into: Map<string, Int32Array>,
  uniforms: GridUniforms,
  layout: GridLayout,
  firstCell = 0,
): void {
  into.set(uniforms.frame.name, Int32Array.from([...layout.origin, layout.side], wordOfFloat));
  into.set(uniforms.size.name, Int32Array.of(...layout.size, firstCell));
  into.set(uniforms.band.name, Int32Array.of(wordOfFloat(layout.band)));
}
