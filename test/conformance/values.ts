/** The operands that every operation is tried on. */
import type { OperationName } from "../../src/ir/operations.ts";
import { type BasicType, matrixOf, type ScalarKind, sizeOf } from "../../src/ir/types.ts";
import { type Word, wordOf, wordOfFloat } from "../../src/ir/words.ts";
import { isDerivative, OVERLOADS, type Overload } from "./overloads.ts";
import { Random } from "./random.ts";
import { type Column, type Row, type Trial, WIDTH } from "./trials.ts";

const SIZES = [0, 1e-42, 2 ** -126, 1e-5, 0.1, 0.5, 1 - 2 ** -24, 1, 1.5, 2, 2.5, 3, Math.PI, 6, 127.5, 30_000.7];
const HUGE = [2 ** 23 + 1, 2 ** 31, 2 ** 32, 3e38, Infinity];
const INTEGERS = [0, 1, 2, 3, 7, 8, 31, 32, 33, 255, 0x7c00, 0x10001, 2 ** 24 + 1, 0x40000000, 2 ** 31 - 1, 2 ** 31];
const bothSigns = (sizes: number[]): number[] => sizes.flatMap((size) => [size, -size]);
const INTEGER_WORDS = [...new Set(bothSigns(INTEGERS).map((x) => x | 0))];

export const AWKWARD: Record<ScalarKind, readonly Word[]> = {
  float: [...bothSigns([...SIZES, ...HUGE]), NaN].map(wordOfFloat),
  int: INTEGER_WORDS,
  uint: INTEGER_WORDS,
  bool: [0, -1],
};

/** Integers of every length, and floats of the size that shaders mostly handle. */
export function ordinaryWord(kind: ScalarKind, random: Random): Word {
  if (kind === "bool") return wordOf(random.chance(0.5), kind);
  return kind === "float"
    ? wordOfFloat(random.between(-1, 1) * random.pick([1, 4]))
    : random.word() >> random.below(32);
}

const randomValue = (type: BasicType, word: (kind: ScalarKind) => Word): Word[] =>
  Array.from({ length: sizeOf(type) }, () => word(type.scalar));

/** Ordinary rows, with awkward values mixed into every other one. */
function mixedRows({ operands }: Overload, count: number, random: Random): Row[] {
  return Array.from({ length: count }, (_, row) => {
    const word = (kind: ScalarKind): Word =>
      row % 2 === 1 && random.chance(0.7) ? random.pick(AWKWARD[kind]) : ordinaryWord(kind, random);
    return operands.map((type) => randomValue(type, word));
  });
}

/** Every pair of awkward values for the first two operands, and then mixed rows up to `count`. */
function exhaustiveRows(overload: Overload, count: number, random: Random): Row[] {
  const [first, second] = overload.operands.map(({ scalar }) => AWKWARD[scalar]);
  const starts = first.flatMap((a) => (second ? second.map((b) => [[a], [b]]) : [[[a]]]));
  return mixedRows(overload, count, random).map((row, i) => row.map((words, j) => starts[i]?.[j] ?? words));
}

/** The constants that definitions and optimisers treat specially. */
const SPECIAL: Record<ScalarKind, readonly number[]> = {
  float: [0, -0, 1, -1, 0.5, 2, 3, 4, 5, 32, 2.2, Infinity, NaN],
  int: [0, 1, -1, 2, 3, 8, -8, 31, 32, 2 ** 30, -(2 ** 31)],
  uint: [0, 1, 2, 3, 8, 31, 32, 2 ** 31, 2 ** 32 - 1],
  bool: [0, 1],
};

function constantColumns(overload: Overload, random: Random): Column[] {
  return overload.operands.flatMap(({ scalar }, position) =>
    SPECIAL[scalar].map((value) => {
      const rows = mixedRows(overload, 4 * WIDTH, random).map((row) => row.with(position, [wordOf(value, scalar)]));
      return { overload, rows, constants: [position] };
    }),
  );
}

/** GLSL has matrix forms of few componentwise operations. For the rest, which all take one path, one shape will do. */
const isWorthTrying = ({ operation, result }: Overload): boolean =>
  result.kind !== "matrix" || result === matrixOf(2, 3) || ON_MATRICES.test(operation);
const ON_MATRICES = /^(add|sub|mul|div|neg|matmul|outerProduct|transpose|inverse)$/;

/** Every overload on varying operands, and the scalar ones on uniform and constant operands too. */
export function trialsOf(operation: OperationName): Trial[] {
  const random = new Random(1);
  const overloads = OVERLOADS.filter((overload) => overload.operation === operation);
  const scalars = overloads.filter(({ operands }) => operands.every(({ kind }) => kind === "scalar"));
  const shaped = overloads.filter((overload) => !scalars.includes(overload) && isWorthTrying(overload));
  const scalarRows = overloads[0].operands.length === 1 ? 256 : 2048;
  const exhaustive = scalars.map((overload) => ({ overload, rows: exhaustiveRows(overload, scalarRows, random) }));
  const shapedRows = shaped.length > 16 ? 2 * WIDTH : 16 * WIDTH;
  const thinned = exhaustive.map(({ overload, rows }) => ({
    overload,
    rows: Array.from({ length: 32 * WIDTH }, (_, i) => rows[(i * 7) % rows.length]),
  }));
  const trials: Trial[] = [
    { columns: exhaustive },
    { columns: isDerivative(operation) ? [] : thinned, isUniform: true },
    { columns: scalars.flatMap((overload) => constantColumns(overload, random)) },
    { columns: shaped.map((overload) => ({ overload, rows: mixedRows(overload, shapedRows, random) })) },
  ];
  return trials.filter(({ columns }) => columns.length > 0);
}
