import type { ScalarKind } from "./types.ts";

/**
 * The 32 bits of any scalar, as a signed integer. Scalars travel as bits because a JavaScript number would lose a
 * NaN's payload, and shaders do pack integers into floats. True is all ones, as in a SIMD mask.
 */
export type Word = number;

export const TRUE: Word = -1;
export const FALSE: Word = 0;

export const LARGEST_FLOAT = (2 - 2 ** -23) * 2 ** 127;
export const SMALLEST_NORMAL = 2 ** -126;

const floatView = new Float32Array(1);
const wordView = new Int32Array(floatView.buffer);

export function wordOfFloat(value: number): Word {
  floatView[0] = value;
  return wordView[0];
}

export function floatOfWord(word: Word): number {
  wordView[0] = word;
  return floatView[0];
}

export function wordOf(value: number | boolean, kind: ScalarKind): Word {
  if (kind === "bool") return value ? TRUE : FALSE;
  return kind === "float" ? wordOfFloat(Number(value)) : Number(value) | 0;
}

/** The number that a word stands for; a bool gives 0 or 1. */
export function numberOf(word: Word, kind: ScalarKind): number {
  if (kind === "float") return floatOfWord(word);
  if (kind === "bool") return word & 1;
  return kind === "uint" ? word >>> 0 : word;
}
