/** The typing rules that the builder applies and the validator checks. Each gives nothing where the rule is broken. */
import type { DataBuffer, Sample, Step, Texture } from "./nodes.ts";
import { FLOAT, INT, offsetOf, partCountOf, partTypeOf, sizeOf, type Type, UINT, VEC4, vectorOf } from "./types.ts";

export function typeAfter(type: Type, step: Step): Type | undefined {
  const count = partCountOf(type);
  const exists = (part: number): boolean => Number.isInteger(part) && part >= 0 && part < count;
  switch (step.kind) {
    case "part":
      return exists(step.part) ? partTypeOf(type, step.part) : undefined;
    case "index": {
      const isInteger = step.index.type === INT || step.index.type === UINT;
      return isInteger && count > 0 && type.kind !== "struct" ? partTypeOf(type, 0) : undefined;
    }
    case "swizzle":
      return type.kind === "vector" && step.components.every(exists)
        ? vectorOf(type.scalar, step.components.length)
        : undefined;
  }
}

/** The scalars that a fixed step picks from the flat layout of a value of `type`. */
export function pick<T>(scalars: readonly T[], type: Type, step: Exclude<Step, { kind: "index" }>): T[] {
  if (step.kind === "swizzle") return step.components.map((component) => scalars[component]);
  const start = offsetOf(type, step.part);
  return scalars.slice(start, start + sizeOf(partTypeOf(type, step.part)));
}

export function canConstruct(type: Type, operands: readonly Type[]): boolean {
  if (type.kind !== "vector") {
    const count = partCountOf(type);
    return count > 0 && operands.length === count && operands.every((part, i) => part === partTypeOf(type, i));
  }
  const size = operands.reduce((sum, part) => sum + sizeOf(part), 0);
  const ofKind = operands.every((part) => part === vectorOf(type.scalar, sizeOf(part)));
  return ofKind && (size === type.length || size === 1);
}

export function sampleTypeOf(texture: Texture, mode: Sample["mode"], operands: readonly Type[]): Type | undefined {
  const coordinate = vectorOf("float", texture.dimension === "2d" ? 2 : 3);
  const texel = vectorOf("int", texture.dimension === "3d" ? 3 : 2);
  const expected = {
    bias: [coordinate, FLOAT],
    level: [coordinate, FLOAT],
    gradient: [coordinate, coordinate, coordinate],
    fetch: [texel, INT],
    size: [INT],
  }[mode];
  if (operands.length !== expected.length || operands.some((type, i) => type !== expected[i])) return undefined;
  if (mode === "fetch" && texture.dimension === "cube") return undefined;
  return mode === "size" ? texel : VEC4;
}

export const strideOf = ({ element, stride }: DataBuffer): number => stride ?? sizeOf(element);
