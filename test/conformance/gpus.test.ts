import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { defineFunction } from "../../src/ir/builder.ts";
import { IVEC2, VEC3 } from "../../src/ir/types.ts";
import { gpuTrialsOf, madeExact } from "./gpu-jobs.ts";
import { isCloseEnough } from "./gpu-precision.ts";
import { GPUS, type GpuEvaluator } from "./gpus.ts";
import { interpreterWith } from "./job.ts";
import { isDerivative, OPERATION_NAMES } from "./overloads.ts";
import { randomJob } from "./programs/generate.ts";
import { disagreementsIn, disagreementsOn } from "./suite.ts";

const SEEDS = Array.from({ length: 12 }, (_, seed) => seed);

/** A GPU may ignore the sign of zero. */
const withUnsignedZeros = (words: Int32Array) => Array.from(words, (word) => (word === 1 << 31 ? 0 : word));

describe.each(GPUS)("$name", ({ name, open }) => {
  let gpu: GpuEvaluator;
  beforeAll(async () => {
    gpu = await open();
  });
  afterAll(() => gpu.close());

  it.each(OPERATION_NAMES.filter((name) => !isDerivative(name)))(
    "agrees with the interpreter on %s",
    async (operation) => {
      expect((await disagreementsOn(operation, gpu, isCloseEnough, gpuTrialsOf(operation))).slice(0, 3)).toEqual([]);
    },
  );

  it("takes differences across each quad, with y up", async () => {
    // WebGL may give a quad one difference for both of its rows, so there the value has no product of x and y.
    const compute = defineFunction("differences", { cell: IVEC2 }, VEC3, (builder, cell) => {
      const [x, y] = cell.toFloat().parts();
      const value = x.mul(name === "WebGPU" ? x.add(y) : x).sub(y.mul(y).mul(y));
      return builder.vector(value.dFdx(), value.dFdy(), value.fwidth());
    });
    expect(
      await disagreementsIn({ compute, width: 4, height: 4, uniforms: new Map(), buffers: new Map() }, gpu),
    ).toEqual([]);
  });

  it.each(SEEDS)("gives the interpreter's bits for random program %i", async (seed) => {
    const job = madeExact(randomJob(seed));
    const expected = await interpreterWith("portable").evaluate(job);
    expect(withUnsignedZeros(await gpu.evaluate(job))).toEqual(withUnsignedZeros(expected));
  });
});
