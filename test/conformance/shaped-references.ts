/** What the operations that mix components should give, on operands of ordinary size. Matrices are in columns. */
import type { OperationName } from "../../src/ir/operations.ts";
import type { BasicType } from "../../src/ir/types.ts";
import type { Expectation } from "./references.ts";

type Reference = (x: number[][], types: readonly BasicType[]) => Expectation[];

const range = (length: number): number[] => Array.from({ length }, (_, i) => i);
const dot = (a: number[], b: number[]): number => a.reduce((sum, x, i) => sum + x * b[i], 0);
const length = (v: number[]): number => Math.hypot(...v);
const rowsOf = (type: BasicType): number => (type.kind === "matrix" ? type.rows : 1);

const exact =
  (compute: (x: number[][], types: readonly BasicType[]) => (number | boolean)[]): Reference =>
  (x, types) =>
    compute(x, types).map((value) => ({ value: Number(value) }));

/** Rounding errors grow with the terms of a sum, whose size is `scale`, however small the sum is. */
const near =
  (compute: (x: number[][], types: readonly BasicType[]) => number[], scale: (x: number[][]) => number): Reference =>
  (x, types) => {
    const isOrdinary = x.flat().every((c) => c === 0 || (Math.abs(c) > 1e-6 && Math.abs(c) < 1e6));
    const within = 4e-7 * scale(x);
    return isOrdinary && within < Infinity ? compute(x, types).map((value) => ({ value, within })) : [];
  };

const product = (x: number[][]): number => x.reduce((size, v) => size * length(v), 1);

function matmul([a, b]: number[][], [left]: readonly BasicType[]): number[] {
  const rows = rowsOf(left);
  const inner = a.length / rows;
  const entry = (column: number, row: number): number =>
    range(inner).reduce((sum, k) => sum + a[k * rows + row] * b[column * inner + k], 0);
  return range(b.length / inner).flatMap((column) => range(rows).map((row) => entry(column, row)));
}

/** By Gauss-Jordan elimination. */
function eliminate(m: number[]): { determinant: number; inverse: number[] } {
  const n = Math.sqrt(m.length);
  const lines = range(n).map((i) => [...m.slice(i * n, (i + 1) * n), ...range(n).map((j) => Number(i === j))]);
  let determinant = 1;
  for (const i of range(n)) {
    const best = range(n)
      .slice(i)
      .reduce((a, b) => (Math.abs(lines[b][i]) > Math.abs(lines[a][i]) ? b : a));
    [lines[i], lines[best]] = [lines[best], lines[i]];
    const pivot = lines[i][i];
    if (pivot === 0) return { determinant: 0, inverse: [] };
    determinant *= best === i ? pivot : -pivot;
    lines[i] = lines[i].map((x) => x / pivot);
    for (const j of range(n)) if (j !== i) lines[j] = lines[j].map((x, k) => x - lines[j][i] * lines[i][k]);
  }
  return { determinant, inverse: lines.flatMap((line) => line.slice(n)) };
}

const determinantScale = (m: number[]): number => length(m) ** Math.sqrt(m.length) / 2;

function inverseScale([m]: number[][]): number {
  const { determinant, inverse } = eliminate(m);
  const condition = determinantScale(m) / Math.abs(determinant);
  return condition < 1e4 ? condition * length(inverse) : Infinity;
}

const refraction = ([incident, normal, [ratio]]: number[][]): number =>
  1 - ratio ** 2 * (1 - dot(normal, incident) ** 2);

function refract(x: number[][]): number[] {
  const [incident, normal, [ratio]] = x;
  const bend = ratio * dot(normal, incident) + Math.sqrt(refraction(x));
  return incident.map((c, i) => (refraction(x) < 0 ? 0 : ratio * c - bend * normal[i]));
}

function refractScale(x: number[][]): number {
  const size = x.reduce((all, v) => all * (1 + length(v)), 1) ** 2;
  return Math.abs(refraction(x)) > 0.01 && size < 1e4 ? size : Infinity;
}

