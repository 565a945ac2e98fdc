/**
 * Refuses a mesh that is well past a limit, from a sample of it. Each estimate is the least that the sample makes
 * credible, so a mesh near a limit goes on, and is counted exactly.
 */
import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/mesh.ts";
import type { Point } from "../field.ts";
import { MESH_LIMITS } from "../limits.ts";
import { type Bricks, coordinateOf, keyOf } from "./bricks.ts";
import { type Chunk, chunksOf, Scanner } from "./scan.ts";
import type { Stitched } from "./stitch.ts";

const BRICKS_PER_SAMPLE = 64;
const MOST_SAMPLES = 2 ** 14;
/** Merging is tried on so many blocks, of this many bricks a side. */
const SAMPLED_BLOCKS = 24;
const BLOCK = 4;
/** How many standard errors are taken off an estimate. */
const CAUTION = 4;
/** Roberts's R3 sequence, whose points are spread evenly and keep step with no pattern in a model. */
const STRIDES = [0.8191725134, 0.6710436067, 0.5497004779];

/** The mesher's own steps, to run on a sample. */
interface Steps {
  bricksAmong(keys: readonly number[]): Promise<Bricks>;
  pieceOf(scanner: Scanner, chunk: Chunk): Promise<Stitched>;
}

const sumOf = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0);

/** `counts` is the grid's size in bricks. */
export async function refuseIfTooLarge(counts: Point, steps: Steps): Promise<void> {
  const total = counts[0] * counts[1] * counts[2];
  const length = Math.min(Math.floor(total / BRICKS_PER_SAMPLE), MOST_SAMPLES);
  const keyAt = (i: number): number => {
    const [x, y, z] = STRIDES.map((stride, axis) => Math.floor(((0.5 + i * stride) % 1) * counts[axis]));
    return keyOf(x, y, z);
  };
  const sample = await steps.bricksAmong(Array.from({ length }, (_, i) => keyAt(i)));
  const crossed = [...sample.starts.keys()];
  if (crossed.length <= SAMPLED_BLOCKS) return;

  const bricks = ((crossed.length - CAUTION * Math.sqrt(crossed.length)) * total) / length;
  if (bricks > MESH_LIMITS.bricks) fail(messages.tooMuchSurface());
  const fits = (trianglesPerBrick: number): boolean => bricks * trianglesPerBrick <= MESH_LIMITS.triangles;
  if (fits(unmergedPerBrick(sample))) return;

  const merged: number[] = [];
  const isInGrid = (key: number): boolean => counts.every((count, axis) => coordinateOf(key, axis) < count);
  // The block around a random brick is picked in proportion to its bricks, so the plain mean is the right one.
  for (const key of crossed.slice(0, SAMPLED_BLOCKS))
    merged.push(await mergedPerBrick(blockAround(key).filter(isInGrid), steps));
  if (!fits(leastMeanOf(merged))) fail(messages.tooManyTriangles(MESH_LIMITS.triangles));
}

function blockAround(key: number): number[] {
  const first = key & ~((BLOCK - 1) * keyOf(1, 1, 1));
  const offsetOf = (i: number): number => keyOf(i % BLOCK, Math.floor(i / BLOCK) % BLOCK, Math.floor(i / BLOCK ** 2));
  return Array.from({ length: BLOCK ** 3 }, (_, i) => first + offsetOf(i));
}

function unmergedPerBrick(bricks: Bricks): number {
  const scanner = new Scanner(bricks);
  return (2 * sumOf(chunksOf(bricks).map((chunk) => scanner.scan(chunk).edges.length))) / bricks.starts.size;
}

async function mergedPerBrick(keys: readonly number[], { bricksAmong, pieceOf }: Steps): Promise<number> {
  const bricks = await bricksAmong(keys);
  const { surface, open } = await pieceOf(new Scanner(bricks), chunksOf(bricks)[0]);
  // Each open quad holds up to two triangles that may merge once its seam is closed.
  return Math.max(surface.errors.length - (2 * open.length) / 5, 0) / bricks.starts.size;
}

function leastMeanOf(values: readonly number[]): number {
  const mean = sumOf(values) / values.length;
  const variance = sumOf(values.map((value) => (value - mean) ** 2)) / (values.length - 1);
  return mean - CAUTION * Math.sqrt(variance / values.length);
}
