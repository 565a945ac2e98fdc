/** Checks expressions and writes their IR. Operands are evaluated from left to right. */
import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/glsl.ts";
import { needsVersion300, reservedWord } from "../../diagnostics/messages/syntax.ts";
import { describeSpan } from "../../diagnostics/span.ts";
import { numbersOf } from "../../ir/constants.ts";
import { type Expr, Ref } from "../../ir/expr.ts";
import type { Constant } from "../../ir/nodes.ts";
import { resultTypeOf } from "../../ir/operations.ts";
import { BOOL, INT, type Type, UINT } from "../../ir/types.ts";
import { has, RESERVED_WORDS, requireVersion300 } from "../language.ts";
import {
  type Assignment,
  type Binary,
  type Call,
  type Expression,
  flattenChain,
  type Increment,
} from "../parse/ast.ts";
import type { Token } from "../preprocess/lexer.ts";
import { elementOf, lengthOf, memberOf } from "./access.ts";
import { arrayType } from "./aggregates.ts";
import { builtinNames, callOverload, findBuiltin, findOverload, withEachSampler } from "./calls.ts";
import type { Computation } from "./constants.ts";
import { construct } from "./constructors.ts";
import { type Context, expectType } from "./context.ts";
import { applyBinary, applyUnary, choose, noOperator } from "./operators.ts";
import type { Term } from "./symbols.ts";
import { BUILTIN_TYPES, type GlslType, holdsArray, isArray, isOpaque, spell } from "./types.ts";

export const lowerValue = (context: Context, node: Expression): Expr =>
  context.read(lowerTerm(context, node), node.span);

export const lowerAs = (context: Context, node: Expression, type: Type): Expr =>
  expectType(lowerValue(context, node), type, node.span);

/** Lowers an expression on the side, and says whether the language counts it as constant. */
export function lowerAside(context: Context, node: Expression): Computation & { readonly isConstant: boolean } {
  const { commas } = context;
  const { block, result } = context.aside(() => lowerValue(context, node));
  const hasComma = context.commas !== commas && context.language.version === 300;
  return { block, value: result.value, isConstant: !hasComma && context.unit.constants.admits(block) };
}

export function lowerConstant(context: Context, node: Expression): Constant {
  const computation = lowerAside(context, node);
  return computation.isConstant
    ? context.unit.constants.evaluate(computation)
    : fail(messages.notConstant(), node.span);
}

export function lowerLength(context: Context, node: Expression): number {
  const length = lowerConstant(context, node);
  if (length.type !== INT && length.type !== UINT) fail(messages.notAnInteger(spell(length.type)), node.span);
  return numbersOf(length)[0];
}

/** Evaluated if it can be, so that its range can be checked. */
function lowerIndex(context: Context, node: Expression): Expr {
  const index = lowerAside(context, node);
  if (index.isConstant) return context.expr(context.unit.constants.evaluate(index));
  context.appendAll(index.block);
  return context.expr(index.value);
}

/** For its effects only. */
export function lowerEffects(context: Context, node: Expression): void {
  // `float;` declares nothing, and reads as an expression.
  if (node.kind !== "name" || !context.findType(node.span.text)) lowerTerm(context, node);
}

function lowerName(context: Context, name: Token): Term {
  const named = context.findOrSupply(name.text);
  if (named?.kind === "variable") return context.termOf(named.binding);
  if (context.findType(name.text)) fail(messages.notAValue(name.text, "type"), name);
  if (named || findBuiltin(name.text, context.language)) fail(messages.notAValue(name.text, "function"), name);
  if (RESERVED_WORDS[context.language.version].has(name.text)) fail(reservedWord(name.text), name);
  return context.undeclared(name);
}

function asTarget(context: Context, node: Expression, term: Term): Ref {
  let root = node;
  while (root.kind === "member" || root.kind === "index") root = root.base;
  const named = root.kind === "name" ? context.find(root.span.text) : undefined;
  if (named?.kind === "variable" && named.readOnlyAs)
    fail(messages.readOnly(named.name.text, named.readOnlyAs), node.span);
  if (isOpaque(term.type)) fail(messages.samplerAsValue(spell(term.type)), node.span);
  if (!(term instanceof Ref)) fail(messages.notAssignable(), node.span);
  const last = term.place.path.at(-1);
  if (last?.kind === "swizzle" && new Set(last.components).size < last.components.length) {
    fail(messages.repeatedComponent(), node.span);
  }
  return term;
}

function lowerAssignment(context: Context, { operator, target, value, span }: Assignment): Expr {
  const place = asTarget(context, target, lowerTerm(context, target));
  if (!has(context.language, 300) && holdsArray(place.type))
    requireVersion300(context.language, `${spell(place.type)} =`, operator);
  let result = lowerValue(context, value);
  if (operator.text === "=") {
    expectType(result, place.type, value.span);
  } else {
    // The target is read after the right side has had its effects, as GPU compilers do.
    const [before, operand] = [context.read(place, target.span), result];
    context.span = span;
    result = applyBinary(context, operator, operator.text.slice(0, -1), before, operand);
    if (result.type !== place.type) noOperator(operator, before, operand);
  }
  context.span = span;
  place.set(result);
  return result;
}

function lowerIncrement(context: Context, { operator, target, isPrefix, span }: Increment): Expr {
  const place = asTarget(context, target, lowerTerm(context, target));
  const before = context.read(place, span);
  if (!resultTypeOf("neg", [before.type])) noOperator(operator, before);
  const after = operator.text === "++" ? before.add(1) : before.sub(1);
  place.set(after);
  return isPrefix ? after : before;
}

