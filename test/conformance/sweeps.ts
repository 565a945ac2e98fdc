import type { OperationName } from "../../src/ir/operations.ts";
import { FLOAT } from "../../src/ir/types.ts";
import { wordOfFloat } from "../../src/ir/words.ts";
import type { Evaluator } from "./job.ts";
import { Random } from "./random.ts";
import { type Outcome, runTrial } from "./trials.ts";

/** An operation, and the range of each operand. A range of positive numbers is sampled evenly in the exponent. */
export interface Sweep {
  readonly operation: OperationName;
  readonly ranges: readonly (readonly [number, number])[];
}

const over = (operation: OperationName, ...ranges: [number, number][]): Sweep => ({ operation, ranges });

export const SWEEPS = [
  over("sin", [-4000, 4000]),
  over("sin", [-50_000, 50_000]),
  over("cos", [-4000, 4000]),
  over("cos", [-50_000, 50_000]),
  over("tan", [-1.5, 1.5]),
  over("asin", [-1, 1]),
  over("acos", [-1, 1]),
  over("atan", [0.001, 1000]),
  over("atan2", [-10, 10], [-10, 10]),
  over("exp2", [-126, 127]),
  over("exp", [-10, 10]),
  over("log2", [0.5, 2]),
  over("log2", [2, 1e38]),
  over("log2", [1e-37, 0.5]),
  over("log", [0.5, 2]),
  over("log", [2, 1e38]),
  over("pow", [0.01, 10], [-3, 3]),
  over("inversesqrt", [1e-37, 1e38]),
  over("sinh", [-1, 1]),
  over("cosh", [-10, 10]),
  over("tanh", [-12, 12]),
  over("asinh", [-10, 10]),
  over("acosh", [1.01, 100]),
  over("atanh", [-0.999, 0.999]),
];

export function sweep(evaluator: Evaluator, { operation, ranges }: Sweep, count: number): Promise<Outcome[]> {
  const random = new Random(count);
  const sample = ([low, high]: readonly number[]): number =>
    low > 0 ? Math.exp(random.between(Math.log(low), Math.log(high))) : random.between(low, high);
  const rows = Array.from({ length: count }, () => ranges.map((range) => [wordOfFloat(sample(range))]));
  const overload = { operation, operands: ranges.map(() => FLOAT), result: FLOAT };
  return runTrial(evaluator, { columns: [{ overload, rows }] });
}
