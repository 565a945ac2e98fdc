import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/scene.ts";
import type { ProgramParameter } from "../../ir/program.ts";
import { type OperatorName, operatorOf } from "./operators.ts";
import type { Routine } from "./routine.ts";

/** Wherever a scene takes a number, it takes a formula too. */
export type Scalar = number | Formula;

/** What a formula does with its operands. A `loop` and a `hosted` have many results, and a `pick` takes one of them. */
export type Rule =
  | { readonly kind: "constant"; readonly value: number }
  | { readonly kind: "time" }
  | { readonly kind: "parameter"; readonly parameter: ProgramParameter; readonly component: number }
  | { readonly kind: "variable" }
  | { readonly kind: "operator"; readonly name: OperatorName }
  | { readonly kind: "pick"; readonly index: number }
  /** A named function, with bounds on its size and slope that analysis could not find. */
  | {
      readonly kind: "call";
      readonly name: string;
      readonly body: Routine;
      readonly size: number;
      readonly slope: number;
    }
  /** The body takes the turn and the state, and gives whether to go on and the next state. */
  | { readonly kind: "loop"; readonly turns: number; readonly body: Routine }
  /** Bounds that are too long to work out for each pixel, so the host does it once a frame. The lower ones come first. */
  | { readonly kind: "hosted"; readonly body: Routine; readonly lowerCount: number };

const NO_OPERANDS: readonly Formula[] = [];

const deeperOf = (level: number, operand: Formula): number => Math.max(level, operand.level);

/** A number that depends on time, parameters or position. Conditions are formulas that give 1 or 0. */
export class Formula {
  /** @internal */
  readonly rule: Rule;
  /** @internal */
  readonly operands: readonly Formula[];
  /** @internal How many functions deep its innermost variable is bound: 0 if it is the same all over a frame. */
  readonly level: number;
  /** @internal Where it was last put in a routine. Keeping this in a map would be most of the work of making one. */
  place = -1;

  /** @internal */
  constructor(rule: Rule, operands: readonly Formula[] = NO_OPERANDS, level = 0) {
    this.rule = rule;
    this.operands = operands;
    this.level = operands.reduce(deeperOf, level);
  }

  add(other: Scalar): Formula {
    return chain("add", this, other);
  }

  sub(other: Scalar): Formula {
    return chain("sub", this, other);
  }

  mul(other: Scalar): Formula {
    return chain("mul", this, other);
  }

  div(other: Scalar): Formula {
    return chain("div", this, other);
  }

  /** Has the sign of the divisor, as in GLSL. */
  mod(divisor: Scalar): Formula {
    return chain("mod", this, divisor);
  }

  neg(): Formula {
    return chain("neg", this);
  }

  abs(): Formula {
    return chain("abs", this);
  }

  sign(): Formula {
    return chain("sign", this);
  }

  floor(): Formula {
    return chain("floor", this);
  }

  fract(): Formula {
    return chain("fract", this);
  }

  min(other: Scalar): Formula {
    return chain("min", this, other);
  }

  max(other: Scalar): Formula {
    return chain("max", this, other);
  }

  clamp(low: Scalar = 0, high: Scalar = 1): Formula {
    return chain("clamp", this, low, high);
  }

  /** Rises smoothly from 0 at `from` to 1 at `to`. */
  smoothstep(from: Scalar, to: Scalar): Formula {
    return chain("ease", this.sub(from).div(chain("sub", to, from)));
  }

  sqrt(): Formula {
    return chain("sqrt", this);
  }

  pow(exponent: Scalar): Formula {
    // A device's pow is undefined for a negative base, and people expect to square one.
    if (exponent === 1) return this;
    const isSmallWhole = typeof exponent === "number" && Number.isInteger(exponent) && exponent > 1 && exponent <= 16;
    return isSmallWhole ? this.pow(exponent - 1).mul(this) : chain("pow", this, exponent);
  }

  exp(): Formula {
    return chain("exp", this);
  }

  log(): Formula {
    return chain("log", this);
  }

  sin(): Formula {
    return chain("sin", this);
  }

  cos(): Formula {
    return chain("cos", this);
  }

  acos(): Formula {
    return chain("acos", this);
  }

  /** The angle of the point (x, this). */
  atan2(x: Scalar): Formula {
    return chain("atan2", this, x);
  }

  lt(other: Scalar): Formula {
    return chain("lt", this, other);
  }

  le(other: Scalar): Formula {
    return chain("le", this, other);
  }

  gt(other: Scalar): Formula {
    return chain("lt", other, this);
  }

  ge(other: Scalar): Formula {
    return chain("le", other, this);
  }

  and(other: Formula): Formula {
    return this.select(other, 0);
  }

  or(other: Formula): Formula {
    return this.select(1, other);
  }

  not(): Formula {
    return this.select(0, 1);
  }

  select(ifTrue: Scalar, ifFalse: Scalar): Formula {
    return chain("select", this, ifTrue, ifFalse);
  }

  [Symbol.toPrimitive](hint: string): string {
    return hint === "string" ? "a formula" : fail(messages.plainArithmetic());
  }
}

export const formulaOf = (value: Scalar): Formula =>
  typeof value === "number" ? new Formula({ kind: "constant", value }) : value;

export const moves = (value: Scalar | undefined): value is Formula => typeof value === "object";

/** Checks what a user gave as a number. A constant formula comes back plain. */
export function scalar(what: string, given: unknown): Scalar {
  const value = given instanceof Formula && given.rule.kind === "constant" ? given.rule.value : given;
  if (value instanceof Formula || Number.isFinite(value)) return value as Scalar;
  return fail(messages.notScalar(what, value));
}

const operatorRules: Partial<Record<OperatorName, Rule>> = {};

function ruleOf(name: OperatorName): Rule {
  operatorRules[name] ??= { kind: "operator", name };
  return operatorRules[name];
}

/** Folds constants, so that whatever does not move costs nothing later. */
export function apply(name: OperatorName, a: Scalar, b?: Scalar, c?: Scalar): Scalar {
  if (!moves(a) && !moves(b) && !moves(c)) return operatorOf(name).evaluate(a, b as number, c as number);
  const operands = b === undefined ? [a] : c === undefined ? [a, b] : [a, b, c];
  return new Formula(ruleOf(name), operands.map(formulaOf));
}

/** `apply`, for operands that come from a user. */
export function chain(name: OperatorName, ...operands: unknown[]): Formula {
  const what = `The argument of ${name}`;
  const [a, b, c] = operands.map((operand) => scalar(what, operand));
  return formulaOf(apply(name, a, b, c));
}

/** Seconds since the start. */
export const time: Formula = new Formula({ kind: "time" });
