import type { Builder } from "../../ir/builder.ts";
import type { Expr } from "../../ir/expr.ts";
import { VEC3 } from "../../ir/types.ts";

export const VIEWS = ["color", "normal", "depth", "steps"] as const;
export type View = (typeof VIEWS)[number];

/** Black through red and yellow to white, at this many steps. */
const HOTTEST = 96;

export function diagram(b: Builder, view: Exclude<View, "color">, hit: Expr, far: Expr): Expr {
  switch (view) {
    case "normal":
      return hit.member("found").select(hit.member("normal").mul(0.5).add(0.5), b.constant(VEC3, 0));
    case "depth":
      return b.construct(VEC3, [hit.member("distance").div(far)]);
    case "steps":
      return hit
        .member("steps")
        .toFloat()
        .mul(3 / HOTTEST)
        .sub(b.constant(VEC3, 0, 1, 2))
        .clamp(0, 1);
  }
}
