import type { EntryPoint } from "../../ir/nodes.ts";
import { compileForCpu } from "../../lanes/compile.ts";
import type { CompiledKernel, Kernel } from "../../lanes/kernel.ts";

export interface KernelOptions {
  readonly backend: Kernel["backend"];
  /** Whether the heap that the kernel will run in is shared between threads. */
  readonly sharedMemory: boolean;
}

/** Compiles a grid or batch entry to machine code. Only the target that is asked for is loaded. */
export async function compileKernel(entry: EntryPoint, options: KernelOptions): Promise<CompiledKernel> {
  const target =
    options.backend === "x64"
      ? (await import("../../targets/x64/target.ts")).x64Target(
          globalThis.process.platform === "win32" ? "windows" : "systemV",
        )
      : (await import("../../targets/wasm/target.ts")).wasmTarget(options);
  return compileForCpu(entry, target);
}
