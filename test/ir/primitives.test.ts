import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { evaluate } from "../../src/ir/primitives.ts";
import { floatOfWord, numberOf, wordOf, wordOfFloat } from "../../src/ir/words.ts";

/** A finite float, in units of 2^-149. */
function exactOf(word) {
  const [exponent, fraction] = [(word >>> 23) & 0xff, BigInt(word & 0x7fffff)];
  const size = exponent === 0 ? fraction : (fraction | 0x800000n) << BigInt(exponent - 1);
  return word < 0 ? -size : size;
}

/** The float nearest to a number of units of 2^-298, with ties to even. */
function nearestFloat(units) {
  const size = units < 0n ? -units : units;
  const dropped = BigInt(Math.max(size.toString(2).length - 24, 149));
  const [kept, rest, half] = [size >> dropped, size % (1n << dropped), 1n << (dropped - 1n)];
  const rounded = kept + (rest > half || (rest === half && kept % 2n === 1n) ? 1n : 0n);
  return Math.fround(Number(rounded) * 2 ** (Number(dropped) - 298)) * (units < 0n ? -1 : 1);
}

const finite = fc.float({ noNaN: true, noDefaultInfinity: true }).map(wordOfFloat);
const moderate = fc.integer({ min: wordOfFloat(0.01), max: wordOfFloat(100) });

describe.each([
  ["fmadd", 1n, 1n],
  ["fmsub", 1n, -1n],
  ["fnmadd", -1n, 1n],
])("%s", (primitive, productSign, addendSign) => {
  function check(a, b, c) {
    const exact = productSign * exactOf(a) * exactOf(b) + ((addendSign * exactOf(c)) << 149n);
    expect(floatOfWord(evaluate(primitive, a, b, c)) + 0).toBe(nearestFloat(exact) + 0);
  }

  it("rounds once", () => {
    fc.assert(fc.property(finite, finite, finite, check), { seed: 1, numRuns: 1000 });
    fc.assert(fc.property(moderate, moderate, moderate, check), { seed: 2, numRuns: 1000 });
  });

  it("rounds once where a double would round to a tie first", () => {
    // 4097 * 4099 lies halfway between two floats, and the addend is too small for a double to keep.
    for (const c of [1e-20, -1e-20, 0]) for (const b of [4097, 4099]) check(...[4097, b, c].map(wordOfFloat));
  });
});

describe("primitives", () => {
  const onFloats = (primitive, ...operands) => floatOfWord(evaluate(primitive, ...operands.map(wordOfFloat)));

  it("round halves to even, and keep the sign of zero", () => {
    expect([0.5, 1.5, 2.5, -0.5, -1.5, -2.5, -0.2].map((x) => onFloats("fround", x))).toEqual([
      0, 2, 2, -0, -2, -2, -0,
    ]);
  });

  it.each(["fmin", "fmax"])("%s keeps its first operand on a tie or a NaN", (primitive) => {
    const pairs = [
      [0, -0],
      [-0, 0],
      [1, NaN],
      [NaN, 1],
    ];
    expect(pairs.map((pair) => onFloats(primitive, ...pair))).toEqual([0, -0, 1, NaN]);
  });

  it("saturate on the way to an int", () => {
    const ints = [-1.9, 1.9, 3e9, -3e9, NaN].map((x) => evaluate("ftoi", wordOfFloat(x)));
    expect(ints).toEqual([-1, 1, 2 ** 31 - 1, -(2 ** 31), 0]);
  });

  it("keep a NaN's payload when they only move bits", () => {
    expect(evaluate("fabs", evaluate("fneg", 0x7f812345))).toBe(0x7f812345);
  });
});

it("reads a word by its kind", () => {
  expect(["int", "uint", "bool"].map((kind) => numberOf(-1, kind))).toEqual([-1, 2 ** 32 - 1, 1]);
  expect([wordOf(2 ** 32 - 1, "uint"), wordOf(true, "bool"), wordOf(1, "float")]).toEqual([-1, -1, 0x3f800000]);
});
