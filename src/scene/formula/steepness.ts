/** How large and how steep a function of position can be: derived where its rules allow, and sampled otherwise. */
import { abs, add, div, hypot, isEndless, max, mul } from "./arithmetic.ts";
import { evaluate, evaluateRoutine, type Moment, SOME_MOMENTS, START } from "./evaluate.ts";
import { apply, type Formula, type Scalar } from "./formula.ts";
import type { OperatorName } from "./operators.ts";
import { type Meaning, type Routine, run } from "./routine.ts";

export interface Steepness {
  /** No value is further from zero. */
  readonly size: Scalar;
  /** The Lipschitz bound. */
  readonly slope: Scalar;
}

interface Estimate extends Steepness {
  /** A bit for each axis that the value varies along. With none, `size` is exact. */
  readonly axes: number;
}

const axesOf = (parts: readonly Estimate[]): number => parts.reduce((axes, part) => axes | part.axes, 0);

/** Slopes along separate axes are at right angles. */
const sumOfSlopes = (a: Estimate, b: Estimate, slopeA = a.slope, slopeB = b.slope): Scalar =>
  a.axes & b.axes ? add(slopeA, slopeB) : hypot(slopeA, slopeB);

/** The slope of the vector that the parts make. */
function jointSlope(parts: readonly Estimate[]): Scalar {
  const areApart = parts.reduce((sum, part) => sum + part.axes, 0) === axesOf(parts);
  const slopes = parts.map((part) => part.slope);
  return areApart ? slopes.reduce(max) : hypot(...slopes);
}

const UNKNOWN: Steepness = { size: Infinity, slope: Infinity };
const sum = (a: Estimate, b: Estimate): Steepness => ({ size: add(a.size, b.size), slope: sumOfSlopes(a, b) });
const either = (a: Estimate, b: Estimate): Steepness => ({ size: max(a.size, b.size), slope: max(a.slope, b.slope) });
const wave = ({ slope }: Estimate): Steepness => ({ size: 1, slope });

const RULES: Partial<Record<OperatorName, (...operands: Estimate[]) => Steepness>> = {
  add: sum,
  sub: sum,
  neg: (a) => a,
  abs: (a) => a,
  min: either,
  max: either,
  sin: wave,
  cos: wave,
  mul: (a, b) => ({ size: mul(a.size, b.size), slope: sumOfSlopes(a, b, mul(a.slope, b.size), mul(b.slope, a.size)) }),
  div: (a, b) => (b.axes ? UNKNOWN : { size: div(a.size, b.size), slope: div(a.slope, b.size) }),
  clamp: (a, low, high) => ({ size: max(low.size, high.size), slope: max(a.slope, max(low.slope, high.slope)) }),
  ease: ({ slope }) => ({ size: 1, slope: mul(slope, 1.5) }),
  exp: ({ size, slope }) => ({ size: apply("exp", size), slope: mul(apply("exp", size), slope) }),
  hypot: (...parts) => ({ size: hypot(...parts.map((part) => part.size)), slope: jointSlope(parts) }),
  select: (condition, a, b) => (condition.axes ? { ...either(a, b), slope: Infinity } : either(a, b)),
};

const meaning: Meaning<Estimate> = (rule, operands) => {
  const axes = axesOf(operands);
  if (rule.kind === "loop") return operands.map(() => ({ ...UNKNOWN, axes }));
  if (rule.kind === "call") return { size: rule.size, slope: mul(rule.slope, jointSlope(operands.slice(0, 3))), axes };
  return { ...((rule.kind === "operator" && RULES[rule.name]?.(...operands)) || UNKNOWN), axes };
};

/** Holds wherever no coordinate is further from zero than `reach` says. What cannot be derived is infinite. */
export function deriveSteepness(routine: Routine, reach: readonly Scalar[]): Steepness {
  const position = reach.map((size, axis) => ({ size, slope: 1, axes: 1 << axis }));
  const sizeOf = (part: Formula): Scalar => abs(part.rule.kind === "constant" ? part.rule.value : part);
  const captured = routine.captured.map((part) => ({ size: sizeOf(part), slope: 0, axes: 0 }));
  return run(routine, [...position, ...captured], meaning)[0];
}

const SAMPLES = 2000;
/** Samples miss the very steepest place. */
const SAFETY = 1.25;
/** A few differences straddle a jump, such as the border of a `mod`, and say nothing of the slope. */
const JUMPS = 0.002;
/** Steps of these fractions fill a cube evenly: they are the powers of the root of x⁴ = x + 1. */
const STRIDES = [0.8191725134, 0.6710436067, 0.5497004779];
/** How much of an endless side is sampled. */
const HORIZON = 8;

/** Gives a function's values at points in one moment. */
export type Probe = (moment: Moment) => (point: number[]) => number;

export const probeOf =
  (routine: Routine): Probe =>
  (moment) => {
    const captured = evaluate(routine.captured, moment);
    return (point) => evaluateRoutine(routine, moment, [...point, ...captured])[0];
  };

/** Gives nothing if the function is nowhere finite. `box` is a least corner and then a greatest. */
export function sampleSteepness(probe: Probe, box: readonly Scalar[], count = SAMPLES): Steepness | undefined {
  const corners = evaluate(box, START).map((side) => (isEndless(side) ? Math.sign(side) * HORIZON : side));
  const sides = STRIDES.map((_, axis) => corners[axis + 3] - corners[axis]);
  const step = 1e-4 * Math.max(...sides);
  const functions = SOME_MOMENTS.map(probe);
  const samples = Array.from({ length: count }, (_, n) => {
    const valueAt = functions[n % functions.length];
    const point = STRIDES.map((stride, axis) => corners[axis] + sides[axis] * ((0.5 + stride * n) % 1));
    const value = valueAt(point);
    const rises = point.map((coordinate, axis) => valueAt(point.with(axis, coordinate + step)) - value);
    return { size: Math.abs(value), slope: Math.hypot(...rises) / step };
  }).filter(({ slope }) => Number.isFinite(slope));
  if (samples.length === 0) return undefined;
  const slopes = samples.map(({ slope }) => slope).sort((a, b) => b - a);
  const size = Math.max(...samples.map((sample) => sample.size));
  return { size: SAFETY * size, slope: SAFETY * slopes[Math.floor(JUMPS * slopes.length)] };
}
