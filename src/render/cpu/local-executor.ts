import type { Kernel } from "../../lanes/kernel.ts";
import type { Control } from "../device.ts";
import { type Executor, runawayError, scratchFor, type Task } from "./executor.ts";
import { Heap } from "./heap.ts";
import { type LoadedKernel, runRegion } from "./runner.ts";
import { COUNTER_BYTES, TileQueue } from "./tiles.ts";
import { loadWasm } from "./wasm-loader.ts";

/** How long the thread is kept from its other duties. */
const SLICE_MS = 12;

/** A message, unlike a timer, is neither delayed nor throttled. */
function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(undefined);
  });
}

/** Runs WebAssembly on the calling thread, in slices and on unshared memory, as an ordinary page must. */
export class LocalExecutor implements Executor {
  readonly heap = new Heap({ shared: false });
  readonly backend = "wasm";
  readonly threads = 1;
  private readonly loaded = new WeakMap<Kernel, Promise<LoadedKernel>>();
  private sliceMs = 0;

  async run(task: Task, { signal, onProgress }: Control): Promise<void> {
    const { kernel } = task.compiled;
    const loading = this.loaded.get(kernel) ?? loadWasm(kernel, this.heap.memory);
    this.loaded.set(kernel, loading);
    const loaded = await loading;
    signal?.throwIfAborted();

    const queue = new TileQueue(task.extent, new ArrayBuffer(COUNTER_BYTES), 1);
    const scratch = scratchFor(this.heap, task);
    try {
      for (let claim = queue.claim(); claim; claim = queue.claim()) {
        const start = performance.now();
        if (!runRegion(loaded, scratch.view(), claim)) throw runawayError(task.compiled, scratch);
        const ms = performance.now() - start;
        queue.settle(claim, ms);
        this.sliceMs += ms;
        if (this.sliceMs < SLICE_MS) continue;
        this.sliceMs = 0;
        onProgress?.(queue.fractionSettled);
        await nextTurn();
        signal?.throwIfAborted();
      }
    } finally {
      scratch.release();
    }
  }

  /** The garbage collector frees an instance once no task runs it. */
  unload(kernel: Kernel): void {
    this.loaded.delete(kernel);
  }
}
