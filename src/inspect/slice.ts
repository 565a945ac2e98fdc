/** Samples the field on a plane through a ray. */

import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/inspect.ts";
import { across, add, dot, isFinitePoint, subtract, unit, type Vec3 } from "../ir/vec3.ts";
import { checkRange } from "../render/limits.ts";
import { lastStepOf, usefulStepsOf } from "./marches.ts";
import type { March } from "./report.ts";
import { gradientsAt, type Sample } from "./sampler.ts";
import { extentOf } from "./scale.ts";

/** The distances at the centres of a grid of square cells. */
export interface FieldSlice {
  /** The index of the march that it was cut for. */
  readonly march: number;
  /** The ray's start, and the plane's two unit axes. */
  readonly origin: Vec3;
  readonly along: Vec3;
  readonly up: Vec3;
  /** The grid's top left corner on those axes, and the side of a cell. */
  readonly left: number;
  readonly top: number;
  readonly cell: number;
  readonly columns: number;
  readonly rows: number;
  /** Row by row, from the top. */
  readonly distances: readonly number[];
}

export interface SliceOptions {
  /** Width over height. 2.2 by default. */
  readonly aspect?: number;
  /** Magnifies the slice around the step at index `focus`, which is the last by default. */
  readonly zoom?: number;
  readonly focus?: number;
}

const CELLS = 22_000;
/** Shares of the ray's length that are shown before its start and after its end. */
const MARGINS = { before: 0.16, after: 0.3 };
const MOST_SPANS = 1.6;
/** Any closer, and neighbouring cells would be the same float. */
const MOST_ZOOM = 1e4;
const STEPS_TO_ORIENT = 24;

/**
 * A step's circle touches a surface only in the plane that holds the field's gradient there. So the slice is turned
 * about the ray to hold as much of the gradients as it can, and is otherwise upright.
 */
async function upOf(along: Vec3, steps: March["steps"], length: number, sample: Sample): Promise<Vec3> {
  const guides = steps.filter((_, i) => i < STEPS_TO_ORIENT || i === steps.length - 1);
  const positions = guides.map(({ position }) => position);
  const gradients = await gradientsAt(sample, positions, length);
  const weights = guides.map(
    ({ distance }, i) => (i === guides.length - 1 ? 0.3 : 0) + (Math.abs(distance) / length || 0),
  );
  const upright = unit(across(Math.abs(along[1]) < 0.99 ? [0, 1, 0] : [0, 0, -1], along)) as Vec3;
  const pulls = gradients.map((gradient) => across(unit(gradient) ?? along, along));
  // Power iteration, which finds the main axis of the pulls.
  let up = add(upright, pulls[pulls.length - 1], 0.1);
  for (let i = 0; i < 24; i++) {
    const pulled = pulls.reduce(
      (sum, pull, j) => add(sum, pull, weights[j] * dot(pull, up)),
      add([0, 0, 0], upright, 1e-6),
    );
    up = unit(pulled) ?? upright;
  }
  return dot(up, upright) < 0 ? add([0, 0, 0], up, -1) : up;
}

/** The stretch of the ray to show. A march that ended at once is shown with enough around it to see why. */
function stretchOf(marches: readonly March[], index: number, steps: March["steps"]): [number, number] {
  const { parent } = marches[index];
  const [first] = steps;
  const inside = first.distance < 0 ? [first.t + first.distance, first.t - 2 * first.distance] : [];
  const context = parent === undefined ? [] : [lastStepOf(marches[parent]).t / 5];
  const shown = [...steps.map(({ t }) => t), ...inside, ...context].filter(Number.isFinite);
  const [from, to] = extentOf([0, ...shown]);
  return [from, to > from ? to : 3 * Math.abs(first.distance) || 1];
}

export async function sliceThrough(
  marches: readonly March[],
  index: number,
  sample: Sample,
  { aspect = 2.2, zoom = 1, focus }: SliceOptions,
): Promise<FieldSlice> {
  const march = marches[index];
  checkRange("zoom", zoom, 1 / MOST_ZOOM, MOST_ZOOM);
  checkRange("aspect", aspect, 0.1, 10);
  if (focus !== undefined && !march.steps[focus]) fail(messages.noSuchStep(focus + 1, march.steps.length));
  const steps = march.steps.slice(0, usefulStepsOf(march));
  const origin: Vec3 = isFinitePoint(march.origin) ? march.origin : [0, 0, 0];
  const along = march.direction ?? [0, 0, -1];
  const [from, to] = stretchOf(marches, index, steps);
  const length = to - from;

  const up = await upOf(along, steps, length, sample);

  const columns = Math.round(Math.sqrt(CELLS * aspect));
  const rows = Math.round(columns / aspect);
  const span = length * (1 + MARGINS.before + MARGINS.after);
  const [, widest] = extentOf(steps.map(({ distance }) => Math.abs(distance) || 0));
  // Stand back to take in the largest circle, but not so far that the ray is lost.
  const width = Math.max(span, Math.min(2.15 * widest * aspect, MOST_SPANS * span));
  const cell = width / zoom / columns;
  const target = subtract((march.steps[focus ?? -1] ?? steps[steps.length - 1]).position, origin);
  const middle = from + (length * (1 + MARGINS.after - MARGINS.before)) / 2;
  // Zooming in slides the middle of the view to the step in focus.
  const pull = isFinitePoint(target) ? Math.max(1 - 1 / zoom ** 2, 0) : 0;
  const left = (pull ? middle + pull * (dot(target, along) - middle) : middle) - (columns * cell) / 2;
  const top = (pull ? pull * dot(target, up) : 0) + (rows * cell) / 2;
  const points = Array.from({ length: columns * rows }, (_, i) =>
    add(add(origin, along, left + ((i % columns) + 0.5) * cell), up, top - (Math.floor(i / columns) + 0.5) * cell),
  );
  return { march: index, origin, along, up, left, top, cell, columns, rows, distances: await sample(points) };
}
