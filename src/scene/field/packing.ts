/** A group for a shader that has no buffers: its rows and boxes are constant arrays, and its formulas are code. */
import { defineFunction } from "../../ir/builder.ts";
import { constantOfWords } from "../../ir/constants.ts";
import type { Expr } from "../../ir/expr.ts";
import { arrayOf, INT, VEC4 } from "../../ir/types.ts";
import { wordOfFloat } from "../../ir/words.ts";
import type { Form } from "../forms/form.ts";
import { LONGEST_ARRAY } from "../forms/functions.ts";
import type { Group } from "../forms/group.ts";
import { moves } from "../formula/formula.ts";
import type { Setting } from "../formula/range.ts";
import { routineOf, structureOf } from "../formula/routine.ts";
import * as tuning from "../tuning.ts";
import { finite } from "./linker.ts";
import { type Description, describe, type Load, type Table, tableOf } from "./table.ts";
import { treeOf } from "./tree.ts";

export interface Packed {
  /** Its rows are not padded to one length, so a member goes by the index of its first vector. */
  readonly table: Table;
  /** How many vectors the row that starts at an index has. */
  lengthAt(row: Expr): Expr;
  /**
   * The boxes of each level, from the root down. One is two vectors: its least corner and its slack, then its greatest
   * corner and the index of the first thing in it. A last one, which is empty, says where the one before it ends.
   */
  readonly levels: readonly Load[];
}

const vectorsIn = (row: readonly unknown[]): number => Math.ceil(row.length / 4) || 1;

function constantRows(name: string, rows: readonly (readonly number[])[]): Load {
  const words = rows.flatMap((row) =>
    Array.from({ length: 4 * vectorsIn(row) }, (_, i) => wordOfFloat(finite(row[i] ?? 0))),
  );
  const fn = defineFunction(name, { index: INT }, VEC4, (b, index) => {
    for (let first = 0; ; first += LONGEST_ARRAY) {
      const page = words.slice(4 * first, 4 * (first + LONGEST_ARRAY));
      const read = (): Expr =>
        b.expr(constantOfWords(arrayOf(VEC4, page.length / 4), page)).at(first ? index.sub(first) : index);
      if (4 * (first + LONGEST_ARRAY) >= words.length) return read();
      b.if(index.lt(first + LONGEST_ARRAY), () => b.return(read()));
    }
  });
  return (index) => index.builder.call(fn, index);
}

/** Members that move by the same formulas share code, and only the constants in those formulas go in their rows. */
function describeWithFormulas(form: Form): Description {
  const plain = describe(form);
  if (!plain.numbers.some(moves)) return plain;
  const { steps, results } = routineOf(plain.numbers);
  const numbers = steps.flatMap(({ rule }) => (rule.kind === "constant" ? rule.value : []));
  let [constants, others] = [0, numbers.length];
  const places = steps.map(({ rule }) => (rule.kind === "constant" ? constants++ : others++));
  const formulas = {
    arity: numbers.length,
    captured: [],
    steps: steps
      .filter(({ rule }) => rule.kind !== "constant")
      .map(({ rule, operands }) => ({ rule, operands: operands.map((operand) => places[operand]) })),
    results: results.map((result) => places[result]),
  };
  return { structure: plain.structure + structureOf(formulas), numbers, formulas };
}

/** Gives nothing if the joints' widths follow different formulas, which rows of constants cannot say. */
export function pack(group: Group, settingOf: Setting): Packed | undefined {
  const tree = treeOf(group, settingOf);
  const layout = tableOf({ ...group, members: tree.members }, describeWithFormulas);
  if (layout.rows.some((row) => row.some(moves))) return undefined;
  const rows = layout.rows as number[][];
  const starts = [0];
  const lengths: number[] = [];
  for (const [i, row] of rows.entries()) {
    starts.push(starts[i] + vectorsIn(row));
    lengths["column" in layout.tag ? row[layout.tag.column] : 0] = vectorsIn(row);
  }
  const load = constantRows("members", rows);
  const lengthAt = (row: Expr): Expr =>
    lengths.every((length) => length === lengths[0])
      ? row.builder.expr(lengths[0], "int")
      : row.builder.construct(arrayOf(INT, lengths.length), lengths).at(load(row).x.toInt());

  const levels = tree.levels.slice(0, -1).map((bounds, depth) => {
    const below = tree.levels[depth + 1];
    const boxes = [...bounds, Array(7).fill(0)].map((bound, i) => {
      const first = Math.min(i * tuning.treeBranching, below.length);
      return [
        ...bound.slice(0, 3),
        bound[6],
        ...bound.slice(3, 6),
        below.length === rows.length ? starts[first] : first,
      ];
    });
    return constantRows(`boxes${depth}`, boxes);
  });
  return { table: { ...layout, stride: 1, load }, lengthAt, levels };
}
