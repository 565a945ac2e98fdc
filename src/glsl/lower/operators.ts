import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/glsl.ts";
import { isConstant } from "../../ir/constants.ts";
import type { Expr } from "../../ir/expr.ts";
import type { Block, Statement } from "../../ir/nodes.ts";
import { type OperationName, primitiveOf, resultTypeOf } from "../../ir/operations.ts";
import { BOOL, isBasic, sizeOf, type Type } from "../../ir/types.ts";
import { requireVersion300 } from "../language.ts";
import { AGGREGATE_WEIGHT } from "../limits.ts";
import type { Token } from "../preprocess/lexer.ts";
import type { Context } from "./context.ts";
import { holdsArray, spell } from "./types.ts";

type Table = Readonly<Record<string, OperationName | undefined>>;

const ARITHMETIC: Table = { "+": "add", "-": "sub", "*": "mul", "/": "div" };
const INTEGRAL: Table = { "%": "rem", "&": "and", "|": "or", "^": "xor", "<<": "shl", ">>": "shr" };
const ORDERING: Table = { "<": "lt", "<=": "le", ">": "gt", ">=": "ge" };

const isInteger = (type: Type): boolean => isBasic(type) && (type.scalar === "int" || type.scalar === "uint");

export function noOperator(operator: Token, ...operands: Expr[]): never {
  const types = operands.map(({ type }) => spell(type));
  return fail(messages.noOperator(operator.text, types), operator);
}

function operationFor(symbol: string, a: Type, b: Type): OperationName | undefined {
  if (symbol === "^^") return a === BOOL && b === BOOL ? "xor" : undefined;
  if (ORDERING[symbol]) return a.kind === "scalar" && b.kind === "scalar" ? ORDERING[symbol] : undefined;
  if (INTEGRAL[symbol]) {
    const shiftsScalarByVector = symbol.length === 2 && a.kind === "scalar" && b.kind !== "scalar";
    return isInteger(a) && !shiftsScalarByVector ? INTEGRAL[symbol] : undefined;
  }
  const isLinear = (a.kind === "matrix" || b.kind === "matrix") && a.kind !== "scalar" && b.kind !== "scalar";
  return symbol === "*" && isLinear ? "matmul" : ARITHMETIC[symbol];
}

function compare(a: Expr, b: Expr, isEqual: boolean): Expr {
  if (a.type.kind === "scalar") return isEqual ? a.eq(b) : a.ne(b);
  if (a.type.kind === "vector") return isEqual ? a.eq(b).all() : a.ne(b).any();
  const results = a.parts().map((part, i) => compare(part, b.at(i), isEqual));
  return results.reduce((sum, result) => (isEqual ? sum.and(result) : sum.or(result)));
}

/** Any binary operator that evaluates both sides. `symbol` differs from the token in an assignment. */
export function applyBinary(context: Context, operator: Token, symbol: string, a: Expr, b: Expr): Expr {
  if (symbol === "==" || symbol === "!=") {
    if (a.type !== b.type || a.type.kind === "void") noOperator(operator, a, b);
    if (holdsArray(a.type)) requireVersion300(context.language, `${spell(a.type)} ${symbol}`, operator);
    if (!isBasic(a.type)) context.spend(sizeOf(a.type) * AGGREGATE_WEIGHT);
    return compare(a, b, symbol === "==");
  }
  const operation = operationFor(symbol, a.type, b.type);
  if (!operation || !resultTypeOf(operation, [a.type, b.type])) noOperator(operator, a, b);
  if (INTEGRAL[symbol]) requireVersion300(context.language, operator.text, operator);
  return context.apply(operation, a, b);
}

export function applyUnary(context: Context, operator: Token, operand: Expr): Expr {
  if (operator.text === "!") return operand.type === BOOL ? operand.not() : noOperator(operator, operand);
  if (operator.text === "~") {
    requireVersion300(context.language, "~", operator);
    return isInteger(operand.type) ? operand.not() : noOperator(operator, operand);
  }
  if (!resultTypeOf("neg", [operand.type])) noOperator(operator, operand);
  if (operator.text === "+") return operand;
  // The builder folds a subtraction of integers but not a negation, and `-1` should be a constant.
  return isInteger(operand.type) && isConstant(operand.value) ? context.apply("sub", 0, operand) : operand.neg();
}

/** A side of `?:`, `&&` or `||`: lowered, but not yet placed. */
interface Side {
  readonly block: Block;
  readonly result: Expr;
}

const CHEAP_COMPOUNDS = /^(all|any|clamp|dot|fract|mix|sign|step|toFloat|ne|le|ge|neg)$/;
/** Up to this many operations cost less than a branch around them. */
const EAGER_BUDGET = 4;

function costOf(statement: Statement): number {
  if (statement.kind === "load" || statement.kind === "extract") {
    const steps = statement.kind === "load" ? statement.place.path : [statement.step];
    return steps.some(({ kind }) => kind === "index") ? EAGER_BUDGET : 0;
  }
  if (statement.kind !== "operation") return statement.kind === "construct" ? 0 : Infinity;
  const { operation, operands } = statement;
  return primitiveOf(operation, operands[0].type) || CHEAP_COMPOUNDS.test(operation) ? 1 : Infinity;
}

const isCheap = ({ block }: Side): boolean => block.reduce((sum, next) => sum + costOf(next), 0) <= EAGER_BUDGET;

/**
 * The value of one side, by `condition`. Both are computed where that is cheap and has no effect, and `join` then
 * makes the choice. A constant expression never branches, so that it stays recognisable as one.
 */
export function choose(context: Context, condition: Expr, accept: Side, reject: Side, join?: () => Expr): Expr {
  const { type } = accept.result;
  const sides = [accept, reject];
  const isSelectable = type.kind === "scalar" || type.kind === "vector";
  const areConstant = sides.every(({ block }) => context.unit.constants.admits(block));
  if (type.kind !== "void" && (areConstant || (isSelectable && sides.every(isCheap)))) {
    if (!isSelectable) context.spend(sizeOf(type) * AGGREGATE_WEIGHT);
    context.appendAll(accept.block);
    context.appendAll(reject.block);
    return join ? join() : selectParts(condition, accept.result, reject.result);
  }
  const chosen = type.kind === "void" ? undefined : context.declare("chosen", type);
  const write = (side: Side) => (): void => {
    context.appendAll(side.block);
    chosen?.set(side.result);
  };
  context.if(condition, write(accept), write(reject));
  return chosen?.get() ?? accept.result;
}

function selectParts(condition: Expr, a: Expr, b: Expr): Expr {
  if (a.type.kind === "scalar" || a.type.kind === "vector") return condition.select(a, b);
  const parts = a.parts().map((part, i) => selectParts(condition, part, b.at(i)));
  return a.builder.construct(a.type, parts);
}
