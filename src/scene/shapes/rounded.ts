/** Solids with curved sides. They are centred on the origin with y as their axis, and their distances are exact. */
import type { Expr } from "../../ir/expr.ts";
import { FLOAT, VEC3 } from "../../ir/types.ts";
import { noSurplus, positive, size } from "../arguments.ts";
import { AXES, centredExtent, exactExtent } from "../forms/extent.ts";
import { primitive } from "../forms/form.ts";
import { cornerDistance, greatest, least, offsetFromSegment, shared } from "../forms/functions.ts";
import { add, half, max, min, neg, sub } from "../formula/arithmetic.ts";
import type { Scalar } from "../formula/formula.ts";
import { type Vec3, vector } from "../formula/vector.ts";
import { Shape } from "../shape.ts";

export function sphere(radius: Scalar): Shape;
export function sphere(radius: Scalar, ...surplus: unknown[]): Shape {
  noSurplus("sphere(radius).translate([x, y, z])", surplus);
  const r = size("The radius of sphere", radius);
  return new Shape(primitive("sphere", [r], centredExtent(r, r, r), (p, [r]) => p.length().sub(r)));
}

const torusDistance = shared("torusDistance", { p: VEC3, radius: FLOAT, tube: FLOAT }, (b, p, radius, tube) =>
  b.vector(p.swizzle("xz").length().sub(radius), p.y).length().sub(tube),
);

/** Lies flat. `radius` reaches the middle of the tube. */
export function torus(radius: Scalar, tubeRadius: Scalar): Shape {
  const [r, tube] = [size("The radius of torus", radius), size("The tube radius of torus", tubeRadius)];
  const extent = centredExtent(add(r, tube), tube, add(r, tube));
  return new Shape(primitive("torus", [r, tube], extent, (p, numbers) => torusDistance(p, ...numbers)));
}

/** A link of a chain, upright in the xy plane. `length` is that of its straight sides. */
export function link(radius: Scalar, tubeRadius: Scalar, length: Scalar): Shape {
  const [r, tube] = [size("The radius of link", radius), size("The tube radius of link", tubeRadius)];
  const reach = half(size("The length of link", length));
  const extent = centredExtent(add(r, tube), add(add(r, tube), reach), tube);
  return new Shape(
    primitive("link", [r, tube, reach], extent, (p, [r, tube, reach], b) =>
      torusDistance(b.vector(p.x, p.z, p.y.abs().sub(reach).max(0)), r, tube),
    ),
  );
}

const capsuleDistance = shared("capsuleDistance", { p: VEC3, end: VEC3, radius: FLOAT }, (_, p, end, radius) =>
  offsetFromSegment(p, end).length().sub(radius),
);

/** Upright, with `length` between the centres of its ends; or between two points. */
export function capsule(radius: Scalar, length: Scalar): Shape;
export function capsule(radius: Scalar, from: Vec3, to: Vec3): Shape;
export function capsule(radius: Scalar, first: Scalar | Vec3, second?: Vec3): Shape {
  const r = size("The radius of capsule", radius);
  const reach = second === undefined && !Array.isArray(first) ? half(size("The length of capsule", first)) : undefined;
  const from = reach === undefined ? vector("The start of capsule", first) : [0, neg(reach), 0];
  const to = reach === undefined ? vector("The end of capsule", second) : [0, reach, 0];
  const extent = exactExtent(
    AXES.map((axis) => sub(min(from[axis], to[axis]), r)),
    AXES.map((axis) => add(max(from[axis], to[axis]), r)),
  );
  return new Shape(
    primitive("capsule", [r, ...from, ...AXES.map((axis) => sub(to[axis], from[axis]))], extent, (p, [r, ...line], b) =>
      capsuleDistance(p.sub(b.vector(...line.slice(0, 3))), b.vector(...line.slice(3)), r),
    ),
  );
}

const cylinderDistance = shared("cylinderDistance", { p: VEC3, radius: FLOAT, reach: FLOAT }, (b, p, radius, reach) =>
  cornerDistance(b.vector(p.swizzle("xz").length().sub(radius), p.y.abs().sub(reach)).named("beyond")),
);

export function cylinder(radius: Scalar, height: Scalar): Shape;
export function cylinder(radius: Scalar, height: Scalar, ...surplus: unknown[]): Shape {
  noSurplus("cylinder(radius, height)", surplus);
  const [r, reach] = [size("The radius of cylinder", radius), half(size("The height of cylinder", height))];
  return new Shape(
    primitive("cylinder", [r, reach], centredExtent(r, reach, r), (p, all) => cylinderDistance(p, ...all)),
  );
}

