/** The colours of the whole-picture views, as IR. */
import type { Builder } from "../ir/builder.ts";
import type { Expr } from "../ir/expr.ts";
import { VEC3 } from "../ir/types.ts";

const rgb = (b: Builder, hex: number): Expr =>
  b.constant(VEC3, (hex >> 16) / 255, ((hex >> 8) & 255) / 255, (hex & 255) / 255);

/** It grows steadily lighter, so it reads the same without its hues. */
const HEAT = [0x0a0c1c, 0x3b1a70, 0x9a2f7c, 0xe85a4f, 0xfbaa4b, 0xfdf6c3];

export function heatColor(share: Expr): Expr {
  const [first, ...rest] = HEAT.map((hex) => rgb(share.builder, hex));
  const along = share.mul(rest.length);
  return rest.reduce((color, stop, i) => color.mix(stop, along.sub(i).clamp(0, 1)), first);
}

const INFINITY_BITS = 0x7f800000;

/** A GPU may assume that there are no NaNs and drop a test for one, so this looks at the bits. */
export function nonFiniteColor(color: Expr): Expr {
  const b = color.builder;
  const bits = color.floatBitsToInt().and(0x7fffffff);
  const grey = color
    .clamp(0, 1)
    .dot(b.constant(VEC3, 0.3, 0.6, 0.1))
    .mul(0.4);
  const unlessNan = bits
    .eq(INFINITY_BITS)
    .any()
    .select(rgb(b, 0x00ffff), b.construct(VEC3, [grey]));
  return bits.gt(INFINITY_BITS).any().select(rgb(b, 0xff00ff), unlessNan);
}

/** Of a slice of the given height. `pixel` is the side of a pixel in the same units. */
export function fieldColor(distance: Expr, height: Expr, pixel: Expr): Expr {
  const b = distance.builder;
  const spacing = height.div(25);
  const away = distance.abs();
  const lineAt = (gap: Expr, width: number): Expr => gap.div(pixel).neg().add(width).clamp(0, 1);
  const fade = away.div(height).mul(-5).exp();
  const outside = rgb(b, 0x0d1526).mix(rgb(b, 0x2f66a8), fade);
  const inside = rgb(b, 0x7a2c1c).mix(rgb(b, 0xf08a45), fade);
  const ring = lineAt(away.div(spacing).add(0.5).fract().sub(0.5).abs().mul(spacing), 1);
  const white = rgb(b, 0xffffff);
  return distance.lt(0).select(inside, outside).mix(white, ring.mul(0.18)).mix(white, lineAt(away, 1.6));
}
