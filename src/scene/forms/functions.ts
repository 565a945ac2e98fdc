/** IR functions that forms share. Each is built when first called, and keeps its name in exported shaders. */
import { type Builder, defineFunction } from "../../ir/builder.ts";
import type { Expr, Operand } from "../../ir/expr.ts";
import type { IrFunction } from "../../ir/nodes.ts";
import { FLOAT, type Type, VEC2, VEC3 } from "../../ir/types.ts";

export type Shared = (first: Expr, ...rest: Operand[]) => Expr;

export function shared(
  name: string,
  parameters: Readonly<Record<string, Type>>,
  write: (b: Builder, ...parameters: Expr[]) => Expr,
  result: Type = FLOAT,
): Shared {
  let fn: IrFunction | undefined;
  return (first, ...rest) => {
    fn ??= defineFunction(name, parameters, result, write);
    return first.builder.call(fn, first, ...rest);
  };
}

/** Further than anything, yet safe to square. */
export const FAR = 1e18;

/** In vectors. WebGL refuses a variable of 64 kB or more. */
export const LONGEST_ARRAY = 4000;

export const oneLess = (x: Expr): Expr => x.builder.apply("sub", 1, x);

export const greatest = (vector: Expr): Expr => vector.parts().reduce((a, b) => a.max(b));

export const least = (vector: Expr): Expr => vector.parts().reduce((a, b) => a.min(b));

/** The distance to where several distances at right angles are all negative. */
export const cornerDistance = (beyond: Expr): Expr => beyond.max(0).length().add(greatest(beyond).min(0));

export const boxDistance = shared("boxDistance", { p: VEC3, halfSize: VEC3 }, (_, p, halfSize) =>
  cornerDistance(p.abs().sub(halfSize).named("beyond")),
);

/** Zero inside. */
export const gapToBox = shared("gapToBox", { p: VEC3, low: VEC3, high: VEC3 }, (_, p, low, high) =>
  p.sub(p.clamp(low, high)).length(),
);

/** From the nearest point of the segment between zero and `end`, to `p`. */
export const offsetFromSegment = (p: Expr, end: Expr): Expr =>
  p.sub(end.mul(p.dot(end).div(end.dot(end).max(1e-20)).clamp(0, 1)));

/** Turns a point clockwise, which turns a shape the other way. */
export const turned = shared(
  "turned",
  { p: VEC2, cosine: FLOAT, sine: FLOAT },
  (b, p, cosine, sine) => b.vector(p.x.mul(cosine).add(p.y.mul(sine)), p.y.mul(cosine).sub(p.x.mul(sine))),
  VEC2,
);

/** The two axes that a right-handed turn about `axis` carries one onto the other. */
export const planeAround = (axis: number): number[] => [(axis + 1) % 3, (axis + 2) % 3];

/** `p` with its coordinates around an axis replaced. */
export function withPlane(p: Expr, axis: number, coordinates: Expr): Expr {
  const plane = planeAround(axis);
  return p.builder.vector(...[0, 1, 2].map((i) => (i === axis ? p.at(i) : coordinates.at(plane.indexOf(i)))));
}

/**
 * Carries a field beyond the convex region where it is trusted, keeping its Lipschitz bound. `distance` is its value
 * at the nearest point of the region, and `gap` is the way from there, times that bound.
 */
export const continued = shared("continued", { distance: FLOAT, gap: FLOAT }, (b, distance, gap) =>
  b.vector(distance.max(0), gap).length().add(distance.min(0)),
);
