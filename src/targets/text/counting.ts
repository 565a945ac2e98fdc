import { isConstant, numbersOf } from "../../ir/constants.ts";
import type { Block, Loop, Store, Value, Variable } from "../../ir/nodes.ts";
import type { OperationName } from "../../ir/operations.ts";
import { numberOf, wordOf } from "../../ir/words.ts";
import type { Usage } from "./usage.ts";

/** The most iterations, those of inner loops included, that a loop may be known to make and go unguarded. */
export const MOST_UNGUARDED = 4096;

/** In statements. A header is evaluated as a tree, which a long one would make slow. */
const LONGEST_HEADER = 24;

/** A loop that is sure to end, and the values that its counter has in its body. */
export interface Count {
  readonly counter: Variable;
  readonly values: readonly number[];
}

/** The operations that loop headers are made of. An unknown is NaN, as is anything that depends on one. */
const HEADER_OPERATIONS: { [Name in OperationName]?: (a: number, b: number) => number | boolean } = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  lt: (a, b) => a < b,
  le: (a, b) => a <= b,
  gt: (a, b) => a > b,
  ge: (a, b) => a >= b,
  ne: (a, b) => a !== b,
  toFloat: (a) => a,
};

function countBy(loop: Loop, { place, value: next }: Store, usage: Usage): Count | undefined {
  const counter = place.variable;

  const initialOf = (variable: Variable): number => {
    const declared = usage.declarations.get(variable)?.statement;
    if (!declared || variable.type.kind !== "scalar") return NaN;
    return !declared.initial ? 0 : isConstant(declared.initial) ? numbersOf(declared.initial)[0] : NaN;
  };

  const evaluate = (value: Value, count: number, block: Block): number => {
    if (value.type.kind !== "scalar") return NaN;
    if (isConstant(value)) return numbersOf(value)[0];
    if (!block.includes(value)) return NaN;
    if (value.kind === "load") {
      const { variable } = value.place;
      const choice = usage.choices.get(variable);
      if (choice)
        return evaluate(choice.statement.condition, count, block) === 0 ? evaluate(choice.reject, count, block) : NaN;
      return variable === counter ? count : usage.writes.has(variable) ? NaN : initialOf(variable);
    }
    if (value.kind !== "operation") return NaN;
    const [a, b = 0] = value.operands.map((operand) => evaluate(operand, count, block));
    if (value.operation === "and" && (a === 0 || b === 0)) return 0;
    const compute = HEADER_OPERATIONS[value.operation];
    return compute && !Number.isNaN(a + b)
      ? numberOf(wordOf(compute(a, b), value.type.scalar), value.type.scalar)
      : NaN;
  };

  if (usage.writes.get(counter) !== 1 || !usage.declarations.get(counter)?.block.includes(loop)) return undefined;
  const values: number[] = [];
  let count = initialOf(counter);
  while (!Number.isNaN(count) && values.length <= MOST_UNGUARDED) {
    if (evaluate(loop.condition, count, loop.test) === 0) return { counter, values };
    values.push(count);
    count = evaluate(next, count, loop.step);
  }
  return undefined;
}

/** Finds a counter that only the step changes, and runs the loop's header on it to see that it ends soon. */
export function countOf(loop: Loop, usage: Usage): Count | undefined {
  if (loop.test.length + loop.step.length > LONGEST_HEADER) return undefined;
  for (const statement of loop.step) {
    const count = statement.kind === "store" && countBy(loop, statement, usage);
    if (count) return count;
  }
  return undefined;
}
