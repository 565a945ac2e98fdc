import type { Arithmetic } from "../../src/builtins/arithmetic.ts";
import { interpretBatch, interpretGrid } from "../../src/interpreter/interpret.ts";
import { defineFunction } from "../../src/ir/builder.ts";
import type { Expr } from "../../src/ir/expr.ts";
import type { DataBuffer, EntryPoint, IrFunction } from "../../src/ir/nodes.ts";
import { INT, IVEC2, type ScalarKind, scalarKindsOf, sizeOf, type Type, VOID } from "../../src/ir/types.ts";
import { validateEntry } from "../../src/ir/validate.ts";
import { floatOfWord, type Word } from "../../src/ir/words.ts";

/** A function of an ivec2 cell, to be evaluated over a grid. It may discard, and then its result is zero. */
export interface Job {
  readonly compute: IrFunction;
  readonly width: number;
  readonly height: number;
  readonly uniforms: ReadonlyMap<string, Int32Array>;
  readonly buffers: ReadonlyMap<string, Int32Array>;
  /** Set to run the cells as the items of a batch. */
  readonly isBatch?: boolean;
  /** How many words follow the results, for the function's own stores to `RESULTS`. */
  readonly spareWords?: number;
}

/** Anything that runs IR. */
export interface Evaluator {
  readonly name: string;
  /** The interpreter that it is compared with uses this. */
  readonly arithmetic: Arithmetic;
  /** The words of every cell's result, row after row from y = 0. */
  evaluate(job: Job): Promise<Int32Array>;
}

export const RESULTS: DataBuffer = { name: "results", element: INT };

export const resultWordsOf = ({ compute, width, height, spareWords = 0 }: Job): number =>
  width * height * sizeOf(compute.result) + spareWords;

/** Each scalar of a value, as the int that has its bits. */
export function wordsOf(value: Expr): Expr[] {
  if (value.type.kind !== "scalar") return value.parts().flatMap(wordsOf);
  if (value.type.scalar === "bool") return [value.toInt().neg()];
  return [value.type.scalar === "float" ? value.floatBitsToInt() : value.toInt()];
}

/** Loads a value whose words start at `start` in a buffer of ints. */
export function loadValue(buffer: DataBuffer, start: Expr, type: Type): Expr {
  const { builder } = start;
  const parts = scalarKindsOf(type).map((kind, i) => {
    const word = builder.bufferLoad(buffer, start.add(i));
    return builder.apply(
      ({ float: "intBitsToFloat", int: "toInt", uint: "toUint", bool: "toBool" } as const)[kind],
      word,
    );
  });
  if (type.kind !== "matrix") return builder.construct(type, parts);
  const columnAt = (_: unknown, i: number): Expr => builder.vector(...parts.slice(i * type.rows, (i + 1) * type.rows));
  return builder.construct(type, Array.from({ length: type.columns }, columnAt));
}

/** The entry that stores a job's results to `RESULTS`. */
export function entryOf({ compute, width, isBatch }: Job): EntryPoint {
  const main = defineFunction("main", { at: isBatch ? INT : IVEC2 }, VOID, (builder, at) => {
    const cell = isBatch ? builder.vector(at.rem(width), at.div(width)) : at;
    const words = wordsOf(builder.call(compute, cell));
    const start = cell.y.mul(width).add(cell.x).mul(words.length);
    for (const [i, word] of words.entries()) builder.bufferStore(RESULTS, start.add(i), word);
  });
  const entry: EntryPoint = { kind: isBatch ? "batch" : "grid", main };
  validateEntry(entry);
  return entry;
}

export const interpreterWith = (arithmetic: Arithmetic): Evaluator => ({
  name: `the interpreter (${arithmetic})`,
  arithmetic,
  async evaluate(job) {
    const results = new Int32Array(resultWordsOf(job));
    const buffers = new Map(job.buffers).set(RESULTS.name, results);
    const area = { left: 0, bottom: 0, right: job.width, top: job.height };
    const options = { arithmetic, uniforms: job.uniforms, buffers, loopLimit: 20_000 };
    if (job.isBatch) interpretBatch(entryOf(job), job.width * job.height, options);
    else interpretGrid(entryOf(job), area, options);
    return results;
  },
});

export const INTERPRETERS = [interpreterWith("portable"), interpreterWith("fused")];

/** The same bits, where any NaN equals any other. */
export const isSameScalar = (a: Word, b: Word, kind: ScalarKind): boolean =>
  a === b || (kind === "float" && Number.isNaN(floatOfWord(a)) && Number.isNaN(floatOfWord(b)));
