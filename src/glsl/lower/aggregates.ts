/** Making array and struct types, within the limits. */
import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/glsl.ts";
import { arrayOfArrays } from "../../diagnostics/messages/syntax.ts";
import type { Span } from "../../diagnostics/span.ts";
import { arrayOf, type StructType } from "../../ir/types.ts";
import { LIMITS } from "../limits.ts";
import { type BundleType, type GlslType, isArray, isOpaque, scalarsIn, spell } from "./types.ts";

const nestings = new WeakMap<GlslType, number>();

function checkSize(name: string, size: number, hasSampler: boolean, span: Span): void {
  // What holds a sampler is passed part by part.
  const limit = hasSampler ? LIMITS.parameters : LIMITS.valueSize;
  if (size > limit) fail(messages.valueTooLarge(name, limit), span);
}

export function arrayType(element: GlslType, length: number, span: Span): GlslType {
  if (element.kind === "void") fail(messages.voidVariable(), span);
  if (isArray(element)) fail(arrayOfArrays(), span);
  if (length < 1) fail(messages.badArrayLength(length), span);
  const [name, size] = [`${spell(element)}[${length}]`, length * scalarsIn(element)];
  checkSize(name, size, isOpaque(element), span);
  const member = (_: unknown, i: number): BundleType["members"][number] => ({ name: `[${i}]`, type: element });
  const type: GlslType = isOpaque(element)
    ? { kind: "bundle", name, isArray: true, members: Array.from({ length }, member), size }
    : arrayOf(element, length);
  nestings.set(type, nestings.get(element) ?? 0);
  return type;
}

export function structType(name: string, members: BundleType["members"], span: Span): GlslType {
  if (members.length > LIMITS.members) fail(messages.tooManyMembers(LIMITS.members), span);
  const size = members.reduce((sum, { type }) => sum + scalarsIn(type), 0);
  const hasSampler = members.some(({ type }) => isOpaque(type));
  checkSize(name, size, hasSampler, span);
  const nesting = 1 + Math.max(...members.map(({ type }) => nestings.get(type) ?? 0));
  if (nesting > LIMITS.structNesting) fail(messages.structsTooDeep(LIMITS.structNesting), span);
  const type: GlslType = hasSampler
    ? { kind: "bundle", name, isArray: false, members, size }
    : { kind: "struct", name, members: members as StructType["members"] };
  nestings.set(type, nesting);
  return type;
}
