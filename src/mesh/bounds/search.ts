import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/mesh.ts";
import type { Expr } from "../../ir/expr.ts";
import { VEC3, VEC4 } from "../../ir/types.ts";
import { type BatchFunction, bufferOf, type RunBatch } from "../batch.ts";
import { type Bounds, boundsOfPoints, type Field, longestSideOf, padBounds } from "../field.ts";
import { differencesOf } from "../gradient.ts";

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
    const distanceAt = (at: Expr): Expr => b.call(field.distance, at);
    const point = b.variable("point", b.bufferLoad(SEEDS, item));
    const value = b.variable("value", 0);
    b.range(0, NEWTON_STEPS + 1, (step) => {
      const here = point.get();
      const distance = distanceAt(here);
      value.set(distance);
      b.if(distance.le(0).or(step.eq(NEWTON_STEPS)), () => b.break());
      const grain = here.length().mul(1e-5).add(1e-7);
      const gradient = differencesOf(distanceAt, here, distance.mul(0.01).max(grain)).swizzle("xyz");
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
export async function searchBounds(field: Field, run: RunBatch): Promise<Bounds> {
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

export function checkFinite(field: Field, bounds: Bounds): Bounds {
  const isNear = [...bounds.min, ...bounds.max].every((coordinate) => Math.abs(coordinate) <= FURTHEST_REACH);
  return isNear || field.bounds ? bounds : fail(messages.endless(field.name, FURTHEST_REACH, field.subject));
}
