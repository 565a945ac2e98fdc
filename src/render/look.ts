/** How an image pass's colours become a picture. It is all IR around the pass's entry, so every device agrees. */
import { type Builder, defineFunction } from "../ir/builder.ts";
import { zeroOf } from "../ir/constants.ts";
import type { Expr } from "../ir/expr.ts";
import type { EntryPoint, Texture, Variable } from "../ir/nodes.ts";
import { NEAREST } from "../ir/samplers.ts";
import { arrayOf, FLOAT, VEC2, VEC4 } from "../ir/types.ts";
import { reachOf } from "../ir/walk.ts";
import { withoutDiscard } from "./discard.ts";

export interface Look {
  /** For each pixel. */
  readonly samples: number;
  /** Keeps the alpha that the shader wrote, unmultiplied. Otherwise the picture is opaque. */
  readonly transparent: boolean;
  /** 8 gives bytes, 16 floats from 0 to 1, and 32 floats just as the shader wrote them. */
  readonly depth: 8 | 16 | 32;
}

export const formatOf = ({ depth }: Look): Texture["format"] => (depth === 8 ? "rgba8" : "rgba32f");

/** The mean of the moments of a blurred frame so far, with colours multiplied by alpha. */
export const EXPOSURE: Texture = {
  name: "marchlightExposure",
  dimension: "2d",
  format: "rgba32f",
  sampler: NEAREST,
};

/** The share of the new mean that the moment being drawn has: 1, then 1/2, then 1/3. */
export const MOMENT_WEIGHT: Variable = { name: "marchlightMomentWeight", type: FLOAT, space: "uniform" };

/** The row of the frame at which a target of floats starts. */
export const STRIP_BOTTOM: Variable = { name: "marchlightStripBottom", type: FLOAT, space: "uniform" };

/** Offsets from a pixel's centre that share no row and no column. Four make the usual rotated grid. */
function samplePattern(count: number): number[][] {
  const side = Math.round(Math.sqrt(count));
  const columns = Array.from({ length: count }, (_, i) => i).sort((a, b) => (a % side) - (b % side) || b - a);
  return columns.map((column, row) => [(column + 0.5) / count - 0.5, (row + 0.5) / count - 0.5]);
}

/** NaN fails the comparison, and so becomes 0 on every device. */
const saturate = (color: Expr): Expr => color.gt(0).select(color.min(1), color.builder.constant(VEC4, 0));

const limited = (color: Expr, { depth }: Look): Expr => (depth === 32 ? color : saturate(color));

export const opaque = (color: Expr): Expr => color.builder.vector(color.swizzle("xyz"), 1);

/** The mean of a pixel's samples. Colours are weighted by alpha, so that clear samples tint nothing. */
function meanColor(b: Builder, entry: EntryPoint, fragCoord: Expr, look: Look): Expr {
  const shade = withoutDiscard(entry.main);
  const sampleAt = (position: Expr): Expr => {
    const color = limited(b.call(shade, position), look);
    return look.transparent ? b.vector(color.swizzle("xyz").mul(color.w), color.w) : color;
  };
  if (look.samples === 1) return sampleAt(fragCoord);

  const offsets = samplePattern(look.samples).map((offset) => b.constant(VEC2, ...offset));
  const pattern = b.construct(arrayOf(VEC2, look.samples), offsets);
  const sum = b.declare("sum", VEC4);
  const addSample = (index: Expr): void => {
    for (const global of reachOf(shade).globals) b.ref(global).set(zeroOf(global.type));
    sum.set(sampleAt(fragCoord.add(pattern.at(index))).add(sum.get()));
  };
  b.range(0, look.samples, addSample, "i", true);
  return sum.get().div(look.samples);
}

function develop(mean: Expr, { transparent }: Look): Expr {
  if (!transparent) return opaque(mean);
  return mean.builder.vector(mean.swizzle("xyz").div(mean.w.gt(0).select(mean.w, 1)), mean.w);
}

export const pixelEntry = (name: string, write: (b: Builder, fragCoord: Expr) => Expr): EntryPoint => ({
  kind: "pixel",
  main: defineFunction(name, { fragCoord: VEC2 }, VEC4, write),
});

const exposureAt = (b: Builder, fragCoord: Expr): Expr => b.sample(EXPOSURE, "fetch", [fragCoord.toInt(), 0]);

/** Draws a finished picture of one moment. */
export function pictureEntry(entry: EntryPoint, look: Look): EntryPoint {
  return pixelEntry("picture", (b, inTarget) => {
    const fragCoord = look.depth === 8 ? inTarget : inTarget.add(b.vector(0, b.ref(STRIP_BOTTOM).get()));
    if (look.samples > 1) return develop(meanColor(b, entry, fragCoord, look), look);
    const color = b.call(withoutDiscard(entry.main), fragCoord);
    // An 8-bit target clamps by itself.
    const stored = look.depth === 16 ? saturate(color) : color;
    return look.transparent ? stored : opaque(stored);
  });
}

/** Adds one more moment to the exposure. */
export function exposeEntry(entry: EntryPoint, look: Look): EntryPoint {
  return pixelEntry("expose", (b, fragCoord) => {
    const color = meanColor(b, entry, fragCoord, look);
    const weight = b.ref(MOMENT_WEIGHT).get();
    // Selected, since even a weight of 1 would let an infinity of the last frame through as NaN.
    return weight.lt(1).select(exposureAt(b, fragCoord).mix(color, weight), color);
  });
}

/** Draws a finished picture of the exposure. */
export function developEntry(look: Look): EntryPoint {
  return pixelEntry("develop", (b, fragCoord) => develop(exposureAt(b, fragCoord), look));
}
