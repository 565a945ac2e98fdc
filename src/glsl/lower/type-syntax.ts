/** Resolves the types that declarations spell out. */
import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/glsl.ts";
import { needsVersion300, reservedWord } from "../../diagnostics/messages/syntax.ts";
import { FLOAT, INT, isBasic } from "../../ir/types.ts";
import { HOST_FILE } from "../host.ts";
import { RESERVED_WORDS } from "../language.ts";
import type { Brackets, Precision, Qualifiers, TypeSyntax, Variables } from "../parse/ast.ts";
import type { Token } from "../preprocess/lexer.ts";
import { arrayType, structType } from "./aggregates.ts";
import type { Context } from "./context.ts";
import { lowerLength } from "./expressions.ts";
import { Scope } from "./symbols.ts";
import { BUILTIN_TYPES, type BundleType, type GlslType, isOpaque, spell } from "./types.ts";

/** A precision qualifier is always allowed. */
export function allowQualifiers({ all, precision }: Qualifiers, allowed: readonly string[]): void {
  const misplaced = all.find((qualifier) => qualifier !== precision && !allowed.includes(qualifier.text));
  if (misplaced) fail(messages.misplacedQualifier(misplaced.text), misplaced);
}

function namedType(context: Context, name: Token): GlslType {
  const type = context.findType(name.text);
  if (type) return type;
  const named = context.find(name.text);
  if (named) fail(messages.notAType(name.text, named.kind), name);
  if (BUILTIN_TYPES.has(name.text)) fail(needsVersion300(name.text), name);
  if (RESERVED_WORDS[context.language.version].has(name.text)) fail(reservedWord(name.text), name);
  return context.undeclared(name, BUILTIN_TYPES.keys());
}

/** Everything is computed at full precision, but WebGL insists that a shader asks for one. */
function checkPrecision(context: Context, type: GlslType, { name, qualifiers: { precision } }: TypeSyntax): void {
  const scalar = !isOpaque(type) && isBasic(type) ? type.scalar : undefined;
  if (precision && type.kind !== "sampler" && (!scalar || scalar === "bool")) {
    fail(messages.badPrecisionType(spell(type)), precision);
  }
  if (precision || context.unit.host.setsPrecision || name.file.name === HOST_FILE) return;
  const wanted = scalar === "float" ? FLOAT : type.kind === "sampler" && !/^sampler(2D|Cube)$/.test(type.name) && type;
  if (wanted && !context.scope.precisions.has(wanted)) {
    context.unit.errors.failOnce(messages.noPrecision(spell(wanted)), name);
  }
}

export function lowerPrecision(context: Context, { type: name }: Precision): void {
  const type = namedType(context, name);
  if (type !== FLOAT && type !== INT && type.kind !== "sampler") fail(messages.badPrecisionType(spell(type)), name);
  context.scope.precisions = new Set(context.scope.precisions).add(type);
}

export function membersOf(
  context: Context,
  lists: readonly Variables[],
  allowed: readonly string[],
): BundleType["members"] {
  const names = new Scope();
  return lists.flatMap(({ type: syntax, declarators }) => {
    allowQualifiers(syntax.qualifiers, allowed);
    const element = elementTypeOf(context, syntax);
    return declarators.map(({ name, brackets, initial }) => {
      if (initial) fail(messages.memberInitializer(), initial.span);
      const type = variableType(context, element, [syntax.brackets, brackets], name);
      names.declare(name, { kind: "type", type });
      return { name: name.text, type };
    });
  });
}

/** The type without its brackets. A struct defined here is declared, if `mayDefine`. */
export function elementTypeOf(context: Context, syntax: TypeSyntax, mayDefine = false): GlslType {
  const { name, members } = syntax;
  if (members && !mayDefine) fail(messages.misplacedStruct(), name);
  const isAnonymous = name.text === "struct";
  const type = members
    ? structType(isAnonymous ? "Anonymous" : name.text, membersOf(context, members, []), name)
    : namedType(context, name);
  if (members && !isAnonymous) context.scope.declare(name, { kind: "type", type });
  checkPrecision(context, type, syntax);
  return type;
}

/** Empty brackets take their length from `initial`. */
export function withBrackets(
  context: Context,
  element: GlslType,
  pairs: readonly (Brackets | undefined)[],
  initial?: GlslType,
): GlslType {
  let type = element;
  for (const { length, span } of pairs.filter((pair) => pair !== undefined)) {
    const count = length ? lowerLength(context, length) : initial?.kind === "array" ? initial.length : undefined;
    type = arrayType(type, count ?? fail(messages.missingArrayLength(), span), span);
  }
  return type;
}

export function variableType(
  context: Context,
  element: GlslType,
  pairs: readonly (Brackets | undefined)[],
  name: Token,
  initial?: GlslType,
): GlslType {
  return element.kind === "void" ? fail(messages.voidVariable(), name) : withBrackets(context, element, pairs, initial);
}
