import { describe, expect, it } from "vitest";
import { FLOAT, INT, UINT } from "../../src/ir/types.ts";
import { floatOfWord, wordOfFloat } from "../../src/ir/words.ts";
import { INTERPRETERS } from "./job.ts";
import { isDerivative, OPERATION_NAMES } from "./overloads.ts";
import { Random } from "./random.ts";
import { inaccuraciesIn } from "./suite.ts";
import { SWEEPS, sweep } from "./sweeps.ts";
import { runTrial, WIDTH } from "./trials.ts";
import { trialsOf } from "./values.ts";

describe.each(INTERPRETERS)("$name", (interpreter) => {
  it.each(OPERATION_NAMES.filter((name) => !isDerivative(name)))("meets the reference for %s", async (operation) => {
    for (const trial of trialsOf(operation).filter(({ isUniform }) => !isUniform)) {
      const { faults, checked } = inaccuraciesIn(await runTrial(interpreter, trial));
      expect(faults.slice(0, 5)).toEqual([]);
      expect(checked).toBeGreaterThan(30);
    }
  });

  it.each(SWEEPS)("is accurate across $operation on $ranges", async (given) => {
    const { faults, checked } = inaccuraciesIn(await sweep(interpreter, given, 2048));
    expect(faults.slice(0, 5)).toEqual([]);
    expect(checked).toBeGreaterThan(1900);
  });

  it.each([INT, UINT])("divides $scalar exactly on either side of a multiple", async (type) => {
    const random = new Random(2);
    const rows = Array.from({ length: 4096 }, () => {
      const divisor = random.word() >>> random.below(32) || 1;
      const multiple = divisor * Math.floor((random.word() >>> random.pick([0, 0, 1, 8])) / divisor);
      return [[(multiple + random.pick([-1, 0, 1])) | 0], [divisor | 0]];
    });
    const columns = ["div", "rem"].map((operation) => ({
      overload: { operation, operands: [type, type], result: type },
      rows,
    }));
    expect(inaccuraciesIn(await runTrial(interpreter, { columns })).faults).toEqual([]);
  });

  async function evaluate(operation, rows, constants = []) {
    const overload = { operation, operands: rows[0].map(() => FLOAT), result: FLOAT };
    const padded = Array.from({ length: Math.max(rows.length, 2 * WIDTH) }, (_, i) => rows[i % rows.length]);
    const column = { overload, rows: padded.map((row) => row.map((x) => [wordOfFloat(x)])), constants };
    return (await runTrial(interpreter, { columns: [column] })).map(({ result }) => floatOfWord(result[0]));
  }

  it.each([
    ["sin", [0], 0],
    ["cos", [0], 1],
    ["sin", [Infinity], NaN],
    ["cos", [NaN], NaN],
    ["acos", [1], 0],
    ["atan2", [0, 0], 0],
    ["clamp", [NaN, 2, 3], 2],
    ["smoothstep", [0.1, 0.8, 0.8], 1],
    ["smoothstep", [1, 1, 2], 1],
    ["smoothstep", [0, 1, NaN], 0],
    ["min", [1, NaN], 1],
    ["max", [NaN, 1], NaN],
    ["max", [NaN, 0], 0, [1]],
    ["mod", [6, 3], 0],
    ["mod", [49, 49], 0],
    ["mix", [1e10, 0.25, 1], 0.25],
    ["pow", [0, 0.001], 0],
    ["pow", [0, 0], 1],
    ["pow", [-2, 2], NaN],
    ["pow", [-2, 2], 4, [1]],
    ["pow", [-2, 3], -8, [1]],
    ["pow", [-2, 16], NaN, [1]],
    ["pow", [3, 7], 2187, [1]],
    ["exp", [0], 1],
    ["exp", [-88], 0],
    ["exp2", [-126.01], 0],
    ["log", [0], -Infinity],
    ["log", [1], 0],
    ["tanh", [1e30], 1],
    ["tanh", [-Infinity], -1],
    ["cosh", [0], 1],
  ])("gives what shaders lean on for %s%o", async (operation, operands, expected, constants) => {
    const [result] = await evaluate(operation, [operands], constants);
    expect(result).toBe(expected);
  });

  it.each(["sin", "cos"])("keeps %s within 1 for any finite argument", async (operation) => {
    const random = new Random(3);
    const anySize = Array.from({ length: 2048 }, () => [2 ** random.between(0, 127.99) * random.pick([-1, 1])]);
    const peaks = Array.from({ length: 2048 }, (_, i) => [(i * Math.PI) / 2 + random.between(-3e-4, 3e-4)]);
    const results = await evaluate(operation, [...anySize, ...peaks]);
    expect(results.filter((y) => !(Math.abs(y) <= 1))).toEqual([]);
  });
});
