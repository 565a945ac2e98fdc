/** The pieces that each language's table of operations is made from, and the rows that both tables share. */
import { defineFunction } from "../../ir/builder.ts";
import { isConstant, numbersOf } from "../../ir/constants.ts";
import type { Expr } from "../../ir/expr.ts";
import type { IrFunction, Operation, Value } from "../../ir/nodes.ts";
import type { OperationName } from "../../ir/operations.ts";
import { type BasicType, FLOAT, nameOf, sizeOf, type Type, vectorOf } from "../../ir/types.ts";
import { binary, type Code, call, primary } from "./code.ts";

interface Typed extends Code {
  readonly type: BasicType;
  /** The components of a constant. */
  readonly numbers?: readonly number[];
}

/** One use of an operation. */
export interface Site {
  readonly instruction: Operation;
  readonly operation: OperationName;
  readonly type: BasicType;
  readonly operands: readonly Typed[];
  typeName(type: Type): string;
  /** Gives a value a name, which also hides from the compiler that it is constant. */
  hold(operand: Typed): Typed;
  /** The name of a function that is added to the module the first time that `key` is asked for. */
  helper(key: string, define: () => IrFunction): string;
}

export type Spelling = (site: Site) => Code;
export type Spellings = Readonly<Record<OperationName, Spelling>>;

export const typed = (code: Code, value: Value): Typed => ({
  ...code,
  type: value.type as BasicType,
  numbers: isConstant(value) ? numbersOf(value) : undefined,
});

export const convert = (site: Site, type: Type, ...operands: Code[]): Code => call(site.typeName(type), ...operands);

/** The operands, with each scalar made a vector if the result is one. Those at `spared` stay if all are scalars. */
export function widened(site: Site, spared: readonly number[] = []): Typed[] {
  const { type, operands } = site;
  const spares = spared.every((i) => operands[i].type.kind === "scalar");
  return operands.map((operand, i) => {
    if (type.kind !== "vector" || operand.type.kind !== "scalar" || (spares && spared.includes(i))) return operand;
    const wide = vectorOf(operand.type.scalar, type.length);
    return { ...convert(site, wide, operand), type: wide, numbers: operand.numbers };
  });
}

export const infix =
  (operator: string): Spelling =>
  ({ operands: [a, b] }) =>
    binary(a, operator, b);

/** A built-in function that takes the operands as they are. It has the operation's name unless given another. */
export const builtin =
  (name?: string): Spelling =>
  ({ operation, operands }) =>
    call(name ?? operation, ...operands);

/** A componentwise built-in function, which takes scalars beside vectors only at `spared`. */
export const mapped =
  (spared?: readonly number[], name?: string): Spelling =>
  (site) =>
    call(name ?? site.operation, ...widened(site, spared));

/** A call to a function of our own, for what a language lacks. */
export const polyfill =
  (write: (type: BasicType, ...parameters: Expr[]) => Expr, name?: string): Spelling =>
  ({ operation, type, operands, helper }) => {
    const types = operands.map((operand) => operand.type);
    const parameters = Object.fromEntries(types.map((type, i) => ["abc"[i], type]));
    const define = (): IrFunction =>
      defineFunction(`${name ?? operation}_${nameOf(type)}`, parameters, type, (_, ...values) =>
        write(type, ...values),
      );
    return call(helper([name ?? operation, ...types.map(nameOf)].join(), define), ...operands);
  };

/** Does an operation on each component or column in turn. */
export const partwise: Spelling = (site) =>
  polyfill((type, ...operands) => {
    const { builder } = operands[0];
    const parts = Array.from({ length: type.kind === "matrix" ? type.columns : sizeOf(type) }, (_, part) =>
      builder.apply(
        site.operation,
        ...operands.map((value) => (value.type.kind === "scalar" ? value : value.at(part))),
      ),
    );
    return builder.construct(type, parts);
  })(site);

/** Whether a componentwise operation on matrices is one that only one of the languages has, or neither. */
export function needsColumns({ operation, type, operands }: Operation): boolean {
  if (type.kind !== "matrix" || /^(matmul|outerProduct|transpose|inverse)$/.test(operation)) return false;
  const hasScalar = operands.some((operand) => operand.type.kind === "scalar");
  return hasScalar ? operation !== "mul" : operation !== "add" && operation !== "sub";
}

/** A constant shift count, less the bits that the IR ignores. */
export function shiftCount(site: Site, numbers: readonly number[], suffix = ""): Code {
  const counts = numbers.map((count) => primary((count & 31) + suffix));
  return counts.length === 1 ? counts[0] : convert(site, vectorOf(suffix ? "uint" : "int", counts.length), ...counts);
}

/** Writes `x + -1.0` as `x - 1.0`. */
const signed =
  (operator: string, opposite: string): Spelling =>
  ({ operands: [a, b] }) =>
    b.numbers && b.type === FLOAT && b.text.startsWith("-")
      ? binary(a, opposite, primary(b.text.slice(1)))
      : binary(a, operator, b);

const conversion: Spelling = (site) => convert(site, site.type, site.operands[0]);

/** Neither language makes a negative float wrap, as hashes of coordinates expect and as the IR says. */
const toUnsigned: Spelling = (site) => {
  const [operand] = site.operands;
  if (operand.type.scalar !== "float") return conversion(site);
  const [x, zero] = [site.hold(operand), convert(site, operand.type, primary("0.0"))];
  const negative = convert(site, vectorOf("int", sizeOf(site.type)), call("min", x, zero));
  return binary(convert(site, site.type, call("max", x, zero)), "+", convert(site, site.type, negative));
};

const reduction: Spelling = (site) => (site.operands[0].type.kind === "scalar" ? site.operands[0] : builtin()(site));
const sameName = builtin();

export const SHARED_SPELLINGS = {
  add: signed("+", "-"),
  sub: signed("-", "+"),
  mul: infix("*"),
  matmul: infix("*"),
  any: reduction,
  all: reduction,
  toFloat: conversion,
  toInt: conversion,
  toUint: toUnsigned,
  toBool: conversion,
  mix: mapped([2]),
  pow: mapped(),
  abs: sameName,
  sign: sameName,
  floor: sameName,
  ceil: sameName,
  trunc: sameName,
  fract: sameName,
  sqrt: sameName,
  exp: sameName,
  exp2: sameName,
  log: sameName,
  log2: sameName,
  radians: sameName,
  degrees: sameName,
  sin: sameName,
  cos: sameName,
  tan: sameName,
  asin: sameName,
  acos: sameName,
  atan: sameName,
  sinh: sameName,
  cosh: sameName,
  // Drivers take a ratio of exponentials, which overflows to NaN. Beyond 10 the result rounds to 1 anyway.
  tanh: (site) => {
    const limits = ["-10.0", "10.0"].map((text) => primary(text));
    const [low, high] = limits.map((limit) => (site.type.kind === "scalar" ? limit : convert(site, site.type, limit)));
    return call("tanh", call("clamp", site.operands[0], low, high));
  },
  asinh: sameName,
  acosh: sameName,
  atanh: sameName,
  length: sameName,
  distance: sameName,
  cross: sameName,
  transpose: sameName,
  determinant: sameName,
} satisfies Partial<Spellings>;
