import type { Expr } from "../ir/expr.ts";
import { type Formula, subtractFrom, sumOfProducts } from "./formula.ts";

function refract(incident: Expr, normal: Expr, ratio: Expr): Expr {
  const cosine = normal.dot(incident);
  const sineSquared = subtractFrom(1, cosine.mul(cosine));
  const exitSquared = subtractFrom(1, ratio.mul(ratio).mul(sineSquared));
  const refracted = incident.mul(ratio).sub(normal.mul(ratio.mul(cosine).add(exitSquared.sqrt())));
  return exitSquared.lt(0).select(0, refracted);
}

/** Operations on whole vectors. */
export const VECTORS = {
  any: (v) => v.parts().reduce((some, part) => some.or(part)),
  all: (v) => v.parts().reduce((every, part) => every.and(part)),
  dot: (a, b) => sumOfProducts(a.parts(), b.parts()),
  length: (v) => (v.type.kind === "scalar" ? v.abs() : v.dot(v).sqrt()),
  distance: (a, b) => a.sub(b).length(),
  normalize: (v) => (v.type.kind === "scalar" ? v.sign() : v.mul(v.dot(v).inversesqrt())),
  cross: (a, b) =>
    a
      .swizzle("yzx")
      .mul(b.swizzle("zxy"))
      .sub(a.swizzle("zxy").mul(b.swizzle("yzx"))),
  faceforward: (normal, incident, reference) => reference.dot(incident).lt(0).select(normal, normal.neg()),
  reflect: (incident, normal) => incident.sub(normal.mul(normal.dot(incident).mul(2))),
  refract,
} satisfies Record<string, Formula>;
