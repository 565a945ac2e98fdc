/** Runs operations on lists of operands, many in one job. */
import { defineFunction } from "../../src/ir/builder.ts";
import { constantOfWords, numbersOf } from "../../src/ir/constants.ts";
import type { Expr } from "../../src/ir/expr.ts";
import type { DataBuffer } from "../../src/ir/nodes.ts";
import { INT, IVEC2, nameOf, type StructType, sizeOf, type Type } from "../../src/ir/types.ts";
import type { Word } from "../../src/ir/words.ts";
import { type Evaluator, type Job, loadValue } from "./job.ts";
import type { Overload } from "./overloads.ts";

/** The words of each operand. */
export type Row = readonly (readonly Word[])[];

/** An overload, and the operands that each cell gives it. */
export interface Column {
  readonly overload: Overload;
  readonly rows: readonly Row[];
  /** Operands that are the same in every row, and are written into the IR as constants. */
  readonly constants?: readonly number[];
}

export interface Trial {
  /** All have the same number of rows: a multiple of twice `WIDTH`, so that every quad is whole. */
  readonly columns: readonly Column[];
  /** Set to compute one row at a time, which takes a target's code for uniform values. */
  readonly isUniform?: boolean;
}

export interface Outcome {
  readonly overload: Overload;
  readonly operands: Row;
  readonly result: readonly Word[];
}

export const WIDTH = 8;

const OPERANDS: DataBuffer = { name: "operands", element: INT };

function jobOf({ columns, isUniform }: Trial): Job {
  const cells = columns[0].rows.map((_, row) => columns.flatMap(({ rows }) => rows[row].flat()));
  const members = columns.map(({ overload }, i) => ({ name: `result${i}`, type: overload.result }));
  const type: StructType = { kind: "struct", name: "Results", members };
  const compute = defineFunction("compute", { cell: IVEC2 }, type, (builder, cell) => {
    const results = builder.declare("results", type);
    const computeRow = (row: Expr): void => {
      let offset = 0;
      columns.forEach(({ overload, rows, constants }, column) => {
        const operands = overload.operands.map((type, i) => {
          const start = row.mul(cells[0].length).add(offset);
          offset += sizeOf(type);
          return constants?.includes(i) ? constantOfWords(type, rows[0][i]) : loadValue(OPERANDS, start, type);
        });
        results.at(column).set(builder.apply(overload.operation, ...operands));
      });
    };
    const row = cell.y.mul(WIDTH).add(cell.x);
    if (isUniform) builder.distinct(row, computeRow);
    else computeRow(row);
    return results.get();
  });
  const buffers = new Map([[OPERANDS.name, Int32Array.from(cells.flat())]]);
  return { compute, width: WIDTH, height: cells.length / WIDTH, uniforms: new Map(), buffers };
}

export async function runTrial(evaluator: Evaluator, trial: Trial): Promise<Outcome[]> {
  const words = await evaluator.evaluate(jobOf(trial));
  let end = 0;
  return trial.columns[0].rows.flatMap((_, row) =>
    trial.columns.map(({ overload, rows }) => {
      const start = end;
      end += sizeOf(overload.result);
      return { overload, operands: rows[row], result: Array.from(words.subarray(start, end)) };
    }),
  );
}

export const numbersIn = (type: Type, words: readonly Word[]): number[] => numbersOf(constantOfWords(type, words));

export function describeValue(type: Type, words: readonly Word[]): string {
  const numbers = numbersIn(type, words).map((x) => (Object.is(x, -0) ? "-0" : x));
  return `${nameOf(type)}(${numbers.join(", ")})`;
}

export function describeOutcome({ overload, operands, result }: Outcome): string {
  const given = operands.map((words, i) => describeValue(overload.operands[i], words));
  return `${overload.operation}(${given.join(", ")}) gave ${describeValue(overload.result, result)}`;
}
