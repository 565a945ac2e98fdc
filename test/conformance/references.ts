/** What each componentwise operation should give, in doubles and BigInts, with no use of the project's own maths. */
import type { OperationName } from "../../src/ir/operations.ts";
import type { ScalarKind } from "../../src/ir/types.ts";

/** A value, and how far from it a result may be. Nothing is expected where the operation is not defined. */
export type Expectation = { readonly value: number; readonly within?: number } | undefined;

type Reference = (x: number[], kind: ScalarKind) => Expectation;

const { abs, fround, max, min } = Math;
const SMALLEST_NORMAL = 2 ** -126;

/** The gap between floats at x. Results below the smallest normal float may be flushed. */
export const ulp = (x: number): number => max(2 ** (Math.floor(Math.log2(abs(x))) - 23), SMALLEST_NORMAL);

const isModest = (x: number): boolean => x === 0 || (abs(x) > 1e-10 && abs(x) < 1e10);
const isSubnormal = (x: number): boolean => x !== 0 && abs(x) < SMALLEST_NORMAL;

const exact =
  (compute: (...x: number[]) => number | boolean): Reference =>
  (x) => ({ value: Number(compute(...x)) });

/** `within` is given the true value and the operands, and gives nothing outside the operation's domain. */
const near =
  (compute: (...x: number[]) => number, within: (value: number, ...x: number[]) => number | false): Reference =>
  (x) => {
    const value = compute(...x);
    const error = within(value, ...x);
    return error === false ? undefined : { value, within: error };
  };

const wrap = (x: bigint, kind: ScalarKind): number =>
  Number(kind === "int" ? BigInt.asIntN(32, x) : BigInt.asUintN(32, x));

/** For floats and integers alike. A double rounds a sum, product or quotient of floats harmlessly. */
const arithmetic =
  (compute): Reference =>
  (x, kind) => ({ value: kind === "float" ? fround(compute(...x)) : wrap(compute(...x.map(BigInt)), kind) });

const bits = (x: number): DataView => new DataView(Float32Array.of(x).buffer);
const floatOfBits = (x: number): number => new Float32Array(Uint32Array.of(x).buffer)[0];
const floatBits =
  (read: "getInt32" | "getUint32"): Reference =>
  ([x]) =>
    Number.isNaN(x) ? undefined : { value: bits(x)[read](0, true) };

const saturate = (x: number, low: number, high: number): number =>
  Number.isNaN(x) ? 0 : min(max(Math.trunc(x), low), high);
const roundToEven = (x: number): number => (abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x));

/** With a NaN among the operands, which one wins is tested by example. */
const ordered = (compute: (...x: number[]) => number): Reference => near(compute, (value) => !Number.isNaN(value) && 0);

function smoothstep(from: number, to: number, x: number): number {
  const t = min(max((x - from) / (to - from), 0), 1);
  return t * t * (3 - 2 * t);
}

/** Between multiples of y, where rounding cannot choose the other side. */
function modError(_: number, x: number, y: number): number | false {
  const distance = abs(x / y - Math.round(x / y));
  const isClear = x % y === 0 || distance > 2 * ulp(x / y);
  return isModest(x) && isModest(y) && y !== 0 && abs(x / y) < 1e6 && isClear && 2 * ulp(max(abs(x), abs(y)));
}

const sineError = (x: number): number | false => (abs(x) <= 4000 ? 2.5e-7 : abs(x) <= 50_000 && 1e-6);
const growthError = (value: number, x: number): number => (4 + 2 * abs(x)) * ulp(value);

function powError(value: number, x: number, y: number): number | false {
  const isDefined = (x > 0 || (x === 0 && y > 0)) && isModest(x) && isModest(y) && value < 1e38;
  return isDefined && (value === 0 ? SMALLEST_NORMAL : (4 + abs(y) + 3 * abs(Math.log2(value))) * ulp(value));
}

