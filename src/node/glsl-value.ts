/** Between the JavaScript form of a GLSL value and its flat list of numbers. */
import { partCountOf, partTypeOf, type Type } from "../ir/types.ts";

/** A GLSL value: vectors and arrays are arrays, a matrix is an array of columns, and a struct is an object. */
export type GlslValue = number | boolean | readonly GlslValue[] | { readonly [member: string]: GlslValue };

const isScalar = (value: unknown): boolean => typeof value === "number" || typeof value === "boolean";

/** Whether this is a list of numbers. Anything else would reach a function as NaN. */
export const isFlat = (numbers: unknown): boolean =>
  Array.isArray(numbers) ? numbers.every(isScalar) : ArrayBuffer.isView(numbers);

/** The value's numbers, with `undefined` among them where it has the wrong shape. */
export function flatten(value: GlslValue | undefined, type: Type): (number | undefined)[] {
  if (type.kind === "scalar") return [isScalar(value) ? Number(value) : undefined];
  if (typeof value !== "object" || value === null) return [undefined];
  if (type.kind === "struct") {
    return type.members.flatMap((member) => flatten((value as Record<string, GlslValue>)[member.name], member.type));
  }
  const parts = Array.from(value as readonly GlslValue[]);
  return parts.length === partCountOf(type) ? parts.flatMap((part) => flatten(part, partTypeOf(type, 0))) : [undefined];
}

/** Takes one value from the front of `numbers`. */
export function unflatten(numbers: number[], type: Type): GlslValue {
  if (type.kind === "scalar") return type.scalar === "bool" ? numbers.shift() !== 0 : (numbers.shift() as number);
  const parts = Array.from({ length: partCountOf(type) }, (_, part) => unflatten(numbers, partTypeOf(type, part)));
  return type.kind === "struct" ? Object.fromEntries(type.members.map(({ name }, i) => [name, parts[i]])) : parts;
}
