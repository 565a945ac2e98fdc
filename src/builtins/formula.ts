/**
 * What definitions are written with. Under fused arithmetic a sum with a product for an operand is one instruction, and
 * of two products the second is the one that fuses. Every formula here must be accurate either way.
 */
import { isConstant, numbersOf } from "../ir/constants.ts";
import type { Expr, Operand } from "../ir/expr.ts";
import { isBasic, type ScalarKind, sizeOf } from "../ir/types.ts";
import { wordOfFloat } from "../ir/words.ts";

/** Writes an operation's result in terms of its operands. */
export type Formula = (...operands: Expr[]) => Expr;

export const SIGN_BIT = 1 << 31;

/** Added to a float below 2^22, this rounds it to a whole number and leaves that number in the low bits of the sum. */
export const ROUNDER = 1.5 * 2 ** 23;

export const kindOf = ({ type }: Expr): ScalarKind | undefined => (isBasic(type) ? type.scalar : undefined);

/** A scalar's value, if it is a constant. */
export const knownValueOf = ({ value }: Expr): number | undefined =>
  isConstant(value) ? numbersOf(value)[0] : undefined;

/** Applies a formula for scalars to each component. A scalar operand stands for every component. */
export const eachComponent =
  (formula: Formula): Formula =>
  (...operands) => {
    const shape = operands.find(({ type }) => type.kind !== "scalar");
    if (!shape) return formula(...operands);
    const parts = shape
      .parts()
      .map((_, i) => eachComponent(formula)(...operands.map((x) => (sizeOf(x.type) > 1 ? x.at(i) : x))));
    return shape.type.kind === "matrix" ? shape.builder.construct(shape.type, parts) : shape.builder.vector(...parts);
  };

/** c[0] + c[1] x + c[2] x^2 and so on, by Horner's rule. The coefficients come from scripts/minimax.mjs. */
export function polynomial(x: Expr, coefficients: readonly number[]): Expr {
  const [highest, ...rest] = coefficients.toReversed();
  return rest.reduce((sum, coefficient) => sum.mul(x).add(coefficient), x.builder.expr(highest));
}

/** x + c[0] x^3 + c[1] x^5 and so on, which keeps all of x's accuracy near zero. */
export const oddSeries = (x: Expr, square: Expr, coefficients: readonly number[]): Expr =>
  x.add(x.mul(square).mul(polynomial(square, coefficients)));

export const sumOfProducts = (a: readonly Expr[], b: readonly Operand[]): Expr =>
  a.slice(1).reduce((sum, x, i) => sum.add(x.mul(b[i + 1])), a[0].mul(b[0]));

export const subtractFrom = (minuend: number, x: Expr): Expr => x.builder.apply("sub", minuend, x);
export const reciprocal = (x: Expr): Expr => x.builder.apply("div", 1, x);

export const signBitOf = (x: Expr): Expr => x.floatBitsToInt().and(SIGN_BIT);
export const flipSign = (x: Expr, signBit: Expr): Expr => x.floatBitsToInt().xor(signBit).intBitsToFloat();

/** A whole float below 2^22 as an int, in two instructions where `toInt` takes five. */
export const intOfWhole = (x: Expr): Expr => x.add(ROUNDER).floatBitsToInt().sub(wordOfFloat(ROUNDER));

/** The NaN that is all ones, so that a target can select it with an `or`. */
export const nanWhere = (condition: Expr, x: Expr): Expr => condition.select(-1, x.floatBitsToInt()).intBitsToFloat();

/** A limit for `min` or `max` that lets a NaN through, as a constant would not. */
export const softLimit = ({ builder }: Expr, limit: number): Expr => builder.variable("limit", limit).get();

export const clampKeepingNan = (x: Expr, low: number, high: number): Expr =>
  x.max(softLimit(x, low)).min(softLimit(x, high));
