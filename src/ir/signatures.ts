import { type BasicType, BOOL, FLOAT, matrixOf, type ScalarKind, sizeOf, vectorOf } from "./types.ts";

/** Gives the result's type, or nothing if an operation does not take these operands. */
export type Signature = (operands: readonly BasicType[]) => BasicType | undefined;

/** The one shape that operands share, where a scalar stands for every component. */
function commonShape(operands: readonly BasicType[]): BasicType | undefined {
  const shape = operands.find((type) => type.kind !== "scalar") ?? operands[0];
  const fits = (type: BasicType): boolean =>
    type.kind === "scalar" || type === shape || (type.kind === "vector" && type === reshape(shape, type.scalar));
  return operands.every(fits) ? shape : undefined;
}

function reshape(shape: BasicType, scalar: ScalarKind): BasicType | undefined {
  if (shape.kind === "matrix") return scalar === "float" ? shape : undefined;
  return vectorOf(scalar, sizeOf(shape));
}

/** Operands of one of `kinds`, all the same kind, taken component by component. */
export const componentwise =
  (arity: number, kinds: readonly ScalarKind[], result?: ScalarKind): Signature =>
  (operands) => {
    if (operands.length !== arity) return undefined;
    const { scalar } = operands[0];
    const shape = kinds.includes(scalar) && operands.every((type) => type.scalar === scalar) && commonShape(operands);
    return shape ? reshape(shape, result ?? scalar) : undefined;
  };

/** Exactly these operands. */
export const fixed =
  (expected: readonly BasicType[], result: BasicType): Signature =>
  (operands) =>
    operands.length === expected.length && operands.every((type, i) => type === expected[i]) ? result : undefined;

/** `count` float vectors (or scalars) of one length, then `scalars` floats. The result is a vector unless given. */
export const geometric =
  (count: number, { result, scalars = 0 }: { result?: BasicType; scalars?: number } = {}): Signature =>
  (operands) => {
    const [first] = operands;
    if (first?.scalar !== "float" || first.kind === "matrix") return undefined;
    return fixed([...Array(count).fill(first), ...Array(scalars).fill(FLOAT)], result ?? first)(operands);
  };

const isInteger = (type: BasicType): boolean => type.scalar === "int" || type.scalar === "uint";

export const shift: Signature = (operands) => {
  const shape = operands.length === 2 && operands.every(isInteger) && commonShape(operands);
  return shape ? reshape(shape, operands[0].scalar) : undefined;
};

export const selection: Signature = (operands) => {
  const [condition, a, b] = operands;
  const shape = operands.length === 3 && condition.scalar === "bool" && a.scalar === b.scalar && commonShape(operands);
  return shape && shape.kind !== "matrix" ? reshape(shape, a.scalar) : undefined;
};

export const reduction: Signature = ([operand, ...rest]) =>
  operand?.scalar === "bool" && rest.length === 0 ? BOOL : undefined;

export const linearProduct: Signature = ([a, b, ...rest]) => {
  if (a?.scalar !== "float" || b?.scalar !== "float" || rest.length > 0) return undefined;
  if (a.kind === "matrix" && b.kind === "matrix" && a.columns === b.rows) return matrixOf(b.columns, a.rows);
  if (a.kind === "matrix" && b.kind === "vector" && a.columns === b.length) return vectorOf("float", a.rows);
  if (a.kind === "vector" && b.kind === "matrix" && a.length === b.rows) return vectorOf("float", b.columns);
  return undefined;
};

export const outerProduct: Signature = ([column, row, ...rest]) =>
  column?.kind === "vector" && row?.kind === "vector" && column.scalar === "float" && row.scalar === "float" && !rest[0]
    ? matrixOf(row.length, column.length)
    : undefined;

export const transposition: Signature = ([matrix, ...rest]) =>
  matrix?.kind === "matrix" && rest.length === 0 ? matrixOf(matrix.rows, matrix.columns) : undefined;

export const ofSquareMatrix =
  (result?: BasicType): Signature =>
  ([matrix, ...rest]) =>
    matrix?.kind === "matrix" && matrix.rows === matrix.columns && rest.length === 0 ? (result ?? matrix) : undefined;
