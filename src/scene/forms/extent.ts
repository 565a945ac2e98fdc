import { abs, add, half, hypot, isEndless, max, min, mul, neg, sub } from "../formula/arithmetic.ts";
import type { Scalar } from "../formula/formula.ts";

export interface Box {
  readonly min: readonly Scalar[];
  readonly max: readonly Scalar[];
}

/**
 * What is known of a field without evaluating it. The shape lies within the box, whose sides may be infinite.
 * A 2D shape's box is flat, since its field is only ever asked about z = 0.
 */
export interface Extent extends Box {
  /** The field changes no faster than this, so field / lipschitz is always a safe step. */
  readonly lipschitz: Scalar;
  /** Outside the box, the field is at least the distance to the box over this. It is 1 or more. */
  readonly slack: Scalar;
}

export const AXES = [0, 1, 2] as const;
export const AXIS_NAMES = ["x", "y", "z"] as const;

export const exactExtent = (min: readonly Scalar[], max: readonly Scalar[]): Extent => ({
  min,
  max,
  lipschitz: 1,
  slack: 1,
});

export const centredExtent = (...halfSides: Scalar[]): Extent => exactExtent(halfSides.map(neg), halfSides);

export const EVERYWHERE: Extent = centredExtent(Infinity, Infinity, Infinity);

export const cornersOf = (box: Box): Scalar[] => [...box.min, ...box.max];

export const boxOf = (corners: readonly Scalar[]): Box => ({ min: corners.slice(0, 3), max: corners.slice(3, 6) });

export const isBounded = (box: Box): boolean => !box.min.some(isEndless) && !box.max.some(isEndless);

export const endsAlong = (box: Box, axis: number): boolean => !isEndless(box.min[axis]) && !isEndless(box.max[axis]);

export const centreAlong = (box: Box, axis: number): Scalar => half(add(box.min[axis], box.max[axis]));

export const halfSideAlong = (box: Box, axis: number): Scalar => half(sub(box.max[axis], box.min[axis]));

/** The furthest that the box gets from zero along an axis. */
export const reachAlong = (box: Box, axis: number): Scalar => max(abs(box.min[axis]), abs(box.max[axis]));

export const reachAround = (box: Box, axes: readonly number[]): Scalar =>
  hypot(...axes.map((axis) => reachAlong(box, axis)));

export const grown = (extent: Extent, margins: readonly Scalar[]): Extent => ({
  ...extent,
  min: extent.min.map((side, axis) => sub(side, margins[axis])),
  max: extent.max.map((side, axis) => add(side, margins[axis])),
});

/** The extent of the field less `amount`, which is zero or more. */
export const swollen = (extent: Extent, amount: Scalar): Extent =>
  amount === 0 ? extent : grown(extent, Array(3).fill(mul(amount, extent.slack)));

const merged = (extents: readonly Extent[], low: typeof min, high: typeof max): Extent => ({
  min: AXES.map((axis) => extents.reduce((side, extent) => low(side, extent.min[axis]), extents[0].min[axis])),
  max: AXES.map((axis) => extents.reduce((side, extent) => high(side, extent.max[axis]), extents[0].max[axis])),
  lipschitz: extents.reduce((most: Scalar, extent) => max(most, extent.lipschitz), 0),
  slack: extents.reduce((most: Scalar, extent) => max(most, extent.slack), 1),
});

/** The extent of the least of the fields. */
export const hull = (extents: readonly Extent[]): Extent => merged(extents, min, max);

/** The extent of the greatest of the fields. */
export function overlap(extents: readonly Extent[]): Extent {
  const limiting = extents.filter((extent) => !cornersOf(extent).every(isEndless));
  if (limiting.length < 2) return limiting[0] ?? EVERYWHERE;
  const extent = merged(limiting, max, min);
  // A point is as far from one of the boxes as from their overlap only along its furthest axis.
  return {
    ...extent,
    max: extent.max.map((side, axis) => max(side, extent.min[axis])),
    slack: mul(extent.slack, Math.sqrt(3)),
  };
}
