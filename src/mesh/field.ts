import type { IrFunction } from "../ir/nodes.ts";
import type { Bindings, Resource } from "../render/device.ts";

export type Point = readonly [x: number, y: number, z: number];

export interface Bounds {
  readonly min: Point;
  readonly max: Point;
}

/** A solid: the points where a function is zero or less. The function need not be a true distance. */
export interface Field extends Resource {
  /** As messages name it. */
  readonly name: string;
  /** `float(vec3)` */
  readonly distance: IrFunction;
  /** `vec3(vec3)`, in linear RGB. */
  readonly color?: IrFunction;
  /** What the functions read, on the device that is to mesh them. */
  readonly bindings: Bindings;
  /** A box that is known to hold the solid, however loosely. With it, the distance must never overstate. */
  readonly bounds?: Bounds;
  /** For an endless solid, the part that is likely to be wanted. */
  readonly subject?: Bounds;
}

export const pointOf = (component: (axis: number) => number): Point => [component(0), component(1), component(2)];

export const sizeOfBounds = ({ min, max }: Bounds): Point => pointOf((axis) => max[axis] - min[axis]);

export const longestSideOf = (bounds: Bounds): number => Math.max(...sizeOfBounds(bounds));

export const padBounds = ({ min, max }: Bounds, margin: number): Bounds => ({
  min: pointOf((axis) => min[axis] - margin),
  max: pointOf((axis) => max[axis] + margin),
});

/** The box around points that lie `stride` numbers apart. */
export function boundsOfPoints(points: ArrayLike<number>, stride = 3): Bounds {
  const extreme = (axis: number, sign: number): number => {
    let most = Number.NEGATIVE_INFINITY;
    for (let i = axis; i < points.length; i += stride) most = Math.max(most, sign * points[i]);
    return sign * most;
  };
  return { min: pointOf((axis) => extreme(axis, -1)), max: pointOf((axis) => extreme(axis, 1)) };
}
