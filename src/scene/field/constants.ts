/** A group's table, for a shader that has no buffers: its rows are constant arrays, and its formulas are code. */
import { defineFunction } from "../../ir/builder.ts";
import { constantOfWords } from "../../ir/constants.ts";
import type { Expr } from "../../ir/expr.ts";
import { arrayOf, INT, VEC4 } from "../../ir/types.ts";
import { wordOfFloat } from "../../ir/words.ts";
import type { Form } from "../forms/form.ts";
import { routineOf, structureOf } from "../formula/routine.ts";
import { finite } from "./linker.ts";
import { type Description, describe, type Load } from "./table.ts";

/** WebGL refuses a variable of 64 kB or more. */
const PAGE = 4000;

/** Lays rows end to end, each padded to `stride` vectors. */
export function constantRows(name: string, rows: readonly (readonly number[])[], stride: number): Load {
  const words = rows.flatMap((row) => Array.from({ length: 4 * stride }, (_, i) => wordOfFloat(finite(row[i] ?? 0))));
  const fn = defineFunction(name, { index: INT }, VEC4, (b, index) => {
    for (let first = 0; ; first += PAGE) {
      const page = words.slice(4 * first, 4 * (first + PAGE));
      const read = (): Expr =>
        b.expr(constantOfWords(arrayOf(VEC4, page.length / 4), page)).at(first ? index.sub(first) : index);
      if (4 * (first + PAGE) >= words.length) return read();
      b.if(index.lt(first + PAGE), () => b.return(read()));
    }
  });
  return (index) => index.builder.call(fn, index);
}

/** Members that move by the same formulas share code, and only the constants in those formulas go in their rows. */
export function describeWithFormulas(form: Form): Description {
  const plain = describe(form);
  if (plain.numbers.every((number) => typeof number === "number")) return plain;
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
