import type { Expr } from "../../ir/expr.ts";
import type { Sampler } from "../../ir/nodes.ts";
import { VEC4 } from "../../ir/types.ts";
import { intOfWhole } from "../formula.ts";
import { type Image, type Level, texelOffset } from "./image.ts";

/** The two texels on either side of a coordinate along one axis, and the weight of the second. */
interface Neighbours {
  readonly low: Expr;
  readonly high: Expr;
  readonly weight: Expr;
}

/** GPUs keep eight bits of a weight, so within this distance of a texel's centre they give exactly that texel. */
const CENTRE_RADIUS = 1 / 512;

const WRAPS: Record<Sampler["wrap"], (x: Expr) => Expr> = {
  clamp: (x) => x,
  repeat: (x) => x.fract(),
  mirror: (x) => x.sub(x.mul(0.5).round().mul(2)).abs(),
};

export const lerp = (from: Expr, to: Expr, weight: Expr): Expr => from.add(to.sub(from).mul(weight));

export const nearestAlong = (x: Expr, length: Expr): Expr => intOfWhole(x.mul(length).floor().clamp(0, length.sub(1)));

/** The neighbours of a position in texels from the first centre. They may lie outside the image. */
export function neighboursOf(position: Expr): Neighbours {
  const whole = position.floor();
  const low = intOfWhole(whole);
  return { low, high: low.add(1), weight: position.sub(whole) };
}

function neighboursAlong(x: Expr, length: Expr, wrap: Sampler["wrap"]): Neighbours {
  const position = x.mul(length).sub(0.5);
  const last = intOfWhole(length.sub(1));
  if (wrap !== "repeat") {
    const { low, high, weight } = neighboursOf(position.clamp(0, length.sub(1)));
    return { low, high: high.min(last), weight };
  }
  // Only -1 and `length` can be outside, and as unsigned numbers both are too large.
  const { low, high, weight } = neighboursOf(position.max(-0.5));
  return { low: low.toUint().min(last.toUint()).toInt(), high: low.eq(last).select(0, high), weight };
}

/** Blends along the last axis between two interpolations along the others. */
function interpolate(image: Image, start: Expr, axes: readonly Neighbours[], size: readonly Expr[]): Expr {
  if (axes.length === 0) return image.texel(start);
  const axis = axes.length - 1;
  const { low, high, weight } = axes[axis];
  if (axis === 0 && image.texture.format !== "rgba32f") {
    const [left, right] = image.texelPair(start, low, high);
    return lerp(left, right, weight);
  }
  const inner = size.slice(0, axis);
  const offsetOf = (along: Expr): Expr => (axis > 0 ? along.mul(inner.reduce((a, b) => a.mul(b))) : along);
  const [from, to] = [low, high].map((along) =>
    interpolate(image, start.add(offsetOf(along)), axes.slice(0, -1), size),
  );
  return lerp(from, to, weight);
}

function linear(image: Image, start: Expr, axes: readonly Neighbours[], size: readonly Expr[]): Expr {
  if (image.texture.format !== "rgba32f") return interpolate(image, start, axes, size);
  // Passes mostly read each other at texel centres. One load serves there, and state does not bleed from frame to frame.
  const { builder } = image;
  const result = builder.declare("filtered", VEC4);
  const nearness = axes.map(({ weight }) => weight.sub(0.5).abs()).reduce((a, b) => a.min(b));
  const nearest = (): Expr[] => axes.map(({ low, high, weight }) => weight.lt(0.5).select(low, high));
  builder.if(
    nearness.gt(0.5 - CENTRE_RADIUS),
    () => result.set(image.texel(start.add(texelOffset(nearest(), size)))),
    () => result.set(interpolate(image, start, axes, size)),
  );
  return result.get();
}

/** Filters one level of a 2D or 3D image, in the format's own units. */
export function filterLevel(image: Image, level: Level, point: readonly Expr[], filter: Sampler["minFilter"]): Expr {
  const { wrap } = image.texture.sampler;
  const wrapped = point.map(WRAPS[wrap]);
  const size = level.size.map(intOfWhole);
  if (filter === "linear") {
    const axes = wrapped.map((x, axis) => neighboursAlong(x, level.size[axis], wrap));
    return linear(image, level.start, axes, size);
  }
  const position = wrapped.map((x, axis) => nearestAlong(x, level.size[axis]));
  return image.texel(level.start.add(texelOffset(position, size)));
}