const floatOfHalf = (half: number): number => {
  const [sign, exponent, fraction] = [half & 0x8000 ? -1 : 1, (half >> 10) & 31, (half & 1023) / 1024];
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? 1 + fraction : fraction) * 2 ** (Math.max(exponent, 1) - 15);
};

/** Searches the halves, which are in order, for the nearest. Infinity stands where 65536 would. */
function halfOfFloat(x: number): number {
  if (Number.isNaN(x)) return 0x7e00;
  let below = 0;
  for (let step = 0x4000; step >= 1; step /= 2) if (floatOfHalf(below + step) <= Math.abs(x)) below += step;
  const middle = (floatOfHalf(below) + Math.min(floatOfHalf(below + 1), 65536)) / 2;
  const isUp = Math.abs(x) > middle || (Math.abs(x) === middle && below % 2 === 1);
  return (x < 0 || Object.is(x, -0) ? 0x8000 : 0) + below + Number(isUp);
}

const pack = (half: (x: number) => number): Reference =>
  exact(([[x, y]]) => [(half(x) & 0xffff) + (half(y) & 0xffff) * 0x10000]);
const unpack = (float: (half: number) => number): Reference =>
  exact(([[word]]) => [word & 0xffff, word >>> 16].map((half) => Math.fround(float(half))));

const quantize = (low: number, scale: number) => (x: number) => {
  const scaled = Math.fround((x > low ? Math.min(x, 1) : low) * scale);
  return Math.abs(scaled % 1) === 0.5 ? 2 * Math.round(scaled / 2) : Math.round(scaled);
};

export const SHAPED_REFERENCES: Partial<Record<OperationName, Reference>> = {
  any: exact(([v]) => [v.some(Boolean)]),
  all: exact(([v]) => [v.every(Boolean)]),
  length: near(([v]) => [length(v)], product),
  distance: near(
    ([a, b]) => [length(a.map((x, i) => x - b[i]))],
    (x) => length(x.flat()),
  ),
  dot: near(([a, b]) => [dot(a, b)], product),
  cross: near(([a, b]) => [1, 2, 3].map((i) => a[i % 3] * b[(i + 1) % 3] - a[(i + 1) % 3] * b[i % 3]), product),
  normalize: near(
    ([v]) => v.map((x) => x / length(v)),
    ([v]) => (length(v) > 0 ? 1 : Infinity),
  ),
  faceforward: near(
    ([normal, incident, reference]) => normal.map((x) => (dot(reference, incident) < 0 ? x : -x)),
    ([, a, b]) => (Math.abs(dot(a, b)) > 1e-6 * product([a, b]) ? 0 : Infinity),
  ),
  reflect: near(
    ([incident, normal]) => incident.map((x, i) => x - 2 * dot(normal, incident) * normal[i]),
    ([incident, normal]) => length(incident) * (1 + 2 * dot(normal, normal)),
  ),
  refract: near(refract, refractScale),
  matmul: near(matmul, product),
  outerProduct: exact(([column, row]) => row.flatMap((y) => column.map((x) => Math.fround(x * y)))),
  transpose: exact(([m], [type]) => range(rowsOf(type)).flatMap((row) => m.filter((_, i) => i % rowsOf(type) === row))),
  determinant: near(
    ([m]) => [eliminate(m).determinant],
    ([m]) => determinantScale(m),
  ),
  inverse: near(([m]) => eliminate(m).inverse, inverseScale),
  packSnorm2x16: pack(quantize(-1, 32767)),
  packUnorm2x16: pack(quantize(0, 65535)),
  packHalf2x16: pack(halfOfFloat),
  unpackSnorm2x16: unpack((half) => Math.max(((half << 16) >> 16) / 32767, -1)),
  unpackUnorm2x16: unpack((half) => half / 65535),
  unpackHalf2x16: unpack(floatOfHalf),
};
