import type { Expr } from "../../ir/expr.ts";
import { FLOAT } from "../../ir/types.ts";
import { shared } from "./functions.ts";
import type { Sampling } from "./sampling.ts";

/** How two surfaces meet. Each is a minimum that leaves fields alone once they differ by the joint's width. */
export type Joint = "sharp" | "blend" | "chamfer";

const overlapOf = (a: Expr, b: Expr, width: Expr): Expr => width.sub(a.sub(b).abs()).max(0).named("overlap");

const PARAMETERS = { a: FLOAT, b: FLOAT, width: FLOAT };

const smoothMin = shared("smoothMin", PARAMETERS, (builder, a, b, width) => {
  const overlap = overlapOf(a, b, width);
  return a.min(b).sub(overlap.mul(overlap).mul(builder.expr(0.25).div(width)));
});

const chamferMin = shared("chamferMin", PARAMETERS, (_, a, b, width) => a.min(b).min(a.add(b).sub(width).mul(0.5)));

export const JOINTS = {
  sharp: { min: (a: Expr, b: Expr, _width: Expr): Expr => a.min(b), swell: 0, influence: 0 },
  /**
   * In widths: `swell` is how far two shapes can grow, and a fold of any length grows by one width at most.
   * A field that is `influence` above the least can reach the result only through a chain of others, each of which
   * halves it or more.
   */
  blend: { min: smoothMin, swell: 0.25, influence: 2 },
  chamfer: { min: chamferMin, swell: 0.5, influence: 4 },
} as const;

/** The union of two samples. Traits cross over within the joint. */
export function join(sampling: Sampling, joint: Joint, first: Expr, second: Expr, width: Expr): Expr {
  const [a, b] = [sampling.distanceOf(first), sampling.distanceOf(second)];
  return sampling.mix(first, second, JOINTS[joint].min(a, b, width), () =>
    joint === "sharp" ? b.lt(a).toFloat() : width.neg().smoothstep(width, a.sub(b)),
  );
}
