import type { Expr } from "../ir/expr.ts";
import { wordOfFloat } from "../ir/words.ts";
import { eachComponent, type Formula, flipSign, intOfWhole, signBitOf } from "./formula.ts";

/** How many more mantissa bits a float has than a half, and what the difference in their biases adds to a float. */
const EXTRA_BITS = 13;
const REBIAS = (127 - 15) << 23;
const HALF_INFINITY = 0x7c00;
const HALF_NAN = 0x7e00;
const SMALLEST_NORMAL_HALF = 0x400;

const join = (halves: Expr): Expr => halves.x.and(0xffff).or(halves.y.shl(16)).toUint();
const split = (word: Expr): Expr => word.builder.vector(word.shl(16), word).shr(16).toInt();

/** Rounds to the nearest half, and ties to the even one. */
function halfOfFloat(x: Expr): Expr {
  const size = x.abs();
  const bits = size.floatBitsToInt();
  const rounding = bits
    .shr(EXTRA_BITS)
    .and(1)
    .add(0xfff - REBIAS);
  const normal = bits.add(rounding).shr(EXTRA_BITS).min(HALF_INFINITY);
  // Floats near 0.5 are spaced as subnormal halves are, so the sum does the rounding.
  const subnormal = size.add(0.5).floatBitsToInt().sub(wordOfFloat(0.5));
  const half = size.lt(2 ** -14).select(subnormal, normal);
  return x.isnan().select(HALF_NAN, half.or(signBitOf(x).shr(16)));
}

function floatOfHalf(half: Expr): Expr {
  const size = half.and(0x7fff);
  const rebias = size.lt(HALF_INFINITY).select(half.builder.expr(REBIAS, "int"), 2 * REBIAS);
  const normal = size.shl(EXTRA_BITS).add(rebias).intBitsToFloat();
  const subnormal = size.toFloat().mul(2 ** -24);
  return flipSign(size.lt(SMALLEST_NORMAL_HALF).select(subnormal, normal), half.shr(15).shl(31));
}

export const PACKING = {
  packSnorm2x16: (v) => join(intOfWhole(v.clamp(-1, 1).mul(0x7fff).round())),
  packUnorm2x16: (v) => join(intOfWhole(v.clamp(0, 1).mul(0xffff).round())),
  packHalf2x16: (v) => join(eachComponent(halfOfFloat)(v)),
  unpackSnorm2x16: (word) => split(word.toInt()).toFloat().div(0x7fff).max(-1),
  unpackUnorm2x16: (word) => split(word).toFloat().div(0xffff),
  unpackHalf2x16: (word) => eachComponent(floatOfHalf)(split(word)),
} satisfies Record<string, Formula>;
