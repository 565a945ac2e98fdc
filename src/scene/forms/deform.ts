/** Operators that change a field's values, or bend the space that it lives in. */
import { abs, add, half, hypot, max, mul, neg } from "../formula/arithmetic.ts";
import type { Scalar } from "../formula/formula.ts";
import { type Routine, structureOf } from "../formula/routine.ts";
import type { Steepness } from "../formula/steepness.ts";
import { type Extent, hull, reachAround, swollen } from "./extent.ts";
import { renumbered } from "./fold.ts";
import { createForm, type Form } from "./form.ts";
import { continued, planeAround, turned, withPlane } from "./functions.ts";
import { requireEnds } from "./repeat.ts";

export const round = (form: Form, radius: Scalar): Form =>
  createForm({
    kind: "round",
    numbers: [radius],
    children: [form],
    extent: swollen(form.extent, radius),
    innerBand: (band) => add(band, radius),
    write: ({ sampling, child }, p, [radius]) => sampling.mapDistance(child(p), (distance) => distance.sub(radius)),
  });

/** A wall that reaches `reach` to either side of the surface. */
export const shell = (form: Form, reach: Scalar): Form =>
  createForm({
    kind: "shell",
    numbers: [reach],
    children: [form],
    extent: swollen(form.extent, reach),
    innerBand: (band) => add(band, reach),
    write: ({ sampling, child }, p, [reach]) => sampling.mapDistance(child(p), (distance) => distance.abs().sub(reach)),
  });

/** Moves the surface outward by a function of position, which is held to its stated size. */
export const displace = (form: Form, height: Routine, { size, slope }: Steepness): Form =>
  createForm({
    kind: `displace ${structureOf(height)}`,
    cost: 8,
    numbers: [size, ...height.captured],
    children: [form],
    extent: { ...swollen(form.extent, size), lipschitz: add(form.extent.lipschitz, slope) },
    innerBand: (band) => add(band, size),
    write: ({ sampling, child, run }, p, [size, ...captured]) =>
      sampling.mapDistance(child(p), (distance) =>
        distance.sub(run(height, [...p.parts(), ...captured])[0].clamp(size.neg(), size)),
      ),
  });

/** `share` is from 0 to 1. */
export const morph = (from: Form, to: Form, share: Scalar): Form =>
  createForm({
    kind: "morph",
    numbers: [share],
    children: [from, to],
    extent: hull([from.extent, to.extent]),
    // Deep inside one shape, the other counts however far away it is.
    innerBand: () => Infinity,
    write: ({ sampling, child }, p, [share]) => {
      const [a, b] = [child(p, 0), renumbered(sampling, child(p, 1), from.leaves)];
      return sampling.mix(a, b, sampling.distanceOf(a).mix(sampling.distanceOf(b), share), () => share);
    },
  });

/**
 * Turns space about `axis` by `rate` times the coordinate along `driver`: a twist if they are the same axis, and a bend
 * if not. The shear grows without limit away from the axis, so it is applied only within the shape's own cylinder.
 */
export function wind(owner: string, form: Form, axis: number, driver: number, rate: Scalar): Form {
  const plane = planeAround(axis);
  requireEnds(owner, form.extent, plane);
  const radius = max(reachAround(form.extent, plane), 1e-9);
  const shear = mul(abs(rate), radius);
  // The greatest singular value of a shear across the driver, or of one that may lie along it.
  const stretch = axis === driver ? half(add(shear, hypot(shear, 2))) : add(shear, 1);
  const lipschitz = mul(max(form.extent.lipschitz, 1), stretch);
  const across = (corner: Extent["min"], side: Scalar): Scalar[] => corner.map((own, i) => (i === axis ? own : side));
  return createForm({
    kind: `wind ${axis} ${driver}`,
    cost: 6,
    numbers: [rate, radius, lipschitz],
    children: [form],
    extent: {
      ...form.extent,
      min: across(form.extent.min, neg(radius)),
      max: across(form.extent.max, radius),
      lipschitz,
    },
    write: ({ sampling, child }, p, [rate, radius, lipschitz]) => {
      const reach = p.swizzle(plane).length().max(radius);
      const flat = p.swizzle(plane).mul(radius.div(reach));
      const angle = (axis === driver ? p.at(axis) : flat.at(plane.indexOf(driver))).mul(rate);
      const sample = child(withPlane(p, axis, turned(flat, angle.cos(), angle.sin())));
      return sampling.mapDistance(sample, (distance) => continued(distance, reach.sub(radius).mul(lipschitz)));
    },
  });
}
