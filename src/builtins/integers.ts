import type { Expr } from "../ir/expr.ts";
import { type Formula, intOfWhole, kindOf, knownValueOf, SIGN_BIT } from "./formula.ts";

interface Division {
  readonly quotient: Expr;
  readonly remainder: Expr;
}

/**
 * Vector units have no integer division. Two float estimates, each a little low, find the quotient's high bits and then
 * its low bits, and leave it at most one short.
 */
function divideUnsigned(dividend: Expr, given: Expr): Division {
  const divisor = given.max(1);
  const inverse = dividend.builder.apply("div", 1 - 2 ** -21, divisor.toFloat());
  const half = dividend.shr(1).toInt().toFloat();
  const highBits = half.mul(inverse.mul(2 ** -10)).floor();
  const high = intOfWhole(highBits).toUint().shl(11);
  const rest = dividend.sub(high.mul(divisor));
  const low = intOfWhole(rest.toFloat().mul(inverse).floor()).toUint();
  const excess = rest.sub(low.mul(divisor));
  const remainder = excess.min(excess.sub(divisor));
  const estimate = high.add(low);
  return { quotient: remainder.eq(excess).select(estimate, estimate.add(1)), remainder };
}

function divideSigned(dividend: Expr, divisor: Expr): Division {
  const { quotient, remainder } = divideUnsigned(dividend.abs().toUint(), divisor.abs().toUint());
  const withSignOf = (x: Expr, magnitude: Expr): Expr => magnitude.toInt().xor(x.shr(31)).sub(x.shr(31));
  return { quotient: withSignOf(dividend.xor(divisor), quotient), remainder: withSignOf(dividend, remainder) };
}

function divideByPowerOfTwo(dividend: Expr, divisor: number): Division {
  const bits = 31 - Math.clz32(divisor);
  if (kindOf(dividend) === "uint") return { quotient: dividend.shr(bits), remainder: dividend.and(divisor - 1) };
  const towardZero = dividend.add(dividend.shr(31).and(divisor - 1));
  return { quotient: towardZero.shr(bits), remainder: dividend.sub(towardZero.and(-divisor)) };
}

function divide(dividend: Expr, divisor: Expr): Division {
  const known = knownValueOf(divisor) ?? 0;
  if (known > 0 && (known & (known - 1)) === 0) return divideByPowerOfTwo(dividend, known);
  return kindOf(dividend) === "int" ? divideSigned(dividend, divisor) : divideUnsigned(dividend, divisor);
}

const inSignedOrder = (x: Expr): Expr => x.toInt().xor(SIGN_BIT);

/** Both halves convert exactly, so only their sum rounds. */
function floatOfUint(x: Expr): Expr {
  const [high, low] = [x.shr(16), x.and(0xffff)].map((half) => half.toInt().toFloat());
  return high.mul(2 ** 16).add(low);
}

/** A negative number wraps through int, as on GPUs, and one that is too large saturates. */
function uintOfFloat(x: Expr): Expr {
  const wrapped = x.sub(2 ** 32).min(-1);
  const isLarge = x.ge(2 ** 31);
  return isLarge.select(wrapped, x).toInt().toUint();
}

const numberOfBool = (x: Expr, kind: "float" | "int" | "uint"): Expr => x.select(x.builder.expr(1, kind), 0);

/** The integer operations, comparisons and conversions that have no primitive, on scalars. */
export const INTEGERS = {
  div: (x, y) => divide(x, y).quotient,
  rem: (x, y) => divide(x, y).remainder,
  neg: (x) => x.builder.apply("sub", 0, x),
  ne: (x, y) => x.eq(y).not(),
  lt: (x, y) => inSignedOrder(x).lt(inSignedOrder(y)),
  gt: (x, y) => y.lt(x),
  le: (x, y) => x.min(y).eq(x),
  ge: (x, y) => y.le(x),
  toFloat: (x) => (kindOf(x) === "bool" ? numberOfBool(x, "float") : floatOfUint(x)),
  toInt: (x) => numberOfBool(x, "int"),
  toUint: (x) => (kindOf(x) === "bool" ? numberOfBool(x, "uint") : uintOfFloat(x)),
  toBool: (x) => x.ne(0),
} satisfies Record<string, Formula>;
