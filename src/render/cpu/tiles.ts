import { GRID_ALIGNMENT } from "../../lanes/kernel.ts";
import type { Region } from "./runner.ts";

/** The cells of a grid, or the items of a batch as one row. */
export interface Extent {
  readonly width: number;
  readonly height: number;
}

/** Some tiles side by side. */
export interface Claim extends Region {
  readonly tiles: number;
}

const TILE_WIDTH = 4 * GRID_ALIGNMENT;
const TILE_HEIGHT = GRID_ALIGNMENT;

/** A claim should outweigh the work that a kernel repeats on each call, and still let other renders have their turn. */
const CLAIM_MS = 1;
/** A picture's cost can jump at any edge, so even a cheap stretch earns no more than this. */
const MAX_CLAIM_TILES = 64;

const [NEXT, SETTLED] = [0, 1];
export const COUNTER_BYTES = 8;

/** One thread's view of a task's tiles. Threads that share the counters share the work, with no message between them. */
export class TileQueue {
  private readonly extent: Extent;
  private readonly counters: Int32Array;
  private readonly threads: number;
  private readonly columns: number;
  private readonly total: number;
  private appetite = 1;

  constructor(extent: Extent, counters: ArrayBufferLike, threads: number) {
    this.extent = extent;
    this.counters = new Int32Array(counters);
    this.threads = threads;
    this.columns = Math.ceil(extent.width / TILE_WIDTH);
    this.total = this.columns * Math.ceil(extent.height / TILE_HEIGHT);
  }

  get fractionSettled(): number {
    return Atomics.load(this.counters, SETTLED) / this.total;
  }

  /** Whether any thread holds a claim. */
  get isBusy(): boolean {
    return Atomics.load(this.counters, SETTLED) < Atomics.load(this.counters, NEXT);
  }

  /** Takes the next tiles: fewer towards the end, so that the threads finish together. */
  claim(): Claim | undefined {
    for (;;) {
      const next = Atomics.load(this.counters, NEXT);
      if (next >= this.total) return undefined;
      const column = next % this.columns;
      const share = Math.ceil((this.total - next) / (2 * this.threads));
      const tiles = Math.min(this.appetite, share, this.columns - column);
      if (Atomics.compareExchange(this.counters, NEXT, next, next + tiles) !== next) continue;
      const [left, bottom] = [column * TILE_WIDTH, ((next - column) / this.columns) * TILE_HEIGHT];
      const right = Math.min(left + tiles * TILE_WIDTH, this.extent.width);
      return { tiles, left, right, bottom, top: Math.min(bottom + TILE_HEIGHT, this.extent.height) };
    }
  }

  /** Ends a claim that took `ms`, and says whether it was the task's last. */
  settle({ tiles }: Pick<Claim, "tiles">, ms = 0): boolean {
    this.appetite = Math.max(
      1,
      Math.min(Math.floor((tiles * CLAIM_MS) / (ms + 1e-3)), 8 * this.appetite, MAX_CLAIM_TILES),
    );
    return Atomics.add(this.counters, SETTLED, tiles) + tiles === this.total;
  }

  /** Gives up the tiles that nobody has claimed, and says whether that ended the task. */
  abandon(): boolean {
    const tiles = this.total - Atomics.exchange(this.counters, NEXT, this.total);
    return tiles > 0 && Atomics.add(this.counters, SETTLED, tiles) + tiles === this.total;
  }
}
