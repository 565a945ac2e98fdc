import type { Constant, Value } from "./nodes.ts";
import { type OperationName, primitiveOf } from "./operations.ts";
import { evaluate } from "./primitives.ts";
import { type BasicType, scalarKindsOf, sizeOf, type Type } from "./types.ts";
import { numberOf, type Word, wordOf } from "./words.ts";

export const isConstant = (value: Value): value is Constant => value.kind === "constant";

export const constantOfWords = (type: Type, words: readonly Word[]): Constant => ({ kind: "constant", type, words });

/** A constant from its components, or from one number for all of them. */
export function constantOf(type: BasicType, ...components: (number | boolean)[]): Constant {
  const words = Array.from({ length: sizeOf(type) }, (_, i) => wordOf(components[i] ?? components[0], type.scalar));
  return constantOfWords(type, words);
}

export const zeroOf = (type: Type): Constant => constantOfWords(type, Array(sizeOf(type)).fill(0));

export function numbersOf({ type, words }: Constant): number[] {
  return scalarKindsOf(type).map((kind, i) => numberOf(words[i], kind));
}

/** Folds a primitive operation. The rest are left to the CPU compiler, which has their exact definitions. */
export function fold(operation: OperationName, type: Type, operands: readonly Constant[]): Constant | undefined {
  const primitive = primitiveOf(operation, operands[0].type);
  if (!primitive) return undefined;
  const words = Array.from({ length: sizeOf(type) }, (_, i) => {
    const [a, b, c] = operands.map(({ words }) => words[i] ?? words[0]);
    return evaluate(primitive, a, b, c);
  });
  return constantOfWords(type, words);
}