function lowerLink(context: Context, left: Expr, { operator, right, span }: Binary): Expr {
  if (operator.text === ",") {
    context.commas++;
    return lowerValue(context, right);
  }
  if (operator.text !== "&&" && operator.text !== "||") {
    const operand = lowerValue(context, right);
    context.span = span;
    return applyBinary(context, operator, operator.text, left, operand);
  }
  const lazy = context.aside(() => lowerValue(context, right));
  if (left.type !== BOOL || lazy.result.type !== BOOL) noOperator(operator, left, lazy.result);
  const settled = { block: [], result: context.expr(operator.text === "||") };
  context.span = span;
  if (operator.text === "&&") return choose(context, left, lazy, settled, () => left.and(lazy.result));
  return choose(context, left, settled, lazy, () => left.or(lazy.result));
}

/** The type that a call constructs, if it is a constructor. */
function constructedType(context: Context, { callee, operands }: Call): GlslType | undefined {
  if (callee.kind === "name") return context.findType(callee.span.text);
  const element = callee.kind === "index" && callee.base.kind === "name" && context.findType(callee.base.span.text);
  if (!element) return undefined;
  requireVersion300(context.language, `${spell(element)}[…](…)`, callee.span);
  return arrayType(element, callee.index ? lowerLength(context, callee.index) : operands.length, callee.span);
}

function lowerFunctionCall(context: Context, name: Token, { operands, span }: Call): Expr {
  const named = context.find(name.text);
  if (named?.kind === "variable") fail(messages.notAFunction(name.text, describeSpan(named.name)), name);
  const overloads = named?.kind === "function" ? named.overloads : undefined;
  const builtin = findBuiltin(name.text, context.language);
  if (!overloads && !builtin) {
    const isNewer = BUILTIN_TYPES.has(name.text) || findBuiltin(name.text, { version: 300, isMixed: false });
    return isNewer
      ? fail(needsVersion300(name.text), name)
      : context.undeclared(name, [...builtinNames(), ...BUILTIN_TYPES.keys()]);
  }

  // Each operand is read before the next has its effects, unless the call may write to it.
  const terms = operands.map((operand, i): Term => {
    if (!overloads && i === builtin?.constant) return context.expr(lowerConstant(context, operand));
    const term = lowerTerm(context, operand);
    const mayBeWritten = i === builtin?.output || (named?.kind === "function" && named.outputs.has(i));
    return mayBeWritten || isOpaque(term.type) ? term : context.read(term, operand.span);
  });
  const overload = overloads && findOverload(overloads, terms);
  const isWritten = (i: number): boolean =>
    overload ? overload.parameters[i].direction !== "in" : i === builtin?.output;
  const passed = terms.map((term, i) => {
    if (isWritten(i)) return asTarget(context, operands[i], term);
    if (overloads && !overload && i === builtin?.constant) return context.expr(lowerConstant(context, operands[i]));
    return term instanceof Ref ? context.read(term, operands[i].span) : term;
  });
  context.span = span;
  const result = withEachSampler(context, passed, (operands) =>
    overload ? callOverload(context, overload, operands, span) : builtin?.lower(context, operands),
  );
  if (result) return result;
  const given = terms.map(({ type }) => type);
  const forms = [...(overloads?.keys() ?? []), ...(builtin?.forms(given) ?? [])];
  return fail(messages.noOverload(name.text, given.map(spell), forms), span);
}

function lowerCall(context: Context, call: Call): Expr {
  const { callee, operands, span } = call;
  const type = constructedType(context, call);
  if (type) {
    const values = operands.map((operand) => lowerValue(context, operand));
    context.span = span;
    return construct(context, type, values, call);
  }
  if (callee.kind === "name") return lowerFunctionCall(context, callee.span, call);
  if (callee.kind !== "member") fail(messages.notCallable(), span);
  const array = lowerTerm(context, callee.base).type;
  if (callee.name.text !== "length" || operands.length > 0 || !isArray(array)) fail(messages.badMethod(), callee.name);
  requireVersion300(context.language, ".length()", callee.name);
  return context.expr(lengthOf(array), "int");
}

function lowerTerm(context: Context, node: Expression): Term {
  switch (node.kind) {
    case "literal":
      return context.expr(node.value);
    case "name":
      return lowerName(context, node.span);
    case "unary": {
      const operand = lowerValue(context, node.operand);
      context.span = node.span;
      return applyUnary(context, node.operator, operand);
    }
    case "binary": {
      const { first, links } = flattenChain(node);
      return links.reduce((left, link) => lowerLink(context, left, link), lowerValue(context, first));
    }
    case "conditional": {
      const condition = lowerAs(context, node.condition, BOOL);
      const [accept, reject] = [node.accept, node.reject].map((side) => context.aside(() => lowerValue(context, side)));
      const [a, b] = [accept.result.type, reject.result.type];
      if (a !== b) fail(messages.branchMismatch(spell(a), spell(b)), node.span);
      context.span = node.span;
      return choose(context, condition, accept, reject);
    }
    case "member": {
      const base = lowerTerm(context, node.base);
      context.span = node.span;
      return memberOf(context, base, node.name);
    }
    case "index": {
      const base = lowerTerm(context, node.base);
      const at = node.index ?? fail(messages.missingIndex(), node.span);
      const index = lowerIndex(context, at);
      context.span = node.span;
      return elementOf(context, base, index, at.span);
    }
    case "call":
      return lowerCall(context, node);
    case "assignment":
      return lowerAssignment(context, node);
    case "increment":
      return lowerIncrement(context, node);
  }
}