export const REFERENCES: Partial<Record<OperationName, Reference>> = {
  add: arithmetic((a, b) => a + b),
  sub: arithmetic((a, b) => a - b),
  mul: arithmetic((a, b) => a * b),
  div: arithmetic((a, b) => (b === 0n ? a : a / b)),
  rem: arithmetic((a, b) => (b === 0n ? 0n : a % b)),
  neg: arithmetic((a) => -a),
  eq: exact((a, b) => a === b),
  ne: exact((a, b) => a !== b),
  lt: exact((a, b) => a < b),
  le: exact((a, b) => a <= b),
  gt: exact((a, b) => a > b),
  ge: exact((a, b) => a >= b),
  and: arithmetic((a, b) => a & b),
  or: arithmetic((a, b) => a | b),
  xor: arithmetic((a, b) => a ^ b),
  not: (x, kind) => arithmetic((a) => (kind === "bool" ? 1n - a : ~a))(x, kind),
  shl: arithmetic((a, b) => a << (b & 31n)),
  shr: arithmetic((a, b) => a >> (b & 31n)),
  select: exact((condition, a, b) => (condition ? a : b)),

  toFloat: exact(fround),
  toInt: ([x], kind) => ({ value: (kind === "float" ? saturate(x, -(2 ** 31), 2 ** 31 - 1) : x) | 0 }),
  toUint: ([x]) => ({ value: saturate(x, -(2 ** 31), 2 ** 32 - 1) >>> 0 }),
  toBool: exact((x) => x !== 0),
  floatBitsToInt: floatBits("getInt32"),
  floatBitsToUint: floatBits("getUint32"),
  intBitsToFloat: exact(floatOfBits),
  uintBitsToFloat: exact(floatOfBits),

  abs: ([x], kind) => ({ value: kind === "int" ? abs(x) | 0 : abs(x) }),
  sign: ordered(Math.sign),
  min: ordered(min),
  max: ordered(max),
  clamp: ordered((x, low, high) => min(max(x, low), high)),
  floor: exact(Math.floor),
  ceil: exact(Math.ceil),
  trunc: exact(Math.trunc),
  round: exact(roundToEven),
  fract: exact((x) => fround(x - Math.floor(x))),
  mod: near((x, y) => x - y * Math.floor(x / y), modError),
  mix: near(
    (x, y, t) => x * (1 - t) + y * t,
    (_, x, y, t) => [x, y, t].every(isModest) && (t === 0 || t === 1 ? 0 : 2 * ulp(abs(x) + abs(x * t) + abs(y * t))),
  ),
  step: exact((edge, x) => !(x < edge)),
  smoothstep: near(smoothstep, (_, from, to, x) => [from, to, x].every(isModest) && from !== to && 4e-7),
  isnan: exact(Number.isNaN),
  isinf: exact((x) => abs(x) === Infinity),

  sqrt: exact((x) => fround(Math.sqrt(x))),
  inversesqrt: near(
    (x) => 1 / Math.sqrt(x),
    (value) => 1.5 * ulp(value),
  ),
  pow: near(Math.pow, powError),
  exp: near(Math.exp, growthError),
  exp2: near(
    (x) => 2 ** x,
    (value, x) => (Number.isInteger(x) && x >= -126 ? 0 : 3 * ulp(value)),
  ),
  log: near(Math.log, (value, x) => !isSubnormal(x) && 6 * ulp(value)),
  log2: near(Math.log2, (value, x) => !isSubnormal(x) && (Number.isInteger(value) ? 0 : 5 * ulp(value))),

  radians: near(
    (x) => (x * Math.PI) / 180,
    (value) => 1.5 * ulp(value),
  ),
  degrees: near(
    (x) => (x * 180) / Math.PI,
    (value) => 1.5 * ulp(value),
  ),
  sin: near(Math.sin, (_, x) => sineError(x)),
  cos: near(Math.cos, (_, x) => sineError(x)),
  tan: near(Math.tan, (value, x) => abs(x) <= 4000 && abs(value) < 1e4 && 4e-7 * (1 + value ** 2)),
  asin: near(Math.asin, (value) => 5 * ulp(value)),
  acos: near(Math.acos, () => 6e-7),
  atan: near(Math.atan, () => 6e-7),
  atan2: near(Math.atan2, (_, y, x) => isModest(y) && isModest(x) && (x !== 0 || y !== 0) && 8e-7),
  sinh: near(Math.sinh, (_, x) => growthError(Math.cosh(x), x)),
  cosh: near(Math.cosh, growthError),
  tanh: near(Math.tanh, (_, x) => !Number.isNaN(x) && 2.5e-7),
  asinh: near(Math.asinh, (value, x) => abs(x) < 1e38 && 3 * ulp(max(abs(value), 1))),
  acosh: near(Math.acosh, (value, x) => x >= 1 && x < 1e38 && 3 * ulp(max(value, 1)) + 1e-7 / (value || 1)),
  atanh: near(Math.atanh, (value) => 3 * ulp(max(abs(value), 1))),
};

export function isMet(actual: number, { value, within = 0 }: NonNullable<Expectation>): boolean {
  if (Number.isNaN(value)) return Number.isNaN(actual);
  return (
    actual === value || (Number.isFinite(fround(value)) ? abs(actual - value) <= within : actual === fround(value))
  );
}
