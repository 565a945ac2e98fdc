/** The least and greatest that formulas can ever be, by interval arithmetic. */
import type { ProgramParameter } from "../../ir/program.ts";
import type { Scalar } from "./formula.ts";
import { type OperatorName, operatorOf } from "./operators.ts";
import { type Meaning, mapMoving, type Routine, run } from "./routine.ts";

export type Range = readonly [low: number, high: number];

const ANY: Range = [-Infinity, Infinity];

const spanning = (values: readonly number[]): Range =>
  values.some(Number.isNaN) ? ANY : [Math.min(...values), Math.max(...values)];

/** Right for an operator that only rises or only falls with each of its operands. */
function atCorners(name: OperatorName, [first, second = [0, 0], third = [0, 0]]: readonly Range[]): Range {
  const { evaluate } = operatorOf(name);
  return spanning(first.flatMap((a) => second.flatMap((b) => third.map((c) => evaluate(a, b, c)))));
}

const sizeOf = ([low, high]: Range): Range => [Math.max(low, -high, 0), Math.max(-low, high)];

const RULES: Partial<Record<OperatorName, (...operands: Range[]) => Range>> = {
  sin: () => [-1, 1],
  cos: () => [-1, 1],
  fract: () => [0, 1],
  atan2: () => [-Math.PI, Math.PI],
  abs: sizeOf,
  mod: (_, divisor) => spanning([0, ...divisor]),
  select: (_, a, b) => spanning([...a, ...b]),
  hypot: (...parts) => atCorners("hypot", parts.map(sizeOf)),
  div: (a, b) => (sizeOf(b)[0] > 0 ? atCorners("div", [a, b]) : ANY),
  pow: (a, b) => (a[0] >= 0 ? atCorners("pow", [a, b]) : ANY),
};

/** Gives the value that a parameter has been set to. */
export type Setting = (parameter: ProgramParameter) => readonly number[];

/** Over all time, with each parameter at its setting or anywhere between its own limits. */
export function rangesOfRoutine(routine: Routine, settingOf: Setting): Range[] {
  const hosted = new Map<Routine, Range[]>();
  const meaning: Meaning<Range> = (rule, operands) => {
    switch (rule.kind) {
      case "constant":
        return [rule.value, rule.value];
      case "operator":
        return RULES[rule.name]?.(...operands) ?? atCorners(rule.name, operands);
      case "parameter": {
        const { parameter, component } = rule;
        return spanning([settingOf(parameter), parameter.min, parameter.max].flatMap((at) => at?.[component] ?? []));
      }
      case "call":
        return [-rule.size, rule.size];
      case "hosted":
        if (!hosted.has(rule.body)) hosted.set(rule.body, run(rule.body, [], meaning));
        return hosted.get(rule.body) as Range[];
      case "loop":
        return operands.map(() => ANY);
      default:
        return ANY;
    }
  };
  return run(routine, [], meaning);
}

export const rangesOf = (values: readonly Scalar[], settingOf: Setting): Range[] =>
  mapMoving(values, (routine) => rangesOfRoutine(routine, settingOf)).map((range) =>
    typeof range === "number" ? [range, range] : range,
  );
