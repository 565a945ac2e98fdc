import { describe, expect, it } from "vitest";
import { reachOf, walk } from "../../src/ir/walk.ts";
import { CPU_TARGETS } from "./cpu.ts";
import { interpreterWith } from "./job.ts";
import { randomJob } from "./programs/generate.ts";
import { disagreementsIn } from "./suite.ts";

const SEEDS = Array.from({ length: 60 }, (_, seed) => seed);
const jobOf = (seed) => randomJob(seed, { isForCpu: true });

describe.each(CPU_TARGETS)("$name", (target) => {
  it.each(SEEDS)("agrees with the interpreter on random program %i", async (seed) => {
    expect((await disagreementsIn(jobOf(seed), target)).slice(0, 3)).toEqual([]);
  });
});

describe("the random programs", () => {
  it("use every kind of statement", () => {
    const kinds = new Set();
    for (const seed of SEEDS) {
      for (const { body } of reachOf(jobOf(seed).compute).functions) walk(body, ({ kind }) => kinds.add(kind));
    }
    expect([...kinds].sort().join(" ")).toBe(
      "break bufferLoad bufferStore call construct continue declare discard distinct extract if load loop operation return sample store",
    );
  });

  it("mostly give different cells different traces", async () => {
    let varied = 0;
    for (const seed of SEEDS.slice(0, 20)) {
      const words = await interpreterWith("portable").evaluate(jobOf(seed));
      if (new Set(words.slice(0, 160).filter((_, i) => i % 5 === 4)).size > 4) varied++;
    }
    expect(varied).toBeGreaterThan(12);
  });
});
