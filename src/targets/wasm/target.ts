import type { CpuTarget } from "../../lanes/compile.ts";
import { moduleOf } from "./encoding.ts";
import { encodeFunction } from "./function.ts";
import { LANES } from "./homes.ts";

/** 128-bit WebAssembly SIMD, without the relaxed instructions, so that every machine gives the same bits. */
export const wasmTarget = ({ sharedMemory }: { sharedMemory: boolean }): CpuTarget => ({
  backend: "wasm",
  arithmetic: "portable",
  core: { vectorLanes: LANES.length, registers: 14, window: 90, crossing: 4, sharedLoad: 1, mostTogether: 4 },
  encode({ functions, slots }) {
    const indices = new Map(functions.map((fn, index) => [fn, index]));
    return moduleOf(
      functions.map((fn) => encodeFunction(fn, indices, slots)),
      sharedMemory,
    );
  },
});
