import type { CpuTarget } from "../../lanes/compile.ts";
import { moduleOf } from "./encoding.ts";
import { FunctionEncoder, LANES } from "./function.ts";

/** 128-bit WebAssembly SIMD, without the relaxed instructions, so that every machine gives the same bits. */
export const wasmTarget = ({ sharedMemory }: { sharedMemory: boolean }): CpuTarget => ({
  backend: "wasm",
  arithmetic: "portable",
  vectorLanes: LANES.length,
  encode({ functions }) {
    const indices = new Map(functions.map((fn, index) => [fn, index]));
    return moduleOf(
      functions.map((fn) => new FunctionEncoder(fn, indices).out),
      sharedMemory,
    );
  },
});
