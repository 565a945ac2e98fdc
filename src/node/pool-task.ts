import type { Kernel } from "../lanes/kernel.ts";
import { runawayError, scratchFor, type Task } from "../render/cpu/executor.ts";
import type { Block, Heap } from "../render/cpu/heap.ts";
import { interrupt } from "../render/cpu/runner.ts";
import { COUNTER_BYTES, TileQueue } from "../render/cpu/tiles.ts";
import type { Control } from "../render/device.ts";
import type { Report } from "./protocol.ts";
import type { Thread } from "./thread.ts";

/** A render, for which tasks run on some number of threads. */
export interface Client {
  readonly id: number;
  readonly threads: number;
  /** Set once it has had to wait behind another render's endless tile. Its later tasks need not wait again. */
  hasStarved?: boolean;
}

interface Identity {
  readonly id: number;
  readonly kernelId: number;
  readonly client: Client;
}

/** A task as the main thread follows it, from its first order until no worker touches it. */
export class PoolTask {
  readonly id: number;
  readonly client: Client;
  readonly kernel: Kernel;
  readonly ended: Promise<void>;
  private readonly heap: Heap;
  private readonly task: Task;
  private readonly kernelId: number;
  private readonly control: Control;
  private readonly counters = new SharedArrayBuffer(COUNTER_BYTES);
  private readonly queue: TileQueue;
  private readonly scratches = new Map<Thread, Block>();
  private failure: { readonly error: unknown } | undefined;
  private end: () => void = () => {};
  private progress = 0;
  private stillTicks = 0;

  constructor(heap: Heap, task: Task, { id, kernelId, client }: Identity, control: Control) {
    this.id = id;
    this.client = client;
    this.kernel = task.compiled.kernel;
    this.heap = heap;
    this.task = task;
    this.kernelId = kernelId;
    this.control = control;
    this.queue = new TileQueue(task.extent, this.counters, client.threads);

    const abort = (): void => this.fail(control.signal?.reason);
    control.signal?.addEventListener("abort", abort);
    this.ended = new Promise((resolve, reject) => {
      this.end = () => {
        control.signal?.removeEventListener("abort", abort);
        for (const scratch of this.scratches.values()) scratch.release();
        this.scratches.clear();
        if (this.failure) reject(this.failure.error);
        else resolve();
      };
    });
  }

  get isBusy(): boolean {
    return this.queue.isBusy;
  }

  /** Some thread has been inside one claim for a long time. */
  get isStuck(): boolean {
    return this.stillTicks > 1 && this.isBusy;
  }

  /** No thread has come to it for a long time. */
  get isStarved(): boolean {
    return this.stillTicks > 0 && !this.isBusy && !this.failure;
  }

  has(thread: Thread): boolean {
    return this.scratches.has(thread);
  }

  enlist(thread: Thread): void {
    if (this.failure || this.has(thread)) return;
    this.guard(() => {
      const scratch = scratchFor(this.heap, this.task);
      this.scratches.set(thread, scratch);
      const { id, kernelId, counters, client, task, heap } = this;
      const order = { kind: "task", id, owner: client.id, kernelId, counters, threads: client.threads } as const;
      const heapBytes = heap.memory.buffer.byteLength;
      thread.assign(
        { ...order, extent: task.extent, scratch: [4 * scratch.start, scratch.words], heapBytes },
        this.kernel,
      );
    });
  }

  hear(thread: Thread, report: Report): void {
    if (report.kind === "stopped") {
      const scratch = this.scratches.get(thread) as Block;
      this.fail(report.error ?? runawayError(this.task.compiled, scratch));
      if (!this.queue.settle(report)) return;
    }
    this.end();
  }

  /** A dead thread settles nothing, so the task ends now. Its scratch is never reused, since others may still run. */
  lose(thread: Thread, error: unknown): void {
    if (!this.has(thread)) return;
    this.fail(error);
    this.scratches.clear();
    this.end();
  }

  tick(): void {
    const progress = this.queue.fractionSettled;
    this.stillTicks = progress === this.progress ? this.stillTicks + 1 : 0;
    this.progress = progress;
    if (!this.failure) this.guard(() => this.control.onProgress?.(progress));
  }

  interrupt(): void {
    for (const scratch of this.scratches.values()) interrupt(scratch.view());
  }

  private guard(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.fail(error);
    }
  }

  private fail(error: unknown): void {
    this.failure ??= { error };
    this.interrupt();
    if (this.queue.abandon()) this.end();
  }
}
