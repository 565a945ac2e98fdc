import type { Expr } from "../../ir/expr.ts";
import type { OperationName } from "../../ir/operations.ts";

interface Operator {
  /** For folding constants, and for what the host must know in each frame. */
  evaluate(a: number, b: number, c: number): number;
  write(...operands: Expr[]): Expr;
}

const operation = (name: OperationName, evaluate: Operator["evaluate"]): Operator => ({
  evaluate,
  write: (first, ...rest) => first[name](...rest),
});

/** A formula's truth values are 0 and 1, so that they can be stored and mixed like any other number. */
const comparison = (name: OperationName, holds: (a: number, b: number) => boolean): Operator => ({
  evaluate: (a, b) => Number(holds(a, b)),
  write: (a, b) => a[name](b).toFloat(),
});

export function isTrue(condition: Expr): Expr {
  const { value, builder } = condition;
  return value.kind === "operation" && value.operation === "toFloat"
    ? builder.expr(value.operands[0])
    : condition.ne(0);
}

const clamp = (x: number, low: number, high: number): number => Math.min(Math.max(x, low), high);

const OPERATORS = {
  add: operation("add", (a, b) => a + b),
  sub: operation("sub", (a, b) => a - b),
  mul: operation("mul", (a, b) => a * b),
  div: operation("div", (a, b) => a / b),
  neg: operation("neg", (a) => -a),
  mod: operation("mod", (a, b) => a - b * Math.floor(a / b)),
  abs: operation("abs", Math.abs),
  sign: operation("sign", Math.sign),
  floor: operation("floor", Math.floor),
  fract: operation("fract", (a) => a - Math.floor(a)),
  min: operation("min", (a, b) => Math.min(a, b)),
  max: operation("max", (a, b) => Math.max(a, b)),
  clamp: operation("clamp", clamp),
  sqrt: operation("sqrt", Math.sqrt),
  pow: operation("pow", Math.pow),
  exp: operation("exp", Math.exp),
  log: operation("log", Math.log),
  sin: operation("sin", Math.sin),
  cos: operation("cos", Math.cos),
  acos: operation("acos", Math.acos),
  atan2: operation("atan2", Math.atan2),
  lt: comparison("lt", (a, b) => a < b),
  le: comparison("le", (a, b) => a <= b),
  ease: {
    evaluate: (a) => clamp(a, 0, 1) ** 2 * (3 - 2 * clamp(a, 0, 1)),
    write: (a) => a.builder.apply("smoothstep", 0, 1, a),
  },
  hypot: {
    evaluate: (a, b, c = 0) => Math.sqrt(a * a + b * b + c * c),
    write: (...parts) => parts[0].builder.vector(...parts).length(),
  },
  select: {
    evaluate: (condition, a, b) => (condition ? a : b),
    write: (condition, a, b) => isTrue(condition).select(a, b),
  },
} as const satisfies Record<string, Operator>;

export type OperatorName = keyof typeof OPERATORS;

export const operatorOf = (name: OperatorName): Operator => OPERATORS[name];
