import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/mesh.ts";
import { FLOAT, VEC3 } from "../../ir/types.ts";
import { type Arguments, type BatchFunction, type RunBatch, uniformOf } from "../batch.ts";
import { type Bounds, boundsOfPoints, type Field, type Point, pointOf, sizeOfBounds } from "../field.ts";

/** Along each side of the stated bounds. */
const CELLS = 64;
const LOW = uniformOf("trimLow", VEC3);
const CELL_SIZE = uniformOf("trimCell", VEC3);

const cellOf = (item: number): Point => pointOf((axis) => Math.floor(item / CELLS ** axis) % CELLS);

const distanceAtCentre = (field: Field): BatchFunction => ({
  name: "distanceAtCentre",
  result: FLOAT,
  compute(b, item) {
    const cell = b.vector(item, item.div(CELLS), item.div(CELLS ** 2)).rem(CELLS);
    const offset = cell.toFloat().add(0.5).mul(b.ref(CELL_SIZE).get());
    return b.call(field.distance, b.ref(LOW).get().add(offset));
  },
});

/** Cuts from stated bounds the cells that the field shows to be empty. */
export async function trimBounds(field: Field, stated: Bounds, run: RunBatch): Promise<Bounds> {
  const cellSize = sizeOfBounds(stated).map((side) => side / CELLS);
  const given: Arguments = [
    [LOW, Float32Array.from(stated.min)],
    [CELL_SIZE, Float32Array.from(cellSize)],
  ];
  const distances = new Float32Array(await run(distanceAtCentre(field), CELLS ** 3, given));
  const reach = Math.hypot(...cellSize) / 2;
  const mayHold = (distance: number): boolean => distance < reach;
  const kept: number[] = [];
  // The first and the last of each row are all that the box depends on.
  for (let start = 0; start < distances.length; start += CELLS) {
    const row = distances.subarray(start, start + CELLS);
    const first = row.findIndex(mayHold);
    if (first >= 0) kept.push(...cellOf(start + first), ...cellOf(start + row.findLastIndex(mayHold)));
  }
  if (kept.length === 0) {
    const least = distances.reduce((a, b) => Math.min(a, b));
    fail(messages.nothingFound(field.name, least));
  }
  const { min, max } = boundsOfPoints(kept);
  return {
    min: pointOf((axis) => stated.min[axis] + min[axis] * cellSize[axis]),
    max: pointOf((axis) => stated.min[axis] + (max[axis] + 1) * cellSize[axis]),
  };
}
