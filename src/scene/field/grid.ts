/**
 * A group's grid, which lives in the group's own space, so that moving the group as a whole changes nothing in it.
 *
 * Each cell has two words in `CELLS`: a lower bound on the field at its centre, and where its list starts in `LISTS`.
 * The next cell's start ends the list. A list holds, in their order, the members that can affect the field in the cell.
 * A cell that is further from the surface than the band has an empty list.
 */
import type { Builder } from "../../ir/builder.ts";
import type { Expr } from "../../ir/expr.ts";
import type { DataBuffer, Variable } from "../../ir/nodes.ts";
import { FLOAT, INT, IVEC4, VEC4 } from "../../ir/types.ts";

export const CELLS: DataBuffer = { name: "sceneCells", element: INT };
export const LISTS: DataBuffer = { name: "sceneLists", element: INT };

export interface GridUniforms {
  /** The least corner, and the side of a cell. */
  readonly frame: Variable;
  /** The cells along each axis, and the index of the first in `CELLS`. */
  readonly size: Variable;
  /** The field is exact below this, and at least this outside the grid. */
  readonly band: Variable;
}

export const gridUniforms = (name: string): GridUniforms => ({
  frame: { name: `${name}Frame`, type: VEC4, space: "uniform" },
  size: { name: `${name}Size`, type: IVEC4, space: "uniform" },
  band: { name: `${name}Band`, type: FLOAT, space: "uniform" },
});

export const indexOfCell = (cell: Expr, size: Expr): Expr =>
  cell.z.mul(size.y).add(cell.y).mul(size.x).add(cell.x).add(size.w);

export const clearanceOf = (index: Expr): Expr => index.builder.bufferLoad(CELLS, index.shl(1)).intBitsToFloat();

export const listStartOf = (index: Expr, cells = CELLS): Expr => index.builder.bufferLoad(cells, index.shl(1).add(1));

export function forEachListed(b: Builder, index: Expr, visit: (member: Expr) => void): void {
  b.range(listStartOf(index), listStartOf(index.add(1)), (entry) => visit(b.bufferLoad(LISTS, entry)), "entry");
}

export interface Lookup {
  /** The field is wanted exactly wherever it may be below this. */
  readonly band: Expr;
  readonly onBound: (bound: Expr) => void;
  /** Gets the cell's index, which is the same across the packet. */
  readonly onCell: (index: Expr) => void;
}

/** Finds either a lower bound that is above the band, or the cell whose list must be walked. */
export function lookUp(b: Builder, grid: GridUniforms, p: Expr, { band, onBound, onCell }: Lookup): void {
  const [frame, size] = [b.ref(grid.frame).get(), b.ref(grid.size).get()];
  const inCells = p.sub(frame.swizzle("xyz")).mul(b.expr(1).div(frame.w)).named("inCells");
  const beyond = inCells
    .neg()
    .max(inCells.sub(size.swizzle("xyz").toFloat().mul(0.999999)))
    .max(0);
  const gapSquared = beyond.dot(beyond).mul(frame.w.mul(frame.w)).named("gapSquared");
  const outside = (): void => {
    const margin = b.ref(grid.band).get().mul(1.001);
    onBound(margin.mul(margin).add(gapSquared).sqrt());
  };
  b.if(gapSquared.gt(0), outside, () => {
    const cell = inCells.floor().named("cell");
    const index = indexOfCell(cell, size.toFloat()).toInt().named("index");
    const bound = clearanceOf(index).sub(inCells.sub(cell).sub(0.5).length().mul(frame.w)).named("bound");
    b.if(
      bound.gt(band),
      () => onBound(bound),
      () => b.distinct(index, onCell),
    );
  });
}
