import { SCRATCH_ALIGNMENT } from "../../src/lanes/kernel.ts";
import { loadNative, nativeObstacle } from "../../src/node/native.ts";
import { compileKernel } from "../../src/render/cpu/compile.ts";
import { bind, type HeapRange, runRegion } from "../../src/render/cpu/runner.ts";
import { loadWasm } from "../../src/render/cpu/wasm-loader.ts";
import { type Evaluator, entryOf, RESULTS, resultWordsOf } from "./job.ts";

const PAGE_BYTES = 65_536;
/** Lies around each buffer and the scratch. A stray read of it spoils a result, and a stray write spoils it. */
const MOAT = { bytes: 4096, word: 0x7fc5a5a5 };
const align = (bytes: number): number => Math.ceil(bytes / SCRATCH_ALIGNMENT) * SCRATCH_ALIGNMENT;

const targetOf = (backend: "wasm" | "x64"): Evaluator => ({
  name: backend,
  arithmetic: backend === "x64" ? "fused" : "portable",
  async evaluate(job) {
    const { kernel } = await compileKernel(entryOf(job), { backend, sharedMemory: false });
    const contents = new Map(job.buffers).set(RESULTS.name, new Int32Array(resultWordsOf(job)));
    const buffers = new Map<string, HeapRange>();
    let bytes = MOAT.bytes;
    for (const [name, words] of contents) {
      buffers.set(name, { start: bytes / 4, words: words.length });
      bytes += align(words.byteLength) + MOAT.bytes;
    }
    const end = bytes + kernel.layout.scratchBytes;
    const memory = new WebAssembly.Memory({ initial: Math.ceil((end + MOAT.bytes) / PAGE_BYTES) });
    const heap = new Int32Array(memory.buffer).fill(MOAT.word);
    for (const [name, words] of contents) heap.set(words, buffers.get(name).start);

    const scratch = heap.subarray(bytes / 4, end / 4).fill(0);
    bind(scratch, kernel.layout, { uniforms: job.uniforms, buffers });
    const loaded = backend === "x64" ? loadNative(kernel, memory) : await loadWasm(kernel, memory);
    const [right, top] = job.isBatch ? [job.width * job.height, 1] : [job.width, job.height];
    const isFinished = runRegion(loaded, scratch, { left: 0, right, bottom: 0, top });
    loaded.dispose();
    if (!isFinished) throw new Error("the kernel met its loop limit");
    const { start, words } = buffers.get(RESULTS.name);
    const results = heap.slice(start, start + words);
    for (const { start, words } of buffers.values()) heap.fill(MOAT.word, start, start + words);
    scratch.fill(MOAT.word);
    if (heap.some((word) => word !== MOAT.word)) throw new Error("the kernel wrote outside its scratch and buffers");
    return results;
  },
});

/** x64 is left out on a machine that cannot run it, except in CI on x64. */
const hasNative = !nativeObstacle() || (process.env.CI && process.arch === "x64");

export const CPU_TARGETS = hasNative ? [targetOf("wasm"), targetOf("x64")] : [targetOf("wasm")];
