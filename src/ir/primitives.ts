import { FALSE, floatOfWord, TRUE, type Word, wordOfFloat } from "./words.ts";

type Evaluate = (a: Word, b: Word, c: Word) => Word;

const arithmetic =
  (compute: (a: number, b: number) => number): Evaluate =>
  (a, b) =>
    wordOfFloat(compute(floatOfWord(a), floatOfWord(b)));

const comparison =
  (holds: (a: number, b: number) => boolean): Evaluate =>
  (a, b) =>
    holds(floatOfWord(a), floatOfWord(b)) ? TRUE : FALSE;

const doubleView = new Float64Array(1);
const doubleBits = new BigInt64Array(doubleView.buffer);

/** a * b + c with one rounding. The product is exact in a double; rounding the sum to odd avoids a double rounding. */
function fusedMultiplyAdd(a: number, b: number, c: number): Word {
  const product = a * b;
  const sum = product + c;
  const share = sum - product;
  const error = product - (sum - share) + (c - share);
  if (error === 0 || !Number.isFinite(sum)) return wordOfFloat(sum);
  doubleView[0] = sum;
  if ((doubleBits[0] & 1n) === 0n) doubleBits[0] += error > 0 === sum > 0 ? 1n : -1n;
  return wordOfFloat(doubleView[0]);
}

function roundToEven(x: number): number {
  const rounded = Math.round(x);
  return rounded - x === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

const SIGN = 1 << 31;

/**
 * What a CPU does in about one vector instruction, and what each means, bit for bit. Only the sign and payload of a
 * NaN that arithmetic produces are left to the hardware. Every other operation is built from these in `builtins/`.
 */
export const PRIMITIVES = {
  fadd: arithmetic((a, b) => a + b),
  fsub: arithmetic((a, b) => a - b),
  fmul: arithmetic((a, b) => a * b),
  fdiv: arithmetic((a, b) => a / b),
  fsqrt: arithmetic(Math.sqrt),
  ffloor: arithmetic(Math.floor),
  fceil: arithmetic(Math.ceil),
  ftrunc: arithmetic(Math.trunc),
  fround: arithmetic(roundToEven),
  fneg: (a) => a ^ SIGN,
  fabs: (a) => a & ~SIGN,
  /** As GLSL defines them: the first operand wins a tie, and wins when either is NaN. */
  fmin: (a, b) => (floatOfWord(b) < floatOfWord(a) ? b : a),
  fmax: (a, b) => (floatOfWord(a) < floatOfWord(b) ? b : a),
  /** a * b + c, a * b - c and c - a * b, rounded once. */
  fmadd: (a, b, c) => fusedMultiplyAdd(floatOfWord(a), floatOfWord(b), floatOfWord(c)),
  fmsub: (a, b, c) => fusedMultiplyAdd(floatOfWord(a), floatOfWord(b), -floatOfWord(c)),
  fnmadd: (a, b, c) => fusedMultiplyAdd(-floatOfWord(a), floatOfWord(b), floatOfWord(c)),
  feq: comparison((a, b) => a === b),
  fne: comparison((a, b) => a !== b),
  flt: comparison((a, b) => a < b),
  fle: comparison((a, b) => a <= b),
  fgt: comparison((a, b) => a > b),
  fge: comparison((a, b) => a >= b),

  iadd: (a, b) => (a + b) | 0,
  isub: (a, b) => (a - b) | 0,
  imul: (a, b) => Math.imul(a, b),
  iabs: (a) => Math.abs(a) | 0,
  imin: (a, b) => Math.min(a, b),
  imax: (a, b) => Math.max(a, b),
  umin: (a, b) => (a >>> 0 < b >>> 0 ? a : b),
  umax: (a, b) => (a >>> 0 > b >>> 0 ? a : b),
  ieq: (a, b) => (a === b ? TRUE : FALSE),
  ilt: (a, b) => (a < b ? TRUE : FALSE),
  igt: (a, b) => (a > b ? TRUE : FALSE),

  and: (a, b) => a & b,
  andNot: (a, b) => a & ~b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  not: (a) => ~a,
  /** Shifts use the low five bits of the count. */
  shl: (a, b) => a << b,
  shr: (a, b) => (a >>> b) | 0,
  sar: (a, b) => a >> b,
  select: (condition, a, b) => (condition ? a : b),

  copy: (a) => a,
  itof: (a) => wordOfFloat(a),
  /** Truncates and saturates; NaN gives 0. */
  ftoi: (a) => Math.min(Math.max(floatOfWord(a), SIGN), ~SIGN) | 0,
} as const satisfies Record<string, Evaluate>;

export type Primitive = keyof typeof PRIMITIVES;

export const evaluate = (primitive: Primitive, a: Word, b: Word = 0, c: Word = 0): Word =>
  (PRIMITIVES[primitive] as Evaluate)(a, b, c);
