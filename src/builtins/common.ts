import type { Expr } from "../ir/expr.ts";
import { type Formula, kindOf, reciprocal, subtractFrom } from "./formula.ts";

function smoothstep(from: Expr, to: Expr, x: Expr): Expr {
  // The edges are nearly always constant or uniform, and then the division leaves the inner loop.
  const slope = reciprocal(to.sub(from));
  const t = x.sub(from).mul(slope).clamp(0, 1);
  return t.mul(t).mul(subtractFrom(3, t.mul(2)));
}

/** GLSL's common functions, on scalars. */
export const COMMON = {
  sign: (x) => (kindOf(x) === "int" ? x.clamp(-1, 1) : x.gt(0).select(1, x.lt(0).select(-1, 0))),
  // The limits come first, so that a NaN becomes the lower one.
  clamp: (x, low, high) => high.min(low.max(x)),
  fract: (x) => x.sub(x.floor()),
  mod: (x, y) => x.sub(y.mul(x.div(y).floor())),
  // Exact at both ends, which x + (y - x) t is not: shaders do mix a distance with 1e10.
  mix: (x, y, t) => x.sub(x.mul(t)).add(y.mul(t)),
  step: (edge, x) => x.lt(edge).select(0, 1),
  smoothstep,
  isnan: (x) => x.ne(x),
  isinf: (x) => x.abs().eq(Infinity),
  fwidth: (x) => x.dFdx().abs().add(x.dFdy().abs()),
} satisfies Record<string, Formula>;
