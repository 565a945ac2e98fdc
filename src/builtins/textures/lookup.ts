/** Texture lookups, as section 3.8 of the OpenGL ES 3.0 specification defines them. */
import type { Expr } from "../../ir/expr.ts";
import type { Sample, Sampler } from "../../ir/nodes.ts";
import { VEC4 } from "../../ir/types.ts";
import { type Formula, knownValueOf } from "../formula.ts";
import { CubePoint } from "./cube.ts";
import { filterLevel, lerp } from "./filters.ts";
import { Image, type Level, texelOffset } from "./image.ts";

/** Shaders ask for the base level with a bias such as -100. No texture has levels enough to outweigh this one. */
const LEAST_BIAS = -16;

/** A place in a texture, whatever its dimension. */
interface Site {
  gradientOf(change: Expr): Expr;
  filter(image: Image, level: Level, filter: Sampler["minFilter"]): Expr;
}

function flatSite(point: Expr, offset: Sample["offset"]): Site {
  const movedAt = ({ size }: Level): Expr[] =>
    point.parts().map((x, axis) => (offset?.[axis] ? x.add(x.builder.apply("div", offset[axis], size[axis])) : x));
  return {
    gradientOf: (change) => change,
    filter: (image, level, filter) => filterLevel(image, level, movedAt(level), filter),
  };
}

/** The level of detail at which one pixel covers one texel. */
function detailOf(image: Image, site: Site, changes: readonly Expr[]): Expr {
  const size = image.builder.vector(...image.baseLevel().size);
  const [across, up] = changes.map((change) => site.gradientOf(change).mul(size));
  return across.dot(across).max(up.dot(up)).log2().mul(0.5);
}

function minify(image: Image, site: Site, detail: Expr): Expr {
  const { minFilter, mipFilter } = image.texture.sampler;
  if (mipFilter === "none") return site.filter(image, image.baseLevel(), minFilter);
  const filterAt = (whole: Expr): Expr => site.filter(image, image.level(whole), minFilter);
  const level = detail.clamp(0, image.lastLevel().toFloat());
  if (mipFilter === "nearest") return filterAt(level.sub(0.5).ceil());
  const finer = level.floor();
  const result = image.builder.variable("filtered", filterAt(finer));
  image.builder.if(level.gt(finer), () => result.set(lerp(result.get(), filterAt(finer.add(1)), level.sub(finer))));
  return result.get();
}

function filtered(image: Image, { mode, offset }: Sample, point: Expr, extras: readonly Expr[]): Expr {
  const { builder, texture } = image;
  const { minFilter, magFilter, mipFilter } = texture.sampler;
  const site = texture.dimension === "cube" ? new CubePoint(point) : flatSite(point, offset);
  const magnify = (): Expr => site.filter(image, image.baseLevel(), magFilter);
  const isNeverMinified = mode !== "gradient" && (knownValueOf(extras[0]) ?? 1) <= (mode === "bias" ? LEAST_BIAS : 0);
  if (isNeverMinified || (mipFilter === "none" && minFilter === magFilter)) return magnify();

  let [detail] = extras;
  if (mode === "gradient") detail = detailOf(image, site, extras);
  if (mode === "bias") detail = detail.add(detailOf(image, site, [point.dFdx(), point.dFdy()]));
  if (minFilter === magFilter) return minify(image, site, detail);
  const result = builder.declare("filtered", VEC4);
  builder.if(
    detail.gt(0),
    () => result.set(minify(image, site, detail)),
    () => result.set(magnify()),
  );
  return result.get();
}

/** Outside the image a fetch gives zero, as in WebGL. */
function fetched(image: Image, { offset }: Sample, point: Expr, level: Expr): Expr {
  const position = point.parts().map((x, axis) => (offset?.[axis] ? x.add(offset[axis]) : x));
  const size = image.sizeAt(level);
  const isUpTo = (x: Expr, last: Expr): Expr => x.toUint().le(last.toUint());
  const isInside = position.reduce(
    (holds, x, axis) => holds.and(isUpTo(x, size[axis].sub(1))),
    isUpTo(level, image.lastLevel()),
  );
  return isInside.select(image.texel(image.startOf(level).add(texelOffset(position, size))), 0);
}

export const lookupOf =
  (sample: Sample): Formula =>
  (first, ...rest) => {
    const image = new Image(first.builder, sample.texture);
    if (sample.mode === "size") return first.builder.vector(...image.sizeAt(first));
    return image.colorOf(
      sample.mode === "fetch" ? fetched(image, sample, first, rest[0]) : filtered(image, sample, first, rest),
    );
  };
