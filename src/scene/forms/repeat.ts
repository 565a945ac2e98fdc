/**
 * Copies. Looking only at the copy of the cell that a point is in goes wrong at cell borders, so these look at as many
 * neighbours as the shape's bounds call for, and keep the field below the distance to all the others.
 */
import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/scene.ts";
import type { Expr, Operand } from "../../ir/expr.ts";
import { abs, add, div, half, hypot, max, min, mul, neg, sub } from "../formula/arithmetic.ts";
import { apply, type Scalar } from "../formula/formula.ts";
import {
  AXIS_NAMES,
  centreAlong,
  cornersOf,
  type Extent,
  endsAlong,
  grown,
  halfSideAlong,
  hull,
  reachAround,
} from "./extent.ts";
import { createForm, type Form, type Site } from "./form.ts";
import { FAR, gapToBox, planeAround, turned, withPlane } from "./functions.ts";
import { join } from "./joint.ts";

/** More neighbours than this on an axis would stall a frame. */
const MOST_NEIGHBOURS = 64;

const ceil = (value: Scalar): Scalar => neg(apply("floor", neg(value)));

export function requireEnds(owner: string, extent: Extent, axes: readonly number[]): void {
  for (const axis of axes) if (!endsAlong(extent, axis)) fail(messages.endless(owner, AXIS_NAMES[axis]));
}

/** The union of `count` samples. */
function nearestOf({ b, sampling }: Site, count: Operand, sampleOf: (index: Expr) => Expr): Expr {
  const nearest = b.variable("nearest", sampling.of(b.expr(FAR)));
  b.range(0, count, (index) => nearest.set(join(sampling, "sharp", nearest.get(), sampleOf(index.toFloat()), index)));
  return nearest.get();
}

/** The shape and its image in the plane across an axis. */
export function mirror(form: Form, axis: number): Form {
  const { extent } = form;
  const [low, high] = [extent.min[axis], extent.max[axis]];
  const image = { ...extent, min: extent.min.with(axis, neg(high)), max: extent.max.with(axis, neg(low)) };
  // A shape that keeps to one side is always nearer to that side than its image is.
  const side = typeof low === "number" && low >= 0 ? 1 : typeof high === "number" && high <= 0 ? -1 : 0;
  return createForm({
    kind: `mirror ${axis} ${side}`,
    children: [form],
    extent: hull([extent, image]),
    write: (site, p) => {
      const at = (coordinate: Expr): Expr => site.child(site.b.vector(...p.parts().with(axis, coordinate)));
      if (side) return at(side > 0 ? p.at(axis).abs() : p.at(axis).abs().neg());
      return nearestOf(site, 2, (index) => at(p.at(axis).mul(index.mul(2).sub(1))));
    },
  });
}

/** `count` copies along an axis, centred on the original. It may be infinite. */
export function repeatAlong(form: Form, axis: number, spacing: Scalar, count: number): Form {
  requireEnds("repeat", form.extent, [axis]);
  const reach = halfSideAlong(form.extent, axis);
  const wanted = min(max(ceil(add(div(mul(reach, 2), spacing), 1)), 2), count);
  if (typeof wanted === "number" && wanted > MOST_NEIGHBOURS) fail(messages.tooDense(MOST_NEIGHBOURS));
  const neighbours = min(wanted, MOST_NEIGHBOURS);
  const gap = max(sub(half(mul(neighbours, spacing)), reach), half(spacing));
  const last = (count - 1) / 2;
  const extent = grown(
    form.extent,
    [0, 0, 0].map((_, i) => (i === axis ? mul(last, spacing) : 0)),
  );
  const seesAll = neighbours === count;
  const isEndless = count === Infinity;
  return createForm({
    kind: `repeat ${axis} ${seesAll} ${isEndless}`,
    cost: 3 + form.cost,
    numbers: [
      spacing,
      centreAlong(form.extent, axis),
      neighbours,
      last,
      gap,
      div(1, extent.slack),
      ...cornersOf(extent),
    ],
    children: [form],
    extent: { ...extent, lipschitz: max(extent.lipschitz, 1) },
    write: (site, p, [spacing, centre, neighbours, last, gap, tightness, ...corners]) => {
      const { b, sampling } = site;
      const lowest = p.at(axis).sub(centre).div(spacing).sub(neighbours.mul(0.5).sub(1));
      const first = isEndless
        ? lowest.floor()
        : lowest.add(last).floor().clamp(0, last.mul(2).add(1).sub(neighbours)).sub(last);
      const nearest = nearestOf(site, neighbours.toInt(), (index) =>
        site.child(b.vector(...p.parts().with(axis, p.at(axis).sub(first.add(index).mul(spacing))))),
      );
      if (seesAll) return nearest;
      const beyond = gapToBox(p, b.vector(...corners.slice(0, 3)), b.vector(...corners.slice(3)));
      return sampling.mapDistance(nearest, (distance) => distance.min(b.vector(gap, beyond).length().mul(tightness)));
    },
  });
}

/** `count` copies evenly around an axis. */
export function repeatAround(form: Form, axis: number, count: number): Form {
  const plane = planeAround(axis);
  requireEnds("repeatPolar", form.extent, plane);
  const sector = (2 * Math.PI) / count;
  // Seen from the axis, the shape keeps within a disc, and so within `span` of that disc's bearing.
  const [u, v] = plane.map((i) => centreAlong(form.extent, i));
  const [orbit, disc] = [hypot(u, v), hypot(...plane.map((i) => halfSideAlong(form.extent, i)))];
  const span = sub(Math.PI / 2, apply("acos", min(div(disc, max(orbit, 1e-9)), 1)));
  const wanted = max(ceil(add(div(mul(span, 2), sector), 1)), 2);
  const neighbours = apply("select", apply("lt", mul(disc, 1.1), orbit), min(wanted, count), count);
  const clearAngle = min(abs(sub(mul(neighbours, sector / 2), span)), Math.PI / 2);
  const gap = apply("select", apply("lt", neighbours, count), mul(sub(orbit, disc), apply("sin", clearAngle)), 1e9);

  const radius = reachAround(form.extent, plane);
  const across = (corner: readonly Scalar[], side: Scalar): Scalar[] =>
    corner.map((own, i) => (i === axis ? own : side));
  const { min: low, max: high, slack, lipschitz } = form.extent;
  return createForm({
    kind: `repeatPolar ${axis}`,
    cost: 8 + form.cost,
    numbers: [sector, apply("atan2", v, u), neighbours, gap, div(1, slack), radius, low[axis], high[axis]],
    children: [form],
    extent: { min: across(low, neg(radius)), max: across(high, radius), slack, lipschitz: max(lipschitz, 1) },
    write: (site, p, [sector, bearing, neighbours, gap, tightness, radius, low, high]) => {
      const flat = p.swizzle(plane);
      const first = flat.y.atan2(flat.x).sub(bearing).div(sector).sub(neighbours.mul(0.5).sub(1)).floor();
      const nearest = nearestOf(site, neighbours.toInt(), (index) => {
        const angle = first.add(index).mul(sector);
        return site.child(withPlane(p, axis, turned(flat, angle.cos(), angle.sin())));
      });
      const others = site.b.vector(gap, flat.length().sub(radius).max(0), p.at(axis).sub(p.at(axis).clamp(low, high)));
      return site.sampling.mapDistance(nearest, (distance) => distance.min(others.length().mul(tightness)));
    },
  });
}
