/** What a random program's functions share. */
import { constantOfWords } from "../../../src/ir/constants.ts";
import type { Constant, DataBuffer, IrFunction, Texture, Variable } from "../../../src/ir/nodes.ts";
import {
  arrayOf,
  BOOL,
  FLOAT,
  INT,
  IVEC2,
  matrixOf,
  type ScalarKind,
  type StructType,
  scalarKindsOf,
  type Type,
  UINT,
  VEC2,
  VEC3,
  VEC4,
  vectorOf,
} from "../../../src/ir/types.ts";
import { type Word, wordOf } from "../../../src/ir/words.ts";
import type { Random } from "../random.ts";
import { AWKWARD, ordinaryWord } from "../values.ts";

const structOf = (name: string, ...types: Type[]): StructType => ({
  kind: "struct",
  name,
  members: types.map((type, i) => ({ name: `member${i}`, type })),
});
const HIT = structOf("Hit", FLOAT, INT, VEC3);
const NEST = structOf("Nest", BOOL, arrayOf(HIT, 2), arrayOf(INT, 3));

export const TYPES: [number, Type][] = [
  [10, FLOAT],
  [8, INT],
  [3, BOOL],
  [2, UINT],
  [3, VEC3],
  ...[VEC2, VEC4, IVEC2, vectorOf("bool", 2), matrixOf(2, 2), matrixOf(2, 3), HIT, NEST].map((type) => [1, type]),
  ...[arrayOf(FLOAT, 3), arrayOf(VEC2, 4), arrayOf(INT, 40), arrayOf(HIT, 12)].map((type) => [1, type]),
];

export const BUFFERS: DataBuffer[] = [
  { name: "ints", element: INT },
  { name: "floats", element: FLOAT },
  { name: "pairs", element: VEC2 },
  { name: "colors", element: VEC4 },
];

export const LOG_WORDS = 4;

/** A function, with what its callers must know. */
export interface Callee {
  readonly fn: IrFunction;
  /** About how many statements one call runs. */
  readonly cost: number;
  readonly mayDiscard: boolean;
}

export interface World {
  readonly random: Random;
  readonly uniforms: readonly Variable[];
  readonly globals: readonly Variable[];
  /** A hash of the values that the program has observed, in order. */
  readonly trace: Variable;
  readonly callees: Callee[];
  /** Where the cell's own `LOG_WORDS` words start in the results, if the program may store to them. */
  readonly logStart?: Variable;
  /** Looked up at explicit levels, which mean the same in divergent flow. */
  readonly texture?: Texture;
}

/** Mostly small, so that comparisons go both ways and indices are often in range. */
function randomWord(kind: ScalarKind, random: Random): Word {
  if (random.chance(0.02)) return random.pick(AWKWARD[kind]);
  return random.chance(kind === "float" ? 0.5 : 0.1) ? ordinaryWord(kind, random) : wordOf(random.pick(SMALL), kind);
}

const SMALL = [0, 0, 0, 1, 1, 2, 2, 3, 4, 5, 8, -1, 0.5];

export const randomConstant = (type: Type, random: Random): Constant =>
  constantOfWords(
    type,
    scalarKindsOf(type).map((kind) => randomWord(kind, random)),
  );
