/**
 * The kernels that refine a grid: each cell of the coarser one is cut in `BRANCHING`³, and each piece keeps those of
 * its members that can still matter. They read the coarser grid from `CELLS` and `LISTS`. One measures the lists, the
 * host gives them their places, and the other fills them.
 */
import { type Builder, defineFunction } from "../../ir/builder.ts";
import type { Expr } from "../../ir/expr.ts";
import type { DataBuffer, EntryPoint } from "../../ir/nodes.ts";
import { INT, VEC4, VOID } from "../../ir/types.ts";
import { FAR } from "../forms/functions.ts";
import { JOINTS } from "../forms/joint.ts";
import { clearanceOf, forEachListed, gridUniforms, indexOfCell, listStartOf } from "./grid.ts";
import type { Linker } from "./linker.ts";
import type { Table } from "./table.ts";
import type { FieldWriter } from "./writer.ts";

/** 64 neighbouring items share a parent, so a packet walks one list. */
export const BRANCHING = 4;

export const COARSE = gridUniforms("coarse");
export const FINE = gridUniforms("fine");
/** For each fine cell: the field at its centre, the least of its members there, and the length of its list. */
export const MEASURES: DataBuffer = { name: "pruneMeasures", element: VEC4 };
export const FINE_CELLS: DataBuffer = { name: "pruneCells", element: INT };
export const FINE_LISTS: DataBuffer = { name: "pruneLists", element: INT };

export interface PruneKernels {
  readonly measure: EntryPoint;
  readonly fill: EntryPoint;
}

interface Cell {
  readonly index: Expr;
  readonly parent: Expr;
  readonly centre: Expr;
  /** From the parent's centre to this one. */
  readonly offset: Expr;
  /** Half the diagonal. */
  readonly radius: Expr;
}

function cellEntry(name: string, write: (b: Builder, cell: Cell) => void): EntryPoint {
  const main = defineFunction(name, { item: INT }, VOID, (b, item) => {
    const [coarse, fine, frame] = [COARSE.size, FINE.size, FINE.frame].map((uniform) => b.ref(uniform).get());
    b.distinct(item.shr(6), (parent) => {
      const row = parent.div(coarse.x);
      const piece = b.vector(item, item.shr(2), item.shr(4)).and(BRANCHING - 1);
      const cell = b.vector(parent.rem(coarse.x), row.rem(coarse.y), row.div(coarse.y)).mul(BRANCHING).add(piece);
      b.if(cell.lt(fine.swizzle("xyz")).all(), () =>
        write(b, {
          index: indexOfCell(cell, fine),
          parent,
          centre: cell.toFloat().add(0.5).mul(frame.w).add(frame.swizzle("xyz")),
          offset: piece
            .toFloat()
            .sub((BRANCHING - 1) / 2)
            .length()
            .mul(frame.w),
          // A little over, so that rounding cannot send a point to the list of a cell that has none.
          radius: frame.w.mul(0.505 * Math.sqrt(3)),
        }),
      );
    });
  });
  return { kind: "batch", main };
}

/** `writer` gives distances, and prunes nothing. */
export function pruneKernels(table: Table, writer: FieldWriter, linker: Linker): PruneKernels {
  const { joint, width, influence } = table.group;

  /**
   * Two fields can close on each other by twice the radius within the cell. A member has no say there if it stays a
   * joint's width above one that comes before it, or its influence above any.
   */
  const forEachKept = (
    b: Builder,
    { parent, centre, radius }: Cell,
    nearest: Expr,
    keep: (member: Expr) => void,
  ): void => {
    const [afterOne, afterAny] = linker.lower(b, [width, influence]).map((margin) => margin.add(radius.mul(2)));
    const limit = b.variable("limit", nearest.add(afterAny));
    forEachListed(b, parent, (member) => {
      const distance = writer.member(table, member, centre).sample;
      b.if(distance.le(limit.get()), () => keep(member));
      limit.set(limit.get().min(distance.add(afterOne)));
    });
  };

  const measure = cellEntry("measure", (b, cell) => {
    const [folded, nearest, count] = [b.variable("folded", FAR), b.variable("nearest", FAR), b.variable("count", 0)];
    forEachListed(b, cell.parent, (member) => {
      const { sample, width } = writer.member(table, member, cell.centre);
      folded.set(JOINTS[joint].min(folded.get(), sample, width));
      nearest.set(nearest.get().min(sample));
    });
    const clearance = nearest.get().lt(FAR).select(folded.get(), clearanceOf(cell.parent).sub(cell.offset));
    b.if(clearance.sub(cell.radius).le(b.ref(FINE.band).get()), () =>
      forEachKept(b, cell, nearest.get(), () => count.set(count.get().add(1))),
    );
    b.bufferStore(MEASURES, cell.index, b.vector(clearance, nearest.get(), count.get(), 0));
  });

  const fill = cellEntry("fill", (b, cell) => {
    const measured = b.bufferLoad(MEASURES, cell.index);
    b.if(measured.z.gt(0), () => {
      const next = b.variable("next", listStartOf(cell.index, FINE_CELLS));
      forEachKept(b, cell, measured.y, (member) => {
        b.bufferStore(FINE_LISTS, next.get(), member);
        next.set(next.get().add(1));
      });
    });
  });

  return { measure, fill };
}
