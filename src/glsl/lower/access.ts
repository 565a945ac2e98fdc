/** Picking a part of a term. A part of a place is still a place, so a large array is never read whole. */
import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/glsl.ts";
import type { Span } from "../../diagnostics/span.ts";
import { isConstant, numbersOf } from "../../ir/constants.ts";
import { Expr, Ref } from "../../ir/expr.ts";
import { INT, partCountOf, UINT } from "../../ir/types.ts";
import { has } from "../language.ts";
import type { Token } from "../preprocess/lexer.ts";
import type { Context } from "./context.ts";
import type { Opaque, Term } from "./symbols.ts";
import { type GlslType, isArray, spell } from "./types.ts";

const SWIZZLE_SETS = ["xyzw", "rgba", "stpq"];

export const lengthOf = (type: GlslType): number =>
  type.kind === "bundle" ? type.members.length : type.kind === "sampler" ? 0 : partCountOf(type);

export function memberOf(context: Context, base: Term, name: Token): Term {
  const { type } = base;
  if (type.kind === "vector") {
    const sets = SWIZZLE_SETS.map((set) => set.slice(0, type.length));
    const set = sets.find((letters) => letters.includes(name.text[0])) ?? "";
    const components = Array.from(name.text, (letter) => set.indexOf(letter));
    if (components.length > 4 || components.includes(-1)) fail(messages.badSwizzle(spell(type), name.text, sets), name);
    return (base as Expr | Ref).swizzle(components);
  }
  const members = "members" in type ? type.members.map((member) => member.name) : [];
  const part = members.indexOf(name.text);
  if (part < 0) fail(messages.noMember(spell(type), name.text, members), name);
  return base instanceof Expr || base instanceof Ref ? base.member(name.text) : context.termOf(base.parts[part]);
}

export function elementOf(context: Context, base: Term, index: Expr, span: Span): Term {
  const { type } = base;
  if (!isArray(type) && type.kind !== "vector" && type.kind !== "matrix")
    fail(messages.notIndexable(spell(type)), span);
  if (index.type !== INT && index.type !== UINT) fail(messages.badIndex(spell(index.type)), span);
  const [part] = isConstant(index.value) ? numbersOf(index.value) : [0];
  if (part < 0 || part >= lengthOf(type)) fail(messages.indexOutOfRange(part, spell(type)), span);
  if (base instanceof Expr || base instanceof Ref) return base.at(index);
  const element = base.parts[part] as Opaque;
  if (isConstant(index.value)) return element;
  // GLSL ES 1.00 lets a loop's counter pick a sampler.
  if (!has(context.language, 100) || element.type.kind !== "sampler") fail(messages.notConstant(), span);
  return { type: element.type, parts: base.parts, index };
}
