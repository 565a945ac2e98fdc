import { OPERATIONS, type OperationName, resultTypeOf } from "../../src/ir/operations.ts";
import { type BasicType, matrixOf, type ScalarKind, vectorOf } from "../../src/ir/types.ts";

/** An operation at one list of operand types. */
export interface Overload {
  readonly operation: OperationName;
  readonly operands: readonly BasicType[];
  readonly result: BasicType;
}

const KINDS: ScalarKind[] = ["float", "int", "uint", "bool"];

const BASIC_TYPES: BasicType[] = [
  ...KINDS.flatMap((kind) => [1, 2, 3, 4].map((length) => vectorOf(kind, length))),
  ...[2, 3, 4].flatMap((columns) => [2, 3, 4].map((rows) => matrixOf(columns, rows))),
];

const extend = (lists: BasicType[][]): BasicType[][] => lists.flatMap((list) => BASIC_TYPES.map((t) => [...list, t]));
const SINGLES = extend([[]]);
const PAIRS = extend(SINGLES);
/** No operation of three operands takes two shapes other than a scalar. */
const TRIPLES = extend(PAIRS).filter((types) => {
  const shapes = types.filter(({ kind }) => kind !== "scalar").map((type) => ("length" in type ? type.length : type));
  return new Set(shapes).size <= 1;
});

export const OPERATION_NAMES = Object.keys(OPERATIONS) as OperationName[];

/** Every overload that the signatures admit, found by asking them. */
export const OVERLOADS: Overload[] = OPERATION_NAMES.flatMap((operation) =>
  [SINGLES, PAIRS, TRIPLES].flat().flatMap((operands) => {
    const result = resultTypeOf(operation, operands) as BasicType | undefined;
    return result ? [{ operation, operands, result }] : [];
  }),
);

export const isDerivative = (operation: OperationName): boolean => ["dFdx", "dFdy", "fwidth"].includes(operation);
