import type { Span } from "../diagnostics/span.ts";

/**
 * Machine code for one entry point, as plain data that can be posted to a worker.
 *
 * A kernel works inside one linear memory, the heap. Each thread gives it a scratch area of its own there, which starts
 * with the header below. The kernel touches nothing else but the buffers that the header names.
 */
export interface Kernel {
  readonly backend: "wasm" | "x64";
  readonly code: Uint8Array;
  readonly layout: KernelLayout;
}

export interface KernelLayout {
  readonly scratchBytes: number;
  /** The words that scratch must start with, before the header and the uniforms are filled in. */
  readonly image: Int32Array;
  /** The word offset of each uniform's flat layout. */
  readonly uniforms: readonly { readonly name: string; readonly offset: number; readonly words: number }[];
  /** The word offset of two words for each buffer: its word address in the heap, and its last element's index. */
  readonly buffers: readonly {
    readonly name: string;
    readonly offset: number;
    readonly elementWords: number;
    readonly stride: number;
  }[];
  /** The word offset of each guarded loop's count of turns. */
  readonly turnCounts: readonly number[];
}

/** A kernel, with what only the thread that compiled it needs. */
export interface CompiledKernel {
  readonly kernel: Kernel;
  /** The source of each loop in `turnCounts`. */
  readonly loops: readonly (Span | undefined)[];
}

/** Word offsets in scratch. */
export const HEADER = {
  /** The rectangle of a grid, or in `left` and `right` the range of a batch. The ends are excluded. */
  left: 0,
  right: 1,
  bottom: 2,
  top: 3,
  /** The kernel stops when its fuel falls below this. Another thread raises it to stop the kernel at once. */
  fuelFloor: 4,
  fuel: 5,
  words: 8,
} as const;

/** Scratch must start at a multiple of this many bytes. */
export const SCRATCH_ALIGNMENT = 64;

/** A grid's `left` and `bottom` must be multiples of this, so that packets fall alike however the work is split. */
export const GRID_ALIGNMENT = 8;
