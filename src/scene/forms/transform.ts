/** Operators that move space without tearing or folding it. */
import { matrixOf } from "../../ir/types.ts";
import { add, div, max, min, mul, neg, sub } from "../formula/arithmetic.ts";
import { apply, moves, type Scalar } from "../formula/formula.ts";
import * as tuning from "../tuning.ts";
import { AXES, type Box, type Extent, endsAlong, grown } from "./extent.ts";
import { createForm, type Form, type FormSpec, type Matrix } from "./form.ts";
import { planeAround, turned, withPlane } from "./functions.ts";
import { isStill, supportOf } from "./support.ts";

const dot = (a: readonly Scalar[], b: readonly Scalar[]): Scalar => a.map((part, i) => mul(part, b[i])).reduce(add);

export function translate(form: Form, offset: readonly Scalar[]): Form {
  const { extent } = form;
  const { plane } = form.spec;
  const moved = (corner: readonly Scalar[]): Scalar[] => corner.map((side, axis) => add(side, offset[axis]));
  return createForm({
    kind: "translate",
    numbers: offset,
    children: [form],
    extent: { ...extent, min: moved(extent.min), max: moved(extent.max) },
    placement: isStill(offset) ? { offset } : undefined,
    plane: plane?.with(3, add(plane[3], dot(offset, plane))),
    write: ({ b, child }, p, numbers) => child(p.sub(b.vector(...numbers))),
  });
}

/** The box around a rotated box. `rows` are those of the rotation. */
function rotatedExtent(extent: Extent, rows: Matrix): Extent {
  const sideOf = (row: readonly Scalar[], towards: Box["min"], away: Box["min"], endless: number): Scalar =>
    row.reduce((sum: Scalar, factor, axis) => {
      if (factor === 0) return sum;
      if (factor === 1) return add(sum, towards[axis]);
      if (!endsAlong(extent, axis)) return endless;
      if (!moves(factor)) return add(sum, mul(factor, (factor > 0 ? towards : away)[axis]));
      return add(sum, (endless > 0 ? max : min)(mul(factor, towards[axis]), mul(factor, away[axis])));
    }, 0);
  return {
    ...extent,
    min: rows.map((row) => sideOf(row, extent.min, extent.max, -Infinity)),
    max: rows.map((row) => sideOf(row, extent.max, extent.min, Infinity)),
  };
}

/** Looking through all of a form's parts pays only if it is deep for its size. */
function tightened(extent: Extent, form: Form, rows: Matrix): Extent {
  if (form.depth < tuning.leastTightenedDepth || form.leaves > tuning.tightenedLeavesPerLevel * form.depth)
    return extent;
  const reach = (row: readonly Scalar[]): number => supportOf(form, isStill(row) ? row : undefined);
  return {
    ...extent,
    min: rows.map((row, axis) => max(extent.min[axis], -reach(row.map(neg)))),
    max: rows.map((row, axis) => min(extent.max[axis], reach(row))),
  };
}

function rotation(form: Form, rows: Matrix, code: Pick<FormSpec, "kind" | "numbers" | "write">): Form {
  const { plane } = form.spec;
  return createForm({
    kind: code.kind,
    numbers: code.numbers,
    write: code.write,
    children: [form],
    extent: tightened(rotatedExtent(form.extent, rows), form, rows),
    isRotation: true,
    placement: rows.every(isStill) ? { rows } : undefined,
    plane: plane && [...rows.map((row) => dot(row, plane)), plane[3]],
  });
}

/** A quarter turn's cosine is not quite zero, and would make an endless side spill into another axis. */
const snapped = (value: Scalar): Scalar => (typeof value === "number" && Math.abs(value) < 1e-12 ? 0 : value);

const cosineAndSine = (angle: Scalar): Scalar[] => [snapped(apply("cos", angle)), snapped(apply("sin", angle))];

export function rotateAround(form: Form, axis: number, angle: Scalar): Form {
  const [cosine, sine] = cosineAndSine(angle);
  const [u, v] = planeAround(axis);
  const rows = AXES.map((row): Scalar[] => AXES.map((column) => Number(row === column)));
  [rows[u][u], rows[u][v], rows[v][u], rows[v][v]] = [cosine, neg(sine), sine, cosine];
  return rotation(form, rows, {
    kind: `rotate ${axis}`,
    numbers: [cosine, sine],
    write: ({ child }, p, numbers) => child(withPlane(p, axis, turned(p.swizzle([u, v]), ...numbers))),
  });
}

/** Rodrigues' formula, about a unit axis. */
export function rotate(form: Form, axis: readonly Scalar[], angle: Scalar): Form {
  const [cosine, sine] = cosineAndSine(angle);
  const rows = AXES.map((i) =>
    AXES.map((j) => {
      const along = mul(mul(axis[i], axis[j]), sub(1, cosine));
      if (i === j) return add(along, cosine);
      return (j === (i + 1) % 3 ? sub : add)(along, mul(axis[3 - i - j], sine));
    }),
  );
  return rotateBy(form, rows);
}

export function rotateBy(form: Form, rows: Matrix): Form {
  return rotation(form, rows, {
    kind: "rotate",
    numbers: rows.flat(),
    write: ({ b, child }, p, numbers) => {
      // The rows of a rotation are the columns of its inverse.
      const columns = AXES.map((i) => b.vector(...numbers.slice(3 * i, 3 * i + 3)));
      return child(b.construct(matrixOf(3, 3), columns).matmul(p));
    },
  });
}

/** Unequal factors leave a bound in place of a distance. */
export function scale(form: Form, factors: readonly Scalar[]): Form {
  const { extent } = form;
  const smallest = factors.reduce(min);
  const isEven = factors.every((factor) => factor === smallest);
  const scaled = (corner: readonly Scalar[]): Scalar[] => corner.map((side, axis) => mul(side, factors[axis]));
  const slack = isEven ? extent.slack : mul(extent.slack, div(factors.reduce(max), smallest));
  return createForm({
    kind: "scale",
    numbers: [smallest, ...factors.map((factor) => div(1, factor))],
    children: [form],
    extent: { ...extent, min: scaled(extent.min), max: scaled(extent.max), slack },
    placement: isEven && !moves(smallest) ? { factor: smallest } : undefined,
    innerBand: (band) => div(band, smallest),
    write: ({ b, sampling, child }, p, [factor, ...inverse]) =>
      sampling.mapDistance(child(p.mul(b.vector(...inverse))), (distance) => distance.mul(factor)),
  });
}

/** Pulls the halves apart by `reach` each way, and fills the gap with the cross-section. */
export const elongate = (form: Form, reach: readonly Scalar[]): Form =>
  createForm({
    kind: "elongate",
    numbers: reach,
    children: [form],
    extent: grown(form.extent, reach),
    write: ({ b, child }, p, numbers) => {
      const limit = b.vector(...numbers);
      return child(p.sub(p.clamp(limit.neg(), limit)));
    },
  });
