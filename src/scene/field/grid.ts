/**
 * A group's grid, which lives in the group's own space, so that moving the group as a whole changes nothing in it.
 *
 * Each cell has a lower bound on the field at its centre, and two lists of members, in their order. The full list gives
 * the field anywhere in the cell. The near list holds only those that come close to the cell, which is enough to find
 * the surface. A cell that is further from the surface than the band has empty lists.
 */
import type { Builder } from "../../ir/builder.ts";
import type { Expr } from "../../ir/expr.ts";
import type { DataBuffer, Variable } from "../../ir/nodes.ts";
import { FLOAT, INT, IVEC4, VEC4 } from "../../ir/types.ts";
import { FAR } from "../forms/functions.ts";
import * as tuning from "../tuning.ts";

export const CLEARANCES: DataBuffer = { name: "sceneClearances", element: FLOAT };
/** Where each list starts in `LISTS`: cell n has near list 2n and full list 2n + 1. The next start ends a list. */
export const STARTS: DataBuffer = { name: "sceneStarts", element: INT };
export const LISTS: DataBuffer = { name: "sceneLists", element: INT };

/** Half a cell's diagonal, in sides. It is a little over, so that rounding cannot put a point beyond it. */
export const CELL_RADIUS = 0.505 * Math.sqrt(3);

/** A near list gives the exact field wherever that is below this many sides, less the way from the cell's centre. */
export const NEAR_REACH = CELL_RADIUS + tuning.nearMargin;

export interface GridUniforms {
  /** The least corner, and the side of a cell. */
  readonly frame: Variable;
  /** The cells along each axis, and the index of the first among those of all grids. */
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

export function forEachListed(b: Builder, list: Expr, visit: (member: Expr) => void): void {
  const [start, end] = [list, list.add(1)].map((index) => b.bufferLoad(STARTS, index));
  b.range(start, end, (entry) => visit(b.bufferLoad(LISTS, entry)), "entry");
}

export interface Lookup {
  /** The field is wanted exactly wherever it may be below this. */
  readonly band: Expr;
  /** How much further than its exact reach a near list can vouch for a safe step. */
  readonly leeway: Expr;
  /** Gets a value that the result must be kept below, for the sake of the members that were left out. */
  readonly onLimit: (limit: Expr) => void;
  /** Gets the number of a list to walk, which is the same across the packet. */
  readonly onList: (list: Expr) => void;
}

/** Does the least that gives the field within the band: nothing but read a bound, or walk a near list, or a full one. */
export function lookUp(b: Builder, grid: GridUniforms, p: Expr, { band, leeway, onLimit, onList }: Lookup): void {
  const [frame, size] = [b.ref(grid.frame).get(), b.ref(grid.size).get()];
  const side = frame.w.named("side");
  const inCells = p.sub(frame.swizzle("xyz")).mul(b.expr(1).div(side)).named("inCells");
  const beyond = inCells
    .neg()
    .max(inCells.sub(size.swizzle("xyz").toFloat().mul(0.999999)))
    .max(0);
  const gapSquared = beyond.dot(beyond).mul(side.mul(side)).named("gapSquared");
  const margin = b.ref(grid.band).get().mul(1.001);
  const limit = b.variable("limit", margin.mul(margin).add(gapSquared).sqrt());
  b.if(gapSquared.le(0), () => {
    const cell = inCells.floor().named("cell");
    const index = indexOfCell(cell, size.toFloat()).toInt().named("index");
    const offCentre = inCells.sub(cell).sub(0.5).length().mul(side).named("offCentre");
    const bound = b.bufferLoad(CLEARANCES, index).sub(offCentre).named("bound");
    const isClear = bound.gt(side.mul(tuning.freeStep).add(band)).named("isClear");
    const nearReach = side.mul(NEAR_REACH).sub(offCentre).named("nearReach");
    const needsAll = nearReach.lt(band).named("needsAll");
    limit.set(isClear.select(bound, needsAll.select(FAR, nearReach.add(leeway))));
    b.if(isClear.not(), () => b.distinct(index.shl(1).add(needsAll.toInt()), onList));
  });
  onLimit(limit.get());
}
