/** Looks between the steps of a march for a surface that it stepped through. */

import type { Overstep } from "../diagnostics/messages/inspect.ts";
import { add, gap, lengthOf, subtract, type Vec3 } from "../ir/vec3.ts";
import { lastStepOf, usefulStepsOf } from "./marches.ts";
import type { March, MarchStep } from "./report.ts";
import { gradientsAt, type Sample } from "./sampler.ts";
import { extentOf } from "./scale.ts";

const SAMPLES_PER_STEP = 32;
const MOST_STEPS = 512;
/** A step that goes less than this share of its length past a surface has only rounded. */
const SLACK = 0.01;
/** Against the ray's length, anything shallower is as good as on the surface. */
const SHALLOW = 1e-3;

interface Crossing extends Overstep {
  /** The length of the steps over the distance, where that is the same for all of them. */
  readonly factor?: number;
  /** Whether the field promised more room than there was. If not, the fault is the step's. */
  readonly isFieldAtFault: boolean;
}

function constantFactorOf(steps: readonly MarchStep[]): number | undefined {
  const factors = steps.slice(1).map(({ position }, i) => gap(position, steps[i].position) / steps[i].distance);
  return factors.every((factor) => Math.abs(factor / factors[0] - 1) < 0.01) ? factors[0] : undefined;
}

const roundDown = (factor: number): number => {
  const unit = 10 ** (Math.floor(Math.log10(factor)) - 1);
  return Number((Math.floor(factor / unit + 1e-3) * unit).toPrecision(2));
};

const between = (from: Vec3, to: Vec3, share: number): Vec3 => add(from, subtract(to, from), share);

function pointsAlong(steps: readonly MarchStep[]): Vec3[] {
  const shares = Array.from({ length: SAMPLES_PER_STEP }, (_, i) => (i + 1) / SAMPLES_PER_STEP);
  const later = steps
    .slice(1)
    .flatMap(({ position }, i) => shares.map((share) => between(steps[i].position, position, share)));
  return [steps[0].position, ...later];
}

/** The first place where the field turns negative along some points, and the index of the last point before it. */
function firstSurfaceOf(
  points: readonly Vec3[],
  distances: readonly number[],
  origin: Vec3,
): { surface: Vec3; outside: number } | undefined {
  const deep = distances.findIndex((distance, i) => distance < -SHALLOW * gap(points[i], origin));
  if (deep < 1) return undefined;
  const outside = distances.findLastIndex((distance, i) => i < deep && distance > 0);
  const share = distances[outside] / (distances[outside] - distances[outside + 1]);
  return { surface: between(points[outside], points[outside + 1], share), outside };
}

export async function findCrossing(march: March, sample: Sample): Promise<Crossing | undefined> {
  const steps = march.steps
    .slice(0, Math.min(usefulStepsOf(march) + 1, MOST_STEPS))
    .filter(({ t }) => Number.isFinite(t));
  if (steps.length < 2 || !(steps[0].distance > 0)) return undefined;
  const points = pointsAlong(steps);
  const distances = await sample(points);
  const first = firstSurfaceOf(points, distances, march.origin);
  if (!first) return undefined;

  const { surface, outside } = first;
  const depth = gap(surface, march.origin);
  const index = Math.floor(outside / SAMPLES_PER_STEP);
  const [before, after] = [steps[index], steps[index + 1]];
  // A field that changes as the ray goes, with its level of detail say, is no longer the one that was sampled.
  if (Math.abs(distances[index * SAMPLES_PER_STEP] - before.distance) > SLACK * before.distance) return undefined;
  const room = gap(surface, before.position);
  if (room > (1 - SLACK) * gap(after.position, before.position)) return undefined;

  const isFieldAtFault = room < (1 - SLACK) * before.distance;
  // A relaxed march takes long steps on purpose, and goes back when one proves too long.
  if (!isFieldAtFault && march.steps.slice(index + 2).some(({ t }) => t < depth)) return undefined;

  // No step may pass the surface from anywhere before it, nor where a ray meets it head on.
  const [gradient] = await gradientsAt(sample, [surface], depth);
  const limits = points
    .slice(0, outside)
    .map((point, i) => (distances[i] > 0 ? gap(surface, point) / distances[i] : 1));
  const [safest] = extentOf([1, room / before.distance, 1 / lengthOf(gradient) || 1, ...limits]);
  const end = lastStepOf(march);
  return {
    step: index + 1,
    distance: before.distance,
    room,
    safeFactor: roundDown(safest),
    recovered: gap(end.position, surface) < 5 * SHALLOW * depth,
    factor: constantFactorOf(steps.slice(0, index + 2)),
    isFieldAtFault,
  };
}
