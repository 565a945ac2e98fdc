import { offsetOf, partCountOf, partTypeOf, type ScalarKind, sizeOf, type Type } from "../../ir/types.ts";
import { floatOfWord, LARGEST_FLOAT, numberOf, SMALLEST_NORMAL, type Word } from "../../ir/words.ts";
import { type Code, call, primary, UNARY } from "./code.ts";

/** Infinities and NaNs have no literal, and compilers flush a subnormal one to zero. */
export function hasLiteral(word: Word, kind: ScalarKind): boolean {
  const size = Math.abs(floatOfWord(word));
  return kind !== "float" || size === 0 || (size >= SMALLEST_NORMAL && size <= LARGEST_FLOAT);
}

/** The fewest digits that read back as the same float. */
function digitsOf(size: number): string {
  for (let precision = 1; ; precision++) {
    const rounded = Number(size.toPrecision(precision));
    if (Math.fround(rounded) !== size || rounded > LARGEST_FLOAT) continue;
    const text = rounded >= 1e7 ? rounded.toExponential().replace("+", "") : String(rounded);
    return /[.e]/.test(text) ? text : `${text}.0`;
  }
}

export function literalOf(word: Word, kind: ScalarKind): Code {
  if (kind === "bool") return primary(String(word !== 0));
  const number = numberOf(word, kind);
  if (kind === "uint") return primary(`${number}u`);
  const size = Math.abs(number);
  const text = kind === "float" ? digitsOf(size) : String(size);
  return word < 0 ? { text: `-${text}`, binding: UNARY } : primary(text);
}

export const hexOf = (word: Word): Code => primary(`0x${(word >>> 0).toString(16)}u`);

/** A longer array has a line for each element. */
const LONGEST_LIST = 16;

/** Constructs a value from the scalars of its flat layout. */
export function assemble(type: Type, scalars: readonly Code[], typeName: (type: Type) => string): Code {
  if (type.kind === "scalar") return scalars[0];
  if (type.kind === "vector" && scalars.every(({ text }) => text === scalars[0].text))
    return call(typeName(type), scalars[0]);
  const parts = Array.from({ length: partCountOf(type) }, (_, part) => {
    const [start, partType] = [offsetOf(type, part), partTypeOf(type, part)];
    return assemble(partType, scalars.slice(start, start + sizeOf(partType)), typeName).text;
  });
  const list = parts.length > LONGEST_LIST ? `\n  ${parts.join(",\n  ")}\n` : parts.join(", ");
  return primary(`${typeName(type)}(${list})`);
}
