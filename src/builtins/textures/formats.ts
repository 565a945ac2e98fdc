import type { Expr } from "../../ir/expr.ts";
import type { Texture } from "../../ir/nodes.ts";
import { VEC4 } from "../../ir/types.ts";
import { intOfWhole, polynomial, subtractFrom } from "../formula.ts";

interface Format {
  /** A texel's four channels, in any linear units. */
  decode(texel: Expr): Expr;
  /** From those units to a colour. It is applied once, after filtering. */
  normalize(channels: Expr): Expr;
  /** The texel nearest to a colour. */
  encode(color: Expr): Expr;
}

/** The curved part of sRGB, in terms of 1 - x so that white is exact. */
const SRGB = [1, -2.27382469, 1.49414361, -0.116134204, -0.192616507, 0.165665343, -0.0763527751];
const SRGB_SLOPE = 12.92;
const SRGB_KNEE = 0.04045;

const BYTE = 1 / 255;

function packBytes(color: Expr): Expr {
  const bytes = intOfWhole(color.clamp(0, 1).mul(255)).parts();
  return bytes.reduce((word, byte, i) => word.or(byte.shl(8 * i)));
}

/** Green and blue stay where they are in the word, which saves shifting them. */
function maskBytes(texel: Expr): Expr {
  const alpha = texel.toUint().shr(24).toInt();
  return texel.builder.vector(texel.and(0xff), texel.and(0xff00), texel.and(0xff0000), alpha).toFloat();
}

const scaleBytes = (bytes: Expr): Expr => bytes.mul(bytes.builder.constant(VEC4, BYTE, BYTE / 256, BYTE / 65536, BYTE));

const mapRgb = (color: Expr, change: (channel: Expr) => Expr): Expr =>
  color.builder.vector(...color.parts().slice(0, 3).map(change), color.w);

const linearOfSrgb = (x: Expr): Expr =>
  x.le(SRGB_KNEE).select(x.mul(1 / SRGB_SLOPE), polynomial(subtractFrom(1, x), SRGB));

function srgbOfLinear(x: Expr): Expr {
  const curved = x
    .pow(1 / 2.4)
    .mul(1.055)
    .sub(0.055);
  return x.le(SRGB_KNEE / SRGB_SLOPE).select(x.mul(SRGB_SLOPE), curved);
}

const unchanged = (x: Expr): Expr => x;

export const FORMATS: Record<Texture["format"], Format> = {
  rgba8: { decode: maskBytes, normalize: scaleBytes, encode: packBytes },
  srgba8: {
    decode: (texel) => mapRgb(scaleBytes(maskBytes(texel)), linearOfSrgb),
    normalize: unchanged,
    encode: (color) => packBytes(mapRgb(color, srgbOfLinear)),
  },
  rgba32f: { decode: unchanged, normalize: unchanged, encode: unchanged },
};
