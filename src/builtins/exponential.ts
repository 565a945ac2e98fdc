import type { Expr } from "../ir/expr.ts";
import { LARGEST_FLOAT, wordOfFloat } from "../ir/words.ts";
import {
  clampKeepingNan,
  type Formula,
  flipSign,
  knownValueOf,
  nanWhere,
  polynomial,
  ROUNDER,
  reciprocal,
  signBitOf,
  subtractFrom,
} from "./formula.ts";

const EXP2 = [1, 0.693151295, 0.240164444, 0.0557999127, 0.00901703071, 0.00186713005];
const LOG2 = [2.88539052, 0.961588323, 0.595781207];

const MANTISSA_BITS = 23;
const EXPONENT_BIAS = 127;

/** Up to here repeated squaring is cheaper than a logarithm, and no less accurate. */
const LARGEST_MULTIPLIED_POWER = 256;
/** Up to here GPU compilers multiply too, so shaders get away with a negative base. */
const LARGEST_SIGNED_POWER = 4;

/** For x from -127 to 128. The polynomial stays within [1, 2), so the result is zero, normal or infinite. */
function exp2InRange(x: Expr): Expr {
  const whole = x.floor();
  const exponent = whole.add(ROUNDER + EXPONENT_BIAS).floatBitsToInt();
  return polynomial(x.sub(whole), EXP2).mul(exponent.shl(MANTISSA_BITS).intBitsToFloat());
}

/**
 * Splits x into 2^exponent times a mantissa near 1, whose logarithm is an odd series in (m - 1) / (m + 1). Special cases
 * change the exponent alone, which keeps them off the longest chain.
 */
function logarithm(x: Expr, atZero: number, adjust = (exponent: Expr): Expr => exponent): Expr {
  const bits = x.floatBitsToInt();
  const shifted = bits.sub(wordOfFloat(Math.SQRT1_2));
  const mantissa = bits.sub(shifted.and(-1 << MANTISSA_BITS)).intBitsToFloat();
  const ratio = mantissa.sub(1).div(mantissa.add(1));
  const exponent = x.gt(0).select(adjust(shifted.shr(MANTISSA_BITS).toFloat()), atZero);
  return ratio.mul(polynomial(ratio.mul(ratio), LOG2)).add(x.ge(0).select(exponent, NaN));
}

function log2(x: Expr): Expr {
  // Below any exponent that x can have, unless x is infinite.
  const overflow = x.sub(LARGEST_FLOAT);
  return logarithm(x, -Infinity, (exponent) => exponent.max(overflow));
}

function wholePower(x: Expr, power: number): Expr {
  if (power === 1) return x;
  const rest = wholePower(x.mul(x), power >> 1);
  return power % 2 === 1 ? rest.mul(x) : rest;
}

function pow(x: Expr, y: Expr): Expr {
  const power = knownValueOf(y) ?? NaN;
  if (power === 0) return x.builder.expr(1);
  if (power === 0.5) return x.sqrt();
  if (power === -1) return reciprocal(x);
  if (Number.isInteger(power) && power > 0 && power <= LARGEST_MULTIPLIED_POWER) {
    const product = wholePower(x, power);
    return power <= LARGEST_SIGNED_POWER ? product : nanWhere(x.lt(0), product);
  }
  // A finite logarithm of zero makes pow(0, 0) one.
  return logarithm(x, -LARGEST_FLOAT).mul(y).exp2();
}

/** e^|x| / 2 and e^-|x| / 2. Halving in the exponent keeps the first from overflowing early. */
function halfExponentials(x: Expr): [Expr, Expr] {
  const rising = x.abs().mul(Math.LOG2E).sub(1).exp2();
  return [rising, x.builder.apply("div", 0.25, rising)];
}

function sinh(x: Expr): Expr {
  const [rising, falling] = halfExponentials(x);
  return flipSign(rising.sub(falling), signBitOf(x));
}

function tanh(x: Expr): Expr {
  const growth = exp2InRange(x.clamp(-10, 10).mul(2 * Math.LOG2E));
  return growth.sub(1).div(growth.add(1));
}

/** log(x + sqrt(x^2 + offset)), where the root of a square that would overflow is x itself. */
function inverseHyperbolic(x: Expr, offset: number): Expr {
  const root = x.mul(x).add(offset).sqrt();
  return x.add(x.gt(2 ** 32).select(x, root)).log();
}

/** Powers, logarithms and hyperbolic functions, on scalars. */
export const EXPONENTIAL = {
  inversesqrt: (x) => reciprocal(x.sqrt()),
  pow,
  exp: (x) => x.mul(Math.LOG2E).exp2(),
  exp2: (x) => exp2InRange(clampKeepingNan(x, -EXPONENT_BIAS, EXPONENT_BIAS + 1)),
  log: (x) => x.log2().mul(Math.LN2),
  log2,
  sinh,
  cosh: (x) => halfExponentials(x).reduce((rising, falling) => rising.add(falling)),
  tanh,
  asinh: (x) => flipSign(inverseHyperbolic(x.abs(), 1), signBitOf(x)),
  acosh: (x) => inverseHyperbolic(x, -1),
  atanh: (x) =>
    x
      .add(1)
      .div(subtractFrom(1, x))
      .log2()
      .mul(Math.LN2 / 2),
} satisfies Record<string, Formula>;
