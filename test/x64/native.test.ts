import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { compileForCpu } from "../../src/lanes/compile.ts";
import { loadNative, nativeObstacle } from "../../src/node/native.ts";
import { bind, runRegion } from "../../src/render/cpu/runner.ts";
import { Assembler, newLabel, RAX, RCX, RDI, RDX, RSI } from "../../src/targets/x64/assembler.ts";
import { AVX, GENERAL } from "../../src/targets/x64/instructions.ts";
import { x64Target } from "../../src/targets/x64/target.ts";
import { entryOf, interpreterWith, RESULTS, resultWordsOf } from "../conformance/job.ts";
import { jobOf } from "../lanes/compile.ts";

const KEPT = [6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
/** Word addresses in the heap. */
const [BEFORE, AFTER, SCRATCH] = [1024, 2048, 4096];

/** Calls Windows code from System V, with known values in the registers that it must keep, and saves what they then hold. */
function calledAsOnWindows(code: Uint8Array): Uint8Array {
  const assembler = new Assembler();
  const start = newLabel();
  const inHeap = (word: number, register: number) => ({
    base: RSI,
    index: undefined,
    displacement: 4 * word + 16 * register,
  });
  for (const register of KEPT) assembler.vex(AVX.vmovups128, register, 0, inHeap(BEFORE, register));
  assembler.general(GENERAL.load, RCX, RDI, true);
  assembler.general(GENERAL.load, RDX, RSI, true);
  assembler.general(GENERAL.load, RDI, RAX, true);
  assembler.call(start);
  // RSI is one of those that Windows keeps.
  for (const register of KEPT) assembler.vex(AVX.vmovups128Store, register, 0, inHeap(AFTER, register));
  assembler.return();
  assembler.bind(start);
  return Buffer.concat([assembler.finish(), code]);
}

const mappings = () =>
  readFileSync("/proc/self/maps", "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(/\s+/))
    .filter(([, , , , , path]) => !path)
    .map(([range, permissions]) => ({
      permissions,
      bytes: range
        .split("-")
        .map((at) => Number.parseInt(at, 16))
        .reduce((a, b) => b - a),
    }));
const bytesMapped = (wanted: string) =>
  mappings().reduce((sum, { permissions, bytes }) => sum + (permissions === wanted ? bytes : 0), 0);

describe.skipIf(process.platform !== "linux" || nativeObstacle())("native code", () => {
  const march = "float t = uv.x; while (t < 3.) t += sqrt(t) + uv.y; color = sin(t * vec4(1., 2., 3., 4.));";

  test("keeps the Windows calling convention", async () => {
    const job = await jobOf("", march);
    const { kernel } = compileForCpu(entryOf(job), x64Target("windows"));
    const memory = new WebAssembly.Memory({ initial: 2 });
    const heap = new Int32Array(memory.buffer);
    const sentinels = Int32Array.from({ length: 40 }, (_, i) => 1000 + i);
    heap.set(sentinels, BEFORE + 24);
    const words = resultWordsOf(job);
    bind(heap.subarray(SCRATCH), kernel.layout, {
      uniforms: job.uniforms,
      buffers: new Map([[RESULTS.name, { start: 0, words }]]),
    });
    const loaded = loadNative({ ...kernel, code: calledAsOnWindows(kernel.code) }, memory);
    expect(runRegion(loaded, heap.subarray(SCRATCH), { left: 0, right: job.width, bottom: 0, top: job.height })).toBe(
      true,
    );
    loaded.dispose();
    expect(heap.slice(0, words)).toEqual(await interpreterWith("fused").evaluate(job));
    expect(heap.slice(AFTER + 24, AFTER + 64)).toEqual(sentinels);
  });

  test("is executable but not writable, and is unmapped when it is disposed of", () => {
    const size = 64 << 20;
    const [executable, both] = [bytesMapped("r-xp"), bytesMapped("rwxp")];
    const loaded = loadNative({ code: new Uint8Array(size).fill(0xc3) }, new WebAssembly.Memory({ initial: 1 }));
    // V8 maps a little code of its own meanwhile.
    expect(bytesMapped("r-xp") - executable).toBeGreaterThan(0.9 * size);
    expect(bytesMapped("rwxp") - both).toBeLessThan(0.1 * size);
    loaded.dispose();
    expect(bytesMapped("r-xp") - executable).toBeLessThan(0.1 * size);
    expect(() => loaded.run(0)).toThrow("disposed");
  });
});
