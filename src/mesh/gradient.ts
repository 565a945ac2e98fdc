import type { Expr } from "../ir/expr.ts";
import { VEC3, VEC4 } from "../ir/types.ts";

/**
 * Differences over a tetrahedron: the gradient, and then the mean of the four values. It is a loop so that the field's
 * code appears once.
 */
export function differencesOf(valueAt: (point: Expr) => Expr, point: Expr, step: Expr): Expr {
  const { builder } = point;
  const sum = builder.declare("sum", VEC4);
  builder.range(0, 4, (i) => {
    const corner = builder
      .vector(i, i.shr(1), i.xor(i.shr(1)))
      .and(1)
      .toFloat()
      .mul(-2)
      .add(1);
    sum.set(sum.get().add(builder.vector(corner, step).mul(valueAt(point.add(corner.mul(step))))));
  });
  return sum.get().div(step.mul(4));
}

/** A field that is gentler than this is level. */
export const LEAST_SLOPE = 1e-15;

const TRIES = 8;
/** How far a smooth field may depart from its tangent plane, as a share of its change over the same step. */
const SMOOTH_BEND = 0.015;

/**
 * Differences across a crease give the normal of neither side. The field's bend betrays them, and they are then taken
 * again a little way into the crease's angle, and off its middle. If the field is level there, the other way is tried.
 */
export function oneSidedGradientOf(valueAt: (point: Expr) => Expr, point: Expr, step: Expr): Expr {
  const b = point.builder;
  const centre = b.variable("centre", point);
  const gradient = b.declare("gradient", VEC3);
  const heading = b.declare("heading", VEC3);
  const way = b.variable("way", -1);
  const aside = b.variable("aside", b.vector(0.3, -0.4, 0.65));
  b.range(0, TRIES, (turn) => {
    const differences = differencesOf(valueAt, centre.get(), step);
    const slope = differences.swizzle("xyz").length();
    const bend = differences.w.sub(valueAt(centre.get()));
    const measure = (): void => {
      gradient.set(differences.swizzle("xyz"));
      b.if(bend.abs().gt(slope.mul(step).mul(SMOOTH_BEND)).not(), () => b.break());
      heading.set(gradient.get().mul(bend.sign().div(slope)));
    };
    b.if(slope.le(LEAST_SLOPE), () => way.set(1), measure);
    const [sideways, inwards] = [aside.get(), heading.get().mul(way.get())];
    centre.set(point.add(sideways.add(inwards).mul(step.mul(turn.toFloat().add(4)))));
    aside.set(sideways.swizzle("zxy").mul(b.vector(-1, 1, 1)));
  });
  return gradient.get();
}
