import { HEADER, type Kernel } from "../../lanes/kernel.ts";
import type { LoadedKernel } from "./runner.ts";

export async function loadWasm({ code }: Kernel, heap: WebAssembly.Memory): Promise<LoadedKernel> {
  const { instance } = await WebAssembly.instantiate(code as Uint8Array<ArrayBuffer>, { host: { heap } });
  const run = instance.exports.run as (scratch: number) => void;
  return {
    run(scratch) {
      try {
        run(scratch);
        return true;
      } catch (error) {
        // A kernel halts by trapping. Any other trap is a fault in the compiler.
        const header = new Int32Array(heap.buffer, scratch, HEADER.words);
        if (error instanceof WebAssembly.RuntimeError && header[HEADER.fuel] < header[HEADER.fuelFloor]) return false;
        throw error;
      }
    },
    dispose() {},
  };
}
