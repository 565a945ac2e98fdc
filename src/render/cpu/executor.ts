import { MarchlightError } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/render.ts";
import type { CompiledKernel, Kernel } from "../../lanes/kernel.ts";
import type { Control } from "../device.ts";
import type { Block, Heap } from "./heap.ts";
import { bind, type KernelBindings, runawayLoopOf } from "./runner.ts";
import type { Extent } from "./tiles.ts";

/** One kernel over an extent that is not empty. */
export interface Task {
  readonly compiled: CompiledKernel;
  readonly bindings: KernelBindings;
  readonly extent: Extent;
}

/** The threads that a CPU device runs on. */
export interface Executor {
  readonly heap: Heap;
  readonly backend: Kernel["backend"];
  readonly threads: number;
  /** Settles only when no thread touches the task's memory any more, even after an abort. */
  run(task: Task, control: Control): Promise<void>;
  /** Frees the kernel's code. */
  unload(kernel: Kernel): void;
}

/** A scratch area in which one thread can run the task. */
export function scratchFor(heap: Heap, { compiled, bindings }: Task): Block {
  const { layout } = compiled.kernel;
  const scratch = heap.reserve(Math.ceil(layout.scratchBytes / 4));
  bind(scratch.view(), layout, bindings);
  return scratch;
}

/** Names the loop that met the limit in `scratch`. */
export function runawayError({ kernel, loops }: CompiledKernel, scratch: Block): MarchlightError {
  const span = loops[runawayLoopOf(scratch.view(), kernel.layout)];
  return new MarchlightError([{ severity: "error", message: messages.runawayLoop(), span }]);
}