const CONE = { p: VEC3, bottom: FLOAT, top: FLOAT, reach: FLOAT };

const coneDistance = shared("coneDistance", CONE, (b, p, bottom, top, reach) => {
  const across = p.swizzle("xz").length().named("across");
  const toCap = (radius: Expr, y: Expr): Expr => b.vector(across.sub(radius).max(0), y).length();
  const fromRim = b.vector(across.sub(bottom), p.y.add(reach)).named("fromRim");
  const side = b.vector(top.sub(bottom), reach.mul(2)).named("side");
  const distance = offsetFromSegment(fromRim, side)
    .length()
    .min(toCap(bottom, fromRim.y))
    .min(toCap(top, p.y.sub(reach)));
  const isInside = p.y
    .abs()
    .lt(reach)
    .and(fromRim.x.mul(side.y).lt(fromRim.y.mul(side.x)));
  return isInside.select(distance.neg(), distance);
});

/** Comes to a point, unless it has a `topRadius`. */
export function cone(radius: Scalar, height: Scalar, topRadius: Scalar = 0): Shape {
  const [bottom, top] = [size("The radius of cone", radius), size("The top radius of cone", topRadius)];
  const reach = half(size("The height of cone", height));
  const extent = centredExtent(max(bottom, top), reach, max(bottom, top));
  return new Shape(primitive("cone", [bottom, top, reach], extent, (p, numbers) => coneDistance(p, ...numbers)));
}

/** The nearest of the spheres along the axis is the one whose normal to the side passes through the point. */
const roundConeDistance = shared("roundConeDistance", CONE, (b, p, bottom, top, reach) => {
  const [across, height] = [p.swizzle("xz").length().named("across"), p.y.add(reach).named("height")];
  const taper = bottom.sub(top).div(reach.mul(2)).named("taper");
  const cosine = b.expr(1).sub(taper.mul(taper)).named("cosineSquared");
  const tangent = height.sub(across.mul(taper.div(cosine.max(1e-12).sqrt())));
  const along = cosine.gt(0).select(tangent, taper.mul(reach).mul(-2)).clamp(0, reach.mul(2)).named("along");
  return b
    .vector(across, height.sub(along))
    .length()
    .sub(bottom.sub(taper.mul(along)));
});

/** Two spheres, `height` apart, and the cone that touches both. */
export function roundCone(radius: Scalar, height: Scalar, topRadius: Scalar): Shape {
  const [bottom, top] = [size("The radius of roundCone", radius), size("The top radius of roundCone", topRadius)];
  const reach = half(positive("The height of roundCone", height));
  const widest = max(bottom, top);
  const low = min(sub(neg(reach), bottom), sub(reach, top));
  const extent = exactExtent(
    [neg(widest), low, neg(widest)],
    [widest, max(add(reach, top), sub(bottom, reach)), widest],
  );
  return new Shape(primitive("roundCone", [bottom, top, reach], extent, (p, all) => roundConeDistance(p, ...all)));
}

const NEWTON_STEPS = 6;

/**
 * The nearest point's normal is p / (radii² + t), for the t that puts that point on the surface. Newton's method climbs
 * to t from below. The distance to the tangent plane with that normal is never too large, and its error is of second order.
 */
const ellipsoidDistance = shared("ellipsoidDistance", { p: VEC3, radii: VEC3 }, (b, p, radii) => {
  const thinnest = least(radii);
  const q = p.abs().max(thinnest.mul(1e-4)).named("q");
  // Counting t from the thinnest radius squared keeps it clear of cancellation.
  const excess = radii.sub(thinnest).mul(radii.add(thinnest)).named("excess");
  const t = b.variable("t", greatest(radii.mul(q).sub(excess)));
  b.range(0, NEWTON_STEPS, () => {
    const inverse = b.expr(1).div(excess.add(t.get())).named("inverse");
    const unit = radii.mul(q).mul(inverse).named("unit");
    const squared = unit.dot(unit);
    t.set(t.get().add(squared.sqrt().sub(1).mul(squared).div(unit.mul(inverse).dot(unit)).max(0)));
  });
  const normal = q.div(excess.add(t.get())).normalize().named("normal");
  return p.abs().dot(normal).sub(radii.mul(normal).length());
});

export function ellipsoid(radii: Vec3): Shape {
  const reach = vector("The radii of ellipsoid", radii).map((radius) => positive("The radii of ellipsoid", radius));
  return new Shape(
    primitive(
      "ellipsoid",
      reach,
      centredExtent(...reach),
      (p, all, b) => ellipsoidDistance(p, b.vector(...all)),
      2 * NEWTON_STEPS,
    ),
  );
}
