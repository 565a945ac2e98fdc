/**
 * The box around a rotated box is up to √3 times as wide, so a shape that is turned again and again would outgrow any
 * picture. Asking its parts how far they reach has no such compounding.
 */
import { moves, type Scalar } from "../formula/formula.ts";
import { AXES, cornersOf } from "./extent.ts";
import type { Form, Matrix } from "./form.ts";

export const isStill = (values: readonly Scalar[]): values is readonly number[] => !values.some(moves);

export const dot = (a: readonly number[], b: readonly number[]): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** A row vector times a matrix. */
export const times = (vector: readonly number[], rows: Matrix<number>): number[] =>
  AXES.map((axis) =>
    dot(
      vector,
      rows.map((row) => row[axis]),
    ),
  );

/** How far a form ever reaches along a unit direction, or from the origin without one. It may say infinity. */
export function supportOf({ spec, children, extent }: Form, direction?: readonly number[]): number {
  const { placement, within } = spec;
  if (placement) {
    const { factor = 1, rows, offset = [0, 0, 0] } = placement;
    const inner = direction && rows ? times(direction, rows) : direction;
    return (direction ? dot(offset, direction) : Math.hypot(...offset)) + factor * supportOf(children[0], inner);
  }
  if (spec.isRotation) return supportOf(children[0]);
  if (spec.isPaint) return supportOf(children[0], direction);
  if (within && !moves(within.margin))
    return within.parts.reduce((most, part) => Math.max(most, supportOf(part, direction)), -Infinity) + within.margin;
  const corners = cornersOf(extent);
  if (!isStill(corners) || !corners.every(Number.isFinite)) return Infinity;
  return direction
    ? dot(
        direction,
        AXES.map((axis) => corners[direction[axis] > 0 ? axis + 3 : axis]),
      )
    : Math.hypot(...AXES.map((axis) => Math.max(-corners[axis], corners[axis + 3])));
}
