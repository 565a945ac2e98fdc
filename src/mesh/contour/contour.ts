import type { RunBatch } from "../batch.ts";
import type { Grid, GridField } from "../grid.ts";
import type { Surface } from "../surface.ts";
import { Assembly } from "./assembly.ts";
import { BrickFinder } from "./bricks.ts";
import { Placer } from "./placement.ts";
import { chunksOf, Scanner } from "./scan.ts";

/** So many chunks are with the device while this thread simplifies an earlier one. */
const CHUNKS_AHEAD = 4;

/** Manifold dual contouring of one field, on any number of grids. */
export class Contourer {
  private readonly finder: BrickFinder;
  private readonly placer: Placer;

  constructor(field: GridField) {
    this.finder = new BrickFinder(field);
    this.placer = new Placer(field);
  }

  /** The tolerance is in cells. */
  async contour(grid: Grid, tolerance: number, run: RunBatch, onProgress?: (share: number) => void): Promise<Surface> {
    const bricks = await this.finder.find(grid.cells, run);
    const chunks = chunksOf(bricks);
    const scanner = new Scanner(bricks);
    const assembly = new Assembly(tolerance);

    // Chunks join in order, so that the mesh does not depend on which thread is quickest.
    const joined: Promise<void>[] = [];
    let bricksDone = 0;
    for (const chunk of chunks) {
      await joined.at(-CHUNKS_AHEAD);
      const topology = scanner.scan(chunk);
      const joining = Promise.all([this.placer.place(topology, chunk.origin, run), joined.at(-1)]).then(
        ([placement]) => {
          assembly.add(chunk.origin, topology, placement);
          bricksDone += chunk.bricks.length;
          onProgress?.(bricksDone / bricks.starts.size);
        },
      );
      // A failure passes down the chain, and is thrown by whichever link is awaited next.
      joining.catch(() => {});
      joined.push(joining);
    }
    await joined.at(-1);
    return assembly.finish();
  }
}
