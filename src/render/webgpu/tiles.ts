import type { Control } from "../device.ts";

/** x and y of the first cell, then of the one past the last. */
export type Tile = readonly [left: number, bottom: number, right: number, top: number];

/** Drivers reset a GPU that is busy with one submission for about two seconds. */
const TARGET_MS = 50;
/** A GPU runs this many cells side by side, so a smaller tile would take no less time. */
const LEAST_CELLS = 64 * 64;
/** Whole workgroups, and whole 2x2 quads. */
const GRAIN = 8;
/** Cost varies over a picture, and a cheap sky says little of what comes next, so tiles grow slowly and only so far. */
const MOST_GROWTH = 2;
const MOST_CELLS = 2 ** 20;

const inGrains = (length: number): number => Math.max(Math.floor(length / GRAIN), 1) * GRAIN;

/** Cuts one kernel's work into submissions that each take a short time, from how long the last one took. */
export class Tiler {
  private cells = LEAST_CELLS;
  private readonly now: () => number;

  constructor(now = (): number => performance.now()) {
    this.now = now;
  }

  async cover(width: number, height: number, run: (tile: Tile) => Promise<void>, control: Control = {}): Promise<void> {
    for (let bottom = 0; bottom < height; ) {
      const top = Math.min(bottom + inGrains(this.cells / width), height);
      const rows = top - bottom;
      for (let left = 0; left < width; ) {
        control.signal?.throwIfAborted();
        const right = this.cells >= (width - left) * rows ? width : Math.min(left + inGrains(this.cells / rows), width);
        const start = this.now();
        await run([left, bottom, right, top]);
        const affordable = ((right - left) * rows * TARGET_MS) / (this.now() - start);
        this.cells = Math.max(Math.min(affordable, this.cells * MOST_GROWTH, MOST_CELLS), LEAST_CELLS);
        control.onProgress?.((bottom * width + right * rows) / (width * height));
        left = right;
      }
      bottom = top;
    }
  }
}
