import type { MessagePort } from "node:worker_threads";
import type { Kernel } from "../lanes/kernel.ts";
import type { Extent } from "../render/cpu/tiles.ts";

export interface WorkerSetup {
  readonly memory: WebAssembly.Memory;
  /** The words of the `ExitGate`. */
  readonly gate: Int32Array;
  /** Whether to get ready for native code before any arrives. */
  readonly expectsNative: boolean;
}

/** One worker's part in a task. */
export interface TaskOrder {
  readonly kind: "task";
  readonly id: number;
  /** Workers share their time equally between owners, and do one owner's tasks in order. */
  readonly owner: number;
  readonly kernelId: number;
  readonly extent: Extent;
  readonly counters: SharedArrayBuffer;
  readonly threads: number;
  /** The byte address and length in words of this worker's scratch, which is already bound. */
  readonly scratch: readonly [address: number, words: number];
  /** How large the heap had grown when the task was made. */
  readonly heapBytes: number;
}

/** Work that is JavaScript, and short: a call of a script's default export, whose result is posted to `reply`. */
interface CallOrder {
  readonly kind: "call";
  readonly script: string;
  readonly input: unknown;
  readonly reply: MessagePort;
}

export type Order =
  | TaskOrder
  | CallOrder
  | { readonly kind: "load"; readonly kernelId: number; readonly kernel: Kernel }
  | { readonly kind: "unload"; readonly kernelId: number };

/** A worker that meets trouble keeps its claim unsettled, so a task cannot be reported `done` after a failure. */
export type Report =
  | { readonly kind: "done"; readonly id: number }
  | { readonly kind: "stopped"; readonly id: number; readonly tiles: number; readonly error?: unknown };
