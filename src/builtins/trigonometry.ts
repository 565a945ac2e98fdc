import type { Expr } from "../ir/expr.ts";
import { SMALLEST_NORMAL } from "../ir/words.ts";
import {
  clampKeepingNan,
  type Formula,
  flipSign,
  oddSeries,
  polynomial,
  ROUNDER,
  signBitOf,
  softLimit,
  subtractFrom,
} from "./formula.ts";

const SIN = [-0.166666567, 0.00833301153, -0.000198061796, 0.00000259908916];
const COS = [1, -0.499999315, 0.0416639373, -0.00138555141, 0.0000231844533];
const ASIN = [0.166655794, 0.0754053146, 0.0400349796, 0.0499531254];
const ACOS = [Math.PI / 2, -0.214593902, 0.0888597146, -0.0492799841, 0.0278965682, -0.0121031813, 0.00263904547];
const ATAN = [-0.33325395, 0.198618561, -0.133988023, 0.0821678266, -0.0355199352, 0.00737402355];

/** Pi's first eight bits, so that its multiples up to 2^16 are exact even when they are not fused. */
const PI_HIGH = 3.140625;
const PI_LOW = Math.PI - PI_HIGH;

interface Reduced {
  /** Within a quarter turn of zero, unless the argument is in the millions. */
  readonly angle: Expr;
  readonly square: Expr;
  /** Set if an odd number of half turns was taken away. */
  readonly signBit: Expr;
}

/** The same for sin, cos and tan, so that the compiler shares it between them. */
function reduce(x: Expr): Reduced {
  const rounded = x.mul(1 / Math.PI).add(ROUNDER);
  const halfTurns = rounded.sub(ROUNDER);
  const angle = x.sub(halfTurns.mul(PI_HIGH)).sub(halfTurns.mul(PI_LOW));
  return { angle, square: angle.mul(angle), signBit: rounded.floatBitsToInt().shl(31) };
}

function sin(x: Expr): Expr {
  const { angle, square, signBit } = reduce(x);
  return clampKeepingNan(oddSeries(flipSign(angle, signBit), square, SIN), -1, 1);
}

function cos(x: Expr): Expr {
  const { square, signBit } = reduce(x);
  // The polynomial lies within [-1, 1] up to this square, so one limit bounds both sides.
  return flipSign(polynomial(square.min(softLimit(x, 8)), COS), signBit);
}

function tan(x: Expr): Expr {
  const { angle, square } = reduce(x);
  return oddSeries(angle, square, SIN).div(polynomial(square, COS));
}

/** Beyond a half, asin(x) = pi / 2 - 2 asin(sqrt((1 - x) / 2)). */
function asin(x: Expr): Expr {
  const size = x.abs();
  const isSteep = size.gt(0.5);
  const square = x.mul(x).min(subtractFrom(0.5, size.mul(0.5)));
  const angle = oddSeries(isSteep.select(square.sqrt(), size), square, ASIN);
  return flipSign(isSteep.select(subtractFrom(Math.PI / 2, angle.mul(2)), angle), signBitOf(x));
}

const mirroredWhereNegative = (x: Expr, angle: Expr): Expr => x.lt(0).select(subtractFrom(Math.PI, angle), angle);

function acos(x: Expr): Expr {
  const size = x.abs();
  return mirroredWhereNegative(x, subtractFrom(1, size).sqrt().mul(polynomial(size, ACOS)));
}

/** The angle of a point in the first quadrant, off the origin. */
function acuteAngle(y: Expr, x: Expr): Expr {
  const slope = y.min(x).div(x.max(y));
  const angle = oddSeries(slope, slope.mul(slope), ATAN);
  return y.gt(x).select(subtractFrom(Math.PI / 2, angle), angle);
}

function atan2(y: Expr, x: Expr): Expr {
  const angle = acuteAngle(y.abs(), x.abs().max(softLimit(x, SMALLEST_NORMAL)));
  return flipSign(mirroredWhereNegative(x, angle), signBitOf(y));
}

/** Angles, on scalars. */
export const TRIGONOMETRY = {
  radians: (x) => x.mul(Math.PI / 180),
  degrees: (x) => x.mul(180 / Math.PI),
  sin,
  cos,
  tan,
  asin,
  acos,
  atan: (x) => flipSign(acuteAngle(x.abs(), softLimit(x, 1)), signBitOf(x)),
  atan2,
} satisfies Record<string, Formula>;
