import type { Primitive } from "./primitives.ts";
import {
  componentwise,
  fixed,
  geometric,
  linearProduct,
  ofSquareMatrix,
  outerProduct,
  reduction,
  type Signature,
  selection,
  shift,
  transposition,
} from "./signatures.ts";
import { FLOAT, isBasic, type ScalarKind, type Type, UINT, VEC2, VEC3 } from "./types.ts";

/** An operation's signature, and the primitive that does it for each kind of first operand, where one does. */
interface OperationRecord extends Partial<Record<ScalarKind, Primitive>> {
  readonly signature: Signature;
}

const INTEGERS = ["int", "uint"] as const;
const NUMBERS = ["float", ...INTEGERS] as const;
const BITS = [...INTEGERS, "bool"] as const;
const ALL = [...NUMBERS, "bool"] as const;

const floats = (arity: number, float?: Primitive): OperationRecord => ({
  signature: componentwise(arity, ["float"]),
  float,
});
const bitwise = (arity: number, primitive: Primitive): OperationRecord => ({
  signature: componentwise(arity, BITS),
  int: primitive,
  uint: primitive,
  bool: primitive,
});
const arithmetic = componentwise(2, NUMBERS);
const ordering = componentwise(2, NUMBERS, "bool");
const equality = componentwise(2, ALL, "bool");

/**
 * Every pure operation. One that has a GLSL built-in's name means what that built-in means. In a componentwise
 * operation any operand may be a scalar, which stands for every component.
 */
export const OPERATIONS = {
  add: { signature: arithmetic, float: "fadd", int: "iadd", uint: "iadd" },
  sub: { signature: arithmetic, float: "fsub", int: "isub", uint: "isub" },
  /** Componentwise for matrices too; `matmul` is the product of linear algebra. */
  mul: { signature: arithmetic, float: "fmul", int: "imul", uint: "imul" },
  /** Integer division truncates. As in WGSL, x / 0 is x and x % 0 is 0. */
  div: { signature: arithmetic, float: "fdiv" },
  rem: { signature: componentwise(2, INTEGERS) },
  neg: { signature: componentwise(1, NUMBERS), float: "fneg" },

  eq: { signature: equality, float: "feq", int: "ieq", uint: "ieq", bool: "ieq" },
  ne: { signature: equality, float: "fne", bool: "xor" },
  lt: { signature: ordering, float: "flt", int: "ilt" },
  le: { signature: ordering, float: "fle" },
  gt: { signature: ordering, float: "fgt", int: "igt" },
  ge: { signature: ordering, float: "fge" },

  /** Logical on bools, bitwise on integers. Both operands are always evaluated. */
  and: bitwise(2, "and"),
  or: bitwise(2, "or"),
  xor: bitwise(2, "xor"),
  not: bitwise(1, "not"),
  shl: { signature: shift, int: "shl", uint: "shl" },
  shr: { signature: shift, int: "sar", uint: "shr" },
  any: { signature: reduction },
  all: { signature: reduction },
  /** select(condition, ifTrue, ifFalse) */
  select: { signature: selection, bool: "select" },

  toFloat: { signature: componentwise(1, ALL, "float"), float: "copy", int: "itof" },
  toInt: { signature: componentwise(1, ALL, "int"), float: "ftoi", int: "copy", uint: "copy" },
  toUint: { signature: componentwise(1, ALL, "uint"), int: "copy", uint: "copy" },
  toBool: { signature: componentwise(1, ALL, "bool"), bool: "copy" },
  floatBitsToInt: { signature: componentwise(1, ["float"], "int"), float: "copy" },
  floatBitsToUint: { signature: componentwise(1, ["float"], "uint"), float: "copy" },
  intBitsToFloat: { signature: componentwise(1, ["int"], "float"), int: "copy" },
  uintBitsToFloat: { signature: componentwise(1, ["uint"], "float"), uint: "copy" },

  abs: { signature: componentwise(1, ["float", "int"]), float: "fabs", int: "iabs" },
  sign: { signature: componentwise(1, ["float", "int"]) },
  min: { signature: arithmetic, float: "fmin", int: "imin", uint: "umin" },
  max: { signature: arithmetic, float: "fmax", int: "imax", uint: "umax" },
  clamp: { signature: componentwise(3, NUMBERS) },
  floor: floats(1, "ffloor"),
  ceil: floats(1, "fceil"),
  trunc: floats(1, "ftrunc"),
  /** Halves go to the even neighbour, so this is `roundEven` too. */
  round: floats(1, "fround"),
  fract: floats(1),
  mod: floats(2),
  mix: floats(3),
  step: floats(2),
  smoothstep: floats(3),
  isnan: { signature: componentwise(1, ["float"], "bool") },
  isinf: { signature: componentwise(1, ["float"], "bool") },

  sqrt: floats(1, "fsqrt"),
  inversesqrt: floats(1),
  pow: floats(2),
  exp: floats(1),
  exp2: floats(1),
  log: floats(1),
  log2: floats(1),

  radians: floats(1),
  degrees: floats(1),
  sin: floats(1),
  cos: floats(1),
  tan: floats(1),
  asin: floats(1),
  acos: floats(1),
  atan: floats(1),
  /** atan2(y, x) */
  atan2: floats(2),
  sinh: floats(1),
  cosh: floats(1),
  tanh: floats(1),
  asinh: floats(1),
  acosh: floats(1),
  atanh: floats(1),

  length: { signature: geometric(1, { result: FLOAT }) },
  distance: { signature: geometric(2, { result: FLOAT }) },
  dot: { signature: geometric(2, { result: FLOAT }) },
  cross: { signature: fixed([VEC3, VEC3], VEC3) },
  normalize: { signature: geometric(1) },
  faceforward: { signature: geometric(3) },
  reflect: { signature: geometric(2) },
  refract: { signature: geometric(2, { scalars: 1 }) },

  matmul: { signature: linearProduct },
  outerProduct: { signature: outerProduct },
  transpose: { signature: transposition },
  determinant: { signature: ofSquareMatrix(FLOAT) },
  inverse: { signature: ofSquareMatrix() },

  packSnorm2x16: { signature: fixed([VEC2], UINT) },
  packUnorm2x16: { signature: fixed([VEC2], UINT) },
  packHalf2x16: { signature: fixed([VEC2], UINT) },
  unpackSnorm2x16: { signature: fixed([UINT], VEC2) },
  unpackUnorm2x16: { signature: fixed([UINT], VEC2) },
  unpackHalf2x16: { signature: fixed([UINT], VEC2) },

  /** Differences within the pixel's own row or column of its 2x2 quad, with y up. */
  dFdx: floats(1),
  dFdy: floats(1),
  fwidth: floats(1),
} as const satisfies Record<string, OperationRecord>;

export type OperationName = keyof typeof OPERATIONS;

export function resultTypeOf(name: OperationName, operands: readonly Type[]): Type | undefined {
  return operands.every(isBasic) ? OPERATIONS[name].signature(operands) : undefined;
}

export function primitiveOf(name: OperationName, firstOperand: Type): Primitive | undefined {
  const record: OperationRecord = OPERATIONS[name];
  return isBasic(firstOperand) ? record[firstOperand.scalar] : undefined;
}
