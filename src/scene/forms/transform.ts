/** Operators that move space without tearing or folding it. */
import { matrixOf } from "../../ir/types.ts";
import { abs, add, div, max, min, mul, neg, sub } from "../formula/arithmetic.ts";
import { apply, type Scalar } from "../formula/formula.ts";
import { AXES, centreAlong, type Extent, endsAlong, grown, halfSideAlong } from "./extent.ts";
import { createForm, type Form } from "./form.ts";
import { planeAround, turned, withPlane } from "./functions.ts";

type Matrix = readonly (readonly Scalar[])[];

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
    plane: plane?.with(3, add(plane[3], dot(offset, plane))),
    write: ({ b, child }, p, numbers) => child(p.sub(b.vector(...numbers))),
  });
}

/** The box around a rotated box. `rows` are those of the rotation. */
function rotatedExtent(extent: Extent, rows: Matrix): Extent {
  const sides = rows.map((row) => {
    const axes = AXES.filter((axis) => row[axis] !== 0);
    if (axes.length === 1 && row[axes[0]] === 1) return [extent.min[axes[0]], extent.max[axes[0]]];
    if (!axes.every((axis) => endsAlong(extent, axis))) return [-Infinity, Infinity];
    const centre = axes.map((axis) => mul(row[axis], centreAlong(extent, axis))).reduce(add);
    const reach = axes.map((axis) => mul(abs(row[axis]), halfSideAlong(extent, axis))).reduce(add);
    return [sub(centre, reach), add(centre, reach)];
  });
  return { ...extent, min: sides.map(([low]) => low), max: sides.map(([, high]) => high) };
}

const rotatedParts = (form: Form, rows: Matrix): Pick<Form["spec"], "children" | "extent" | "plane"> => {
  const { plane } = form.spec;
  return {
    children: [form],
    extent: rotatedExtent(form.extent, rows),
    plane: plane && [...rows.map((row) => dot(row, plane)), plane[3]],
  };
};

/** A quarter turn's cosine is not quite zero, and would make an endless side spill into another axis. */
const snapped = (value: Scalar): Scalar => (typeof value === "number" && Math.abs(value) < 1e-12 ? 0 : value);

const cosineAndSine = (angle: Scalar): Scalar[] => [snapped(apply("cos", angle)), snapped(apply("sin", angle))];

export function rotateAround(form: Form, axis: number, angle: Scalar): Form {
  const [cosine, sine] = cosineAndSine(angle);
  const [u, v] = planeAround(axis);
  const rows = AXES.map((row): Scalar[] => AXES.map((column) => Number(row === column)));
  [rows[u][u], rows[u][v], rows[v][u], rows[v][v]] = [cosine, neg(sine), sine, cosine];
  return createForm({
    kind: `rotate ${axis}`,
    numbers: [cosine, sine],
    ...rotatedParts(form, rows),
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
  return createForm({
    kind: "rotate",
    numbers: rows.flat(),
    ...rotatedParts(form, rows),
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
