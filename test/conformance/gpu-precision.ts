/** What GPUs promise. Integers and bools are exact. Floats are as the WGSL and Vulkan specifications bound them. */
import type { OperationName } from "../../src/ir/operations.ts";
import { isSameScalar } from "./job.ts";
import { expectationsOf, type Judge } from "./suite.ts";
import { numbersIn } from "./trials.ts";

/** A GPU may flush subnormals and assume that nothing is infinite, also in the steps of a longer formula. */
const isTame = (x: number): boolean => x === 0 || (Math.abs(x) > 1e-7 && Math.abs(x) < 1e7);

const EXACT = /^(add|sub|mul|neg|abs|sign|min|max|floor|ceil|trunc|round|step|select|transpose|to.*|.*Bits.*)$/;

/** The error allowed for each unit of a result's size, or absolutely for a result below 1. */
const ERRORS: Partial<Record<OperationName, number>> = {
  sin: 2 ** -11,
  cos: 2 ** -11,
  tan: 2 ** -7,
  asin: 2 ** -11,
  acos: 2 ** -11,
  atan: 2 ** -11,
  atan2: 2 ** -11,
};
const LARGEST_HALF = 65_504;
const USUAL_ERROR = 2 ** -16;

/** Where the languages say what an operation gives, for those that say less than the CPU does. */
const DOMAINS: Partial<Record<OperationName, (...x: number[]) => boolean>> = {
  sin: (x) => Math.abs(x) <= Math.PI,
  cos: (x) => Math.abs(x) <= Math.PI,
  tan: (x) => Math.abs(x) <= 1.5,
  atan2: (y) => y !== 0,
  asinh: (x) => Math.abs(x) <= 8,
  div: (x, y) => x !== -(2 ** 31) || y !== -1,
  rem: (x, y) => x !== -(2 ** 31) || y !== -1,
  pow: (x) => x > 0,
  clamp: (_, low, high) => low <= high,
};

export const isCloseEnough: Judge = (outcome, expected) => {
  const { overload, result } = outcome;
  const { operation } = overload;
  const operands = outcome.operands.map((words, i) => numbersIn(overload.operands[i], words));
  const floats = operands.filter((_, i) => overload.operands[i].scalar === "float").flat();
  const [actual, wanted] = [result, expected].map((words) => numbersIn(overload.result, words));
  const references = expectationsOf(outcome);
  if (!floats.every(isTame) && !/^is/.test(operation)) return true;
  if (operation === "packHalf2x16" && floats.some((x) => Math.abs(x) > LARGEST_HALF)) return true;
  return result.every((word, i) => {
    if (isSameScalar(word, expected[i], overload.result.scalar) || actual[i] === wanted[i]) return true;
    if (DOMAINS[operation]?.(...operands.map((numbers) => numbers[i] ?? numbers[0])) === false) return true;
    if (overload.result.scalar !== "float")
      return references[i] !== undefined && Math.abs(actual[i] - wanted[i]) <= (references[i].within ?? 0);
    const isDefined = references[i] || operation === "unpackHalf2x16";
    if (!isDefined || !isTame(wanted[i])) return true;
    const error = EXACT.test(operation) ? 0 : (ERRORS[operation] ?? USUAL_ERROR) * Math.max(Math.abs(wanted[i]), 1);
    return Math.abs(actual[i] - wanted[i]) <= error + 2 * (references[i]?.within ?? 0);
  });
};
