import type { RunBatch } from "../batch.ts";
import { type Point, pointOf } from "../field.ts";
import type { GridField } from "../grid.ts";
import type { Surface } from "../surface.ts";
import { Assembly, type Piece } from "./assembly.ts";
import { BRICK, bricksAmong, findBricks } from "./bricks.ts";
import { place } from "./placement.ts";
import { type Chunk, chunksOf, gridEdgeOf, Scanner } from "./scan.ts";
import type { Stitcher } from "./stitch.ts";
import { refuseIfTooLarge } from "./survey.ts";

/** So many chunks are with other threads while this one scans the next. */
const CHUNKS_AHEAD = 8;

interface Contouring {
  readonly cells: Point;
  /** In cells. */
  readonly tolerance: number;
  readonly run: RunBatch;
  readonly stitcher: Stitcher;
  readonly onProgress?: (share: number) => void;
}

/** Manifold dual contouring. Each chunk is simplified by itself, so the full mesh is never in memory. */
export async function contour(
  field: GridField,
  { cells, tolerance, run, stitcher, onProgress }: Contouring,
): Promise<Surface> {
  async function pieceOf(scanner: Scanner, chunk: Chunk): Promise<Piece> {
    const topology = scanner.scan(chunk);
    const { crossings: gradients, vertices } = await place(field, topology, chunk.origin, run);
    const stitched = await stitcher({ vertices, quads: topology.quads, gradients, tolerance });
    return { ...stitched, gradients, gridEdgeOf: (quad) => gridEdgeOf(topology.edges[quad], chunk.origin) };
  }

  const counts = pointOf((axis) => Math.ceil(cells[axis] / BRICK));
  await refuseIfTooLarge(counts, { bricksAmong: (keys) => bricksAmong(field, keys, run), pieceOf });
  const bricks = await findBricks(field, counts, run);
  const chunks = chunksOf(bricks);
  const scanner = new Scanner(bricks);
  const assembly = new Assembly(tolerance);
  const ahead: Promise<Piece>[] = [];
  let bricksDone = 0;
  try {
    for (const [done, chunk] of chunks.entries()) {
      for (const next of chunks.slice(done + ahead.length, done + CHUNKS_AHEAD)) {
        const piece = pieceOf(scanner, next);
        // A failure is thrown when its turn comes, unless an earlier one has been.
        piece.catch(() => {});
        ahead.push(piece);
      }
      // Pieces join in order, so that the mesh does not depend on which thread is quickest.
      assembly.add(await (ahead.shift() as Promise<Piece>));
      bricksDone += chunk.bricks.length;
      onProgress?.(bricksDone / bricks.starts.size);
    }
  } finally {
    // After a failure the caller frees the field, which these may still be reading.
    await Promise.allSettled(ahead);
  }
  return assembly.take().surface;
}
