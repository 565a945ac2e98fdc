/** 2D shapes. All their distances are exact. */
import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/scene.ts";
import type { Builder } from "../../ir/builder.ts";
import { isConstant } from "../../ir/constants.ts";
import type { Expr } from "../../ir/expr.ts";
import { arrayOf, FLOAT, VEC2 } from "../../ir/types.ts";
import { options, size, whole } from "../arguments.ts";
import { centredExtent, exactExtent } from "../forms/extent.ts";
import { primitive } from "../forms/form.ts";
import { cornerDistance, LONGEST_ARRAY, offsetFromSegment, shared, turned } from "../forms/functions.ts";
import { half, max, min, mul, sub } from "../formula/arithmetic.ts";
import type { Scalar } from "../formula/formula.ts";
import { spread, type Vec2, vector } from "../formula/vector.ts";
import { Shape2D } from "../shape.ts";

export function circle(radius: Scalar): Shape2D {
  const r = size("The radius of circle", radius);
  return new Shape2D(primitive("circle", [r], centredExtent(r, r, 0), (p, [r]) => p.swizzle("xy").length().sub(r)));
}

/** Takes full side lengths. Rounding keeps them. */
export function rectangle(sides: Scalar | Vec2, how: { readonly radius?: Scalar } = {}): Shape2D {
  const reach = spread("The sides of rectangle", sides, 2).map((side) => half(size("The sides of rectangle", side)));
  const radius = reach.reduce(min, size("The radius of rectangle", options("rectangle", how, ["radius"]).radius ?? 0));
  const numbers = [radius, ...reach.map((side) => sub(side, radius))];
  return new Shape2D(
    primitive("rectangle", numbers, centredExtent(...reach, 0), (p, [radius, x, y], b) =>
      cornerDistance(p.swizzle("xy").abs().sub(b.vector(x, y))).sub(radius),
    ),
  );
}

/** Folds the plane into half of one point of the star, where one edge runs from the tip to the notch. */
const starDistance = shared(
  "starDistance",
  { p: VEC2, sector: FLOAT, tip: FLOAT, notch: VEC2 },
  (b, p, sector, tip, notch) => {
    const bearing = p.x.atan2(p.y).div(sector).round().mul(sector);
    const local = turned(p.swizzle("yx"), bearing.cos(), bearing.sin());
    const fromTip = b.vector(local.x.sub(tip), local.y.abs()).named("fromTip");
    const edge = b.vector(notch.x.sub(tip), notch.y).named("edge");
    const distance = offsetFromSegment(fromTip, edge).length();
    return fromTip.x.mul(edge.y).lt(fromTip.y.mul(edge.x)).select(distance.neg(), distance);
  },
);

function starOf(points: number, outer: Scalar, inner: Scalar): Shape2D {
  const angle = Math.PI / points;
  const numbers = [2 * angle, outer, mul(inner, Math.cos(angle)), mul(inner, Math.sin(angle))];
  const reach = max(outer, inner);
  return new Shape2D(
    primitive(
      "star",
      numbers,
      centredExtent(reach, reach, 0),
      (p, [sector, tip, x, y], b) => starDistance(p.swizzle("xy"), sector, tip, b.vector(x, y)),
      7,
    ),
  );
}

/** One point is up. */
export const star = (points: number, outerRadius: Scalar, innerRadius: Scalar): Shape2D =>
  starOf(
    whole("The points of star", points, 2, 1000),
    size("The outer radius of star", outerRadius),
    size("The inner radius of star", innerRadius),
  );

/** One corner is up, at `radius` from the centre. */
export function regularPolygon(sides: number, radius: Scalar): Shape2D {
  const [count, r] = [whole("The number of sides", sides, 3, 1000), size("The radius of the corners", radius)];
  return starOf(count, r, mul(r, Math.cos(Math.PI / count)));
}

/** Takes in one edge. The state is the least squared distance so far, and a sign that flips at each crossing. */
const withEdge = shared(
  "withEdge",
  { state: VEC2, p: VEC2, from: VEC2, to: VEC2 },
  (b, state, p, from, to) => {
    const [offset, edge] = [p.sub(from).named("offset"), to.sub(from).named("edge")];
    const gap = offsetFromSegment(offset, edge).named("gap");
    const isLeft = edge.x.mul(offset.y).gt(edge.y.mul(offset.x));
    const endsAbove = to.y.gt(p.y);
    const crosses = from.y.gt(p.y).ne(endsAbove).and(isLeft.eq(endsAbove));
    return b.vector(state.x.min(gap.dot(gap)), crosses.select(state.y.neg(), state.y));
  },
  VEC2,
);

/** An outline with more corners than this is a loop over a table, if it is the same wherever its code runs. */
const MOST_CORNERS_AS_CODE = 32;

function polygonDistance(p: Expr, numbers: Expr[], b: Builder): Expr {
  const flat = p.swizzle("xy").named("flat");
  const corners = Array.from({ length: numbers.length / 2 }, (_, i) => b.vector(numbers[2 * i], numbers[2 * i + 1]));
  const state = b.variable("state", b.constant(VEC2, 1e30, 1));
  const from = b.variable("from", corners[corners.length - 1]);
  const drawTo = (corner: Expr): void => {
    state.set(withEdge(state.get(), flat, from.get(), corner));
    from.set(corner);
  };
  if (corners.length <= MOST_CORNERS_AS_CODE || !corners.every(({ value }) => isConstant(value)))
    corners.forEach(drawTo);
  else {
    for (let first = 0; first < corners.length; first += LONGEST_ARRAY) {
      const page = corners.slice(first, first + LONGEST_ARRAY);
      b.range(0, page.length, (i) => drawTo(b.construct(arrayOf(VEC2, page.length), page).at(i)));
    }
  }
  return state.get().x.sqrt().mul(state.get().y);
}

/** Any outline, in either direction. Where it crosses itself, inside and outside alternate. */
export function polygon(points: readonly Vec2[]): Shape2D {
  if (!Array.isArray(points) || points.length < 3) fail(messages.notPoints("The argument of polygon", points));
  const corners = Array.from(points, (point, i) => vector(`Point ${i + 1} of polygon`, point, 2));
  const sideOf = (choose: typeof min): Scalar[] => [...[0, 1].map((i) => corners.map((at) => at[i]).reduce(choose)), 0];
  return new Shape2D(
    primitive(
      `polygon ${corners.length}`,
      corners.flat(),
      exactExtent(sideOf(min), sideOf(max)),
      polygonDistance,
      2 * corners.length,
    ),
  );
}
