import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/mesh.ts";
import type { ComputeDevice } from "../render/device.ts";
import { type Arguments, Batches, type RunBatch } from "./batch.ts";
import { checkFinite, searchBounds } from "./bounds/search.ts";
import { trimBounds } from "./bounds/trim.ts";
import { contour } from "./contour/contour.ts";
import { type Stitcher, stitch } from "./contour/stitch.ts";
import { type Bounds, boundsOfPoints, type Field, longestSideOf, padBounds, pointOf } from "./field.ts";
import { argumentsOfGrid, type Grid, GridField, gridOver } from "./grid.ts";
import { type Mesh, volumeOf } from "./mesh.ts";
import { type MeshOptions, settingsOf } from "./options.ts";
import { positionsOf } from "./positions.ts";
import type { Surface } from "./surface.ts";
import { NO_WEDGES, wedgesOf } from "./wedges.ts";

/** Bounds that were found too small grow so many times at most, before the solid counts as endless. */
const MOST_GROWTHS = 6;

/** Turns a field into triangles. */
export async function createMesh(
  device: ComputeDevice,
  field: Field,
  options: MeshOptions = {},
  stitcher: Stitcher = stitch,
): Promise<Mesh> {
  const { resolution, tolerance, scale, colors, normals, bounds: given, signal, onProgress } = settingsOf(options);
  const gridField = new GridField(field, colors);
  const batches = new Batches(device, field.bindings, signal);

  const runWith =
    (shared: Arguments): RunBatch =>
    (fn, count, own) =>
      batches.map(fn, count, [...shared, ...own]);

  async function finish(surface: Surface, grid: Grid, run: RunBatch): Promise<Mesh> {
    if (surface.triangles.length === 0) fail(messages.empty(field.name, given !== undefined, grid.cellSize));
    const positions = positionsOf(surface.vertices, grid, scale);
    const triangles = new Uint32Array(surface.triangles);
    return {
      positions,
      triangles,
      wedges: normals || gridField.hasColor ? await wedgesOf(surface, gridField, run) : NO_WEDGES,
      bounds: boundsOfPoints(positions),
      volume: volumeOf(positions, triangles),
      cellSize: grid.cellSize * scale,
    };
  }

  try {
    let bounds = given ?? (await findBounds(field, runWith([])));
    for (let growths = 0; growths <= MOST_GROWTHS; growths++) {
      const grid = gridOver(bounds, resolution);
      const run = runWith(argumentsOfGrid(grid));
      const surface = await contour(gridField, { cells: grid.cells, tolerance, run, stitcher, onProgress });
      const wider = given ? undefined : widenWhereCut(surface, grid);
      if (!wider) return await finish(surface, grid, run);
      bounds = checkFinite(field, wider);
    }
    return fail(messages.unbounded(field.name));
  } finally {
    batches.dispose();
  }
}

/** A box a little larger than the solid. */
async function findBounds(field: Field, run: RunBatch): Promise<Bounds> {
  const bounds = await (field.bounds ? trimBounds(field, field.bounds, run) : searchBounds(field, run));
  return padBounds(bounds, 0.01 * longestSideOf(bounds));
}

/** Larger bounds, if the surface reaches any side of the grid's. */
function widenWhereCut({ vertices }: Surface, { bounds, origin, cellSize }: Grid): Bounds | undefined {
  const reached = boundsOfPoints(vertices, 4);
  const widen = (side: keyof Bounds, sign: number): Bounds["min"] =>
    pointOf((axis) => {
      const limit = bounds[side][axis];
      const gap = sign * (limit - origin[axis] - reached[side][axis] * cellSize);
      return Math.abs(gap) < 1e-3 * longestSideOf(bounds) ? limit + (sign * longestSideOf(bounds)) / 4 : limit;
    });
  const wider = { min: widen("min", -1), max: widen("max", 1) };
  return `${wider.min},${wider.max}` === `${bounds.min},${bounds.max}` ? undefined : wider;
}
