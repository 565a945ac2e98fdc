import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/mesh.ts";
import { FLOAT, VEC3, VEC4 } from "../ir/types.ts";
import { type BatchFunction, bufferOf, type RunBatch, uniformOf } from "./batch.ts";
import {
  type Bounds,
  boundsOfPoints,
  type Field,
  longestSideOf,
  type Point,
  padBounds,
  pointOf,
  sizeOfBounds,
} from "./field.ts";
import { differencesOf } from "./gradient.ts";

/** A solid that reaches further than this from the origin counts as endless, unless it states its bounds. */
const FURTHEST_REACH = 1000;

const SEED_COUNT = 2048;
const NEWTON_STEPS = 24;
const SEEDS = bufferOf("seeds", VEC3);

/** Gives a point, and the field there, which is not positive if the point came to rest inside the solid. */
const landing = (field: Field): BatchFunction => ({
  name: "land",
  result: VEC4,
  compute(b, item) {
    const point = b.variable("point", b.bufferLoad(SEEDS, item));
    const value = b.variable("value", 0);
    b.range(0, NEWTON_STEPS + 1, (step) => {
      const here = point.get();
      const distance = b.call(field.distance, here);
      value.set(distance);
      b.if(distance.le(0).or(step.eq(NEWTON_STEPS)), () => b.break());
      const grain = here.length().mul(1e-5).add(1e-7);
      const gradient = differencesOf((at) => b.call(field.distance, at), here, distance.mul(0.01).max(grain)).swizzle(
        "xyz",
      );
      const slope = gradient.length();
      b.if(slope.gt(0).not(), () => b.break());
      // A little too far, so as to end inside.
      point.set(here.sub(gradient.mul(distance.div(slope).add(grain).div(slope))));
    });
    return b.vector(point.get(), value.get());
  },
});

/** Evenly spread numbers from 0 to 1, a sequence for each axis: multiples of the powers of the root of x^4 = x + 1. */
const spread = (i: number, axis: number): number => (0.5 + i / 1.2207440846057596 ** (axis + 1)) % 1;

const seedsIn = ({ min, max }: Bounds): Float32Array =>
  new Float32Array(3 * SEED_COUNT).map((_, word) => {
    const axis = word % 3;
    return min[axis] + (max[axis] - min[axis]) * spread(Math.floor(word / 3), axis);
  });

/** As many seeds in each octave of distance, from 1/64 to four times the furthest reach. */
const seedsAtEveryScale = (): Float32Array =>
  seedsIn({ min: [-1, -1, -1], max: [1, 1, 1] }).map(
    (coordinate, word) => (coordinate / 64) * (256 * FURTHEST_REACH) ** (Math.floor(word / 3) / SEED_COUNT),
  );

/**
 * Finds a solid by dropping points onto it from every direction and distance. From far away the nearest point of a solid
 * is an extreme one. Newton's method needs no Lipschitz bound, so this works on any field that slopes.
 */
async function search(field: Field, run: RunBatch): Promise<Bounds> {
  const land = landing(field);
  const inside: number[] = [];
  let least = Number.POSITIVE_INFINITY;
  const drop = async (seeds: Float32Array): Promise<Bounds> => {
    const landed = new Float32Array(await run(land, SEED_COUNT, [[SEEDS, seeds]]));
    for (let i = 0; i < landed.length; i += 4) {
      if (landed[i + 3] <= 0) inside.push(landed[i], landed[i + 1], landed[i + 2]);
      if (landed[i + 3] < least) least = landed[i + 3];
    }
    const bounds = boundsOfPoints(inside);
    return longestSideOf(bounds) > 0 ? checkFinite(field, bounds) : fail(messages.nothingFound(field.name, least));
  };
  const around = (bounds: Bounds): Float32Array => seedsIn(padBounds(bounds, longestSideOf(bounds) / 2));

  const rough = await drop(seedsAtEveryScale());
  return drop(around(rough));
}

const TRIM_CELLS = 64;
const TRIM_LOW = uniformOf("trimLow", VEC3);
const TRIM_CELL = uniformOf("trimCell", VEC3);

const cellOf = (item: number): Point => pointOf((axis) => Math.floor(item / TRIM_CELLS ** axis) % TRIM_CELLS);

/** Cuts from stated bounds the cells that the field shows to be empty. */
async function trim(field: Field, stated: Bounds, run: RunBatch): Promise<Bounds> {
  const cell = sizeOfBounds(stated).map((side) => side / TRIM_CELLS);
  const probe: BatchFunction = {
    name: "probe",
    result: FLOAT,
    compute(b, item) {
      const centre = b
        .vector(item, item.div(TRIM_CELLS), item.div(TRIM_CELLS ** 2))
        .rem(TRIM_CELLS)
        .toFloat()
        .add(0.5);
      return b.call(
        field.distance,
        b
          .ref(TRIM_LOW)
          .get()
          .add(centre.mul(b.ref(TRIM_CELL).get())),
      );
    },
  };
  const distances = new Float32Array(
    await run(probe, TRIM_CELLS ** 3, [
      [TRIM_LOW, Float32Array.from(stated.min)],
      [TRIM_CELL, Float32Array.from(cell)],
    ]),
  );
  const reach = Math.hypot(...cell) / 2;
  const kept: number[] = [];
  // The first and the last of each row are all that the box depends on.
  for (let start = 0; start < distances.length; start += TRIM_CELLS) {
    const row = distances.subarray(start, start + TRIM_CELLS);
    const mayHold = (distance: number): boolean => distance < reach;
    const first = row.findIndex(mayHold);
    if (first >= 0) kept.push(...cellOf(start + first), ...cellOf(start + row.findLastIndex(mayHold)));
  }
  if (kept.length === 0)
    fail(
      messages.nothingFound(
        field.name,
        distances.reduce((a, b) => Math.min(a, b)),
      ),
    );
  const { min, max } = boundsOfPoints(kept);
  return {
    min: pointOf((axis) => stated.min[axis] + min[axis] * cell[axis]),
    max: pointOf((axis) => stated.min[axis] + (max[axis] + 1) * cell[axis]),
  };
}

/** A box a little larger than the solid. */
export async function findBounds(field: Field, run: RunBatch): Promise<Bounds> {
  const bounds = await (field.bounds ? trim(field, field.bounds, run) : search(field, run));
  return padBounds(bounds, 0.01 * longestSideOf(bounds));
}

export function checkFinite(field: Field, bounds: Bounds): Bounds {
  const isNear = [...bounds.min, ...bounds.max].every((coordinate) => Math.abs(coordinate) <= FURTHEST_REACH);
  return isNear || field.bounds ? bounds : fail(messages.endless(field.name, FURTHEST_REACH, field.subject));
}
