/**
 * The kernels that refine a grid: each cell of the coarser one is cut in `branching`³, and each piece keeps those of
 * its members that can still matter. They read the coarser grid from the usual buffers. One measures the lists, the
 * host gives them their places, and the other fills them.
 */
import { type Builder, defineFunction } from "../../ir/builder.ts";
import type { Expr, Ref } from "../../ir/expr.ts";
import type { DataBuffer, EntryPoint } from "../../ir/nodes.ts";
import type { Input } from "../../ir/program.ts";
import { INT, VEC2, VEC4, VOID } from "../../ir/types.ts";
import { FAR } from "../forms/functions.ts";
import type { Group } from "../forms/group.ts";
import { JOINTS } from "../forms/joint.ts";
import { Sampling } from "../forms/sampling.ts";
import { CELL_RADIUS, CLEARANCES, forEachListed, gridUniforms, indexOfCell, NEAR_REACH } from "./grid.ts";
import { Linker } from "./linker.ts";
import { foldEveryRow } from "./members.ts";
import type { Table } from "./table.ts";
import { FieldWriter } from "./writer.ts";

export const COARSE = gridUniforms("coarse");
export const FINE = gridUniforms("fine");
/** For each fine cell: the field at its centre, the least of its members there, and the lengths of its two lists. */
export const MEASURES: DataBuffer = { name: "pruneMeasures", element: VEC4 };
export const FINE_STARTS: DataBuffer = { name: "pruneStarts", element: INT };
export const FINE_LISTS: DataBuffer = { name: "pruneLists", element: INT };

interface PruneKernels {
  readonly measure: EntryPoint;
  readonly fill: EntryPoint;
  readonly inputs: readonly Input[];
}

interface Cell {
  readonly index: Expr;
  readonly parent: Expr;
  readonly centre: Expr;
  /** From the parent's centre to this one. */
  readonly offset: Expr;
  readonly side: Expr;
}

const fullListOf = (cell: Expr): Expr => cell.shl(1).add(1);

/** The pieces of one parent are neighbouring items, so that a packet walks one list. */
function cellEntry(name: string, branching: number, write: (b: Builder, cell: Cell) => void): EntryPoint {
  const bits = Math.log2(branching);
  const main = defineFunction(name, { item: INT }, VOID, (b, item) => {
    const [coarse, fine, frame] = [COARSE.size, FINE.size, FINE.frame].map((uniform) => b.ref(uniform).get());
    b.distinct(item.shr(3 * bits), (parent) => {
      const row = parent.div(coarse.x);
      const piece = b.vector(item, item.shr(bits), item.shr(2 * bits)).and(branching - 1);
      const cell = b.vector(parent.rem(coarse.x), row.rem(coarse.y), row.div(coarse.y)).mul(branching).add(piece);
      b.if(cell.lt(fine.swizzle("xyz")).all(), () =>
        write(b, {
          index: indexOfCell(cell, fine),
          parent,
          centre: cell.toFloat().add(0.5).mul(frame.w).add(frame.swizzle("xyz")),
          offset: piece
            .toFloat()
            .sub((branching - 1) / 2)
            .length()
            .mul(frame.w),
          side: frame.w,
        }),
      );
    });
  });
  return { kind: "batch", main };
}

/** `tables` has those of any groups inside the members, which are evaluated whole. */
export function pruneKernels(table: Table, tables: ReadonlyMap<Group, Table>, branching: number): PruneKernels {
  const linker = new Linker(false);
  const writer = new FieldWriter(linker, new Sampling(), (folding) =>
    foldEveryRow(folding, tables.get(folding.group) as Table),
  );
  const { joint, width, influence } = table.group;

  /**
   * Two fields can close on each other by twice the radius within the cell. A member has no say there if it stays a
   * joint's width above one that comes before it, or its influence above any.
   */
  const forEachKept = (b: Builder, cell: Cell, nearest: Expr, keep: (member: Expr, isNear: Expr) => void): void => {
    const [oneWidth, anyWidth] = linker.lower(b, [width, influence]);
    const closing = cell.side.mul(2 * CELL_RADIUS);
    const limit = b.variable("limit", nearest.add(anyWidth).add(closing));
    forEachListed(b, fullListOf(cell.parent), (member) => {
      const distance = writer.row(table, member, cell.centre).sample;
      b.if(distance.le(limit.get()), () => keep(member, distance.le(cell.side.mul(NEAR_REACH).add(anyWidth))));
      limit.set(limit.get().min(distance.add(oneWidth.add(closing))));
    });
  };

  const measure = cellEntry("measure", branching, (b, cell) => {
    const [folded, nearest, lengths] = [
      b.variable("folded", FAR),
      b.variable("nearest", FAR),
      b.declare("lengths", VEC2),
    ];
    forEachListed(b, fullListOf(cell.parent), (member) => {
      const { sample, width } = writer.row(table, member, cell.centre);
      folded.set(JOINTS[joint].min(folded.get(), sample, width));
      nearest.set(nearest.get().min(sample));
    });
    const clearance = nearest
      .get()
      .lt(FAR)
      .select(folded.get(), b.bufferLoad(CLEARANCES, cell.parent).sub(cell.offset));
    b.if(clearance.sub(cell.side.mul(CELL_RADIUS)).le(b.ref(FINE.band).get()), () =>
      forEachKept(b, cell, nearest.get(), (_, isNear) => lengths.set(lengths.get().add(b.vector(isNear.toFloat(), 1)))),
    );
    b.bufferStore(MEASURES, cell.index, b.vector(clearance, nearest.get(), lengths.get()));
  });

  const fill = cellEntry("fill", branching, (b, cell) => {
    const measured = b.bufferLoad(MEASURES, cell.index);
    b.if(measured.w.gt(0), () => {
      const [near, full] = [0, 1].map((list) =>
        b.variable("next", b.bufferLoad(FINE_STARTS, cell.index.shl(1).add(list))),
      );
      const append = (next: Ref, member: Expr): void => {
        b.bufferStore(FINE_LISTS, next.get(), member);
        next.set(next.get().add(1));
      };
      forEachKept(b, cell, measured.y, (member, isNear) => {
        append(full, member);
        b.if(isNear, () => append(near, member));
      });
    });
  });

  return { measure, fill, inputs: linker.inputs };
}
