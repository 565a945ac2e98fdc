/** The IR's types. All but structs are interned, and structs are nominal, so `===` compares any two. */

export type ScalarKind = "float" | "int" | "uint" | "bool";

export interface ScalarType {
  readonly kind: "scalar";
  readonly scalar: ScalarKind;
}

export interface VectorType {
  readonly kind: "vector";
  readonly scalar: ScalarKind;
  readonly length: number;
}

export interface MatrixType {
  readonly kind: "matrix";
  readonly scalar: "float";
  readonly columns: number;
  readonly rows: number;
}

interface ArrayType {
  readonly kind: "array";
  readonly element: Type;
  readonly length: number;
}

export interface StructType {
  readonly kind: "struct";
  readonly name: string;
  readonly members: readonly { readonly name: string; readonly type: Type }[];
}

interface VoidType {
  readonly kind: "void";
}

/** A type whose components all have one scalar kind. */
export type BasicType = ScalarType | VectorType | MatrixType;
export type Type = BasicType | ArrayType | StructType | VoidType;

const family = (scalar: ScalarKind): readonly (ScalarType | VectorType)[] => [
  { kind: "scalar", scalar },
  ...[2, 3, 4].map((length): VectorType => ({ kind: "vector", scalar, length })),
];
const FAMILIES = { float: family("float"), int: family("int"), uint: family("uint"), bool: family("bool") };
const MATRICES = [2, 3, 4].map((columns) =>
  [2, 3, 4].map((rows): MatrixType => ({ kind: "matrix", scalar: "float", columns, rows })),
);
const arraysByElement = new WeakMap<Type, Map<number, ArrayType>>();

/** A vector of two to four components, or the scalar itself for a length of one. */
export const vectorOf = (scalar: ScalarKind, length: number): ScalarType | VectorType => FAMILIES[scalar][length - 1];
export const matrixOf = (columns: number, rows: number): MatrixType => MATRICES[columns - 2][rows - 2];

export function arrayOf(element: Type, length: number): ArrayType {
  const arrays = arraysByElement.get(element) ?? new Map<number, ArrayType>();
  const type = arrays.get(length) ?? { kind: "array", element, length };
  arraysByElement.set(element, arrays.set(length, type));
  return type;
}

export const VOID: VoidType = { kind: "void" };
export const [FLOAT, VEC2, VEC3, VEC4] = FAMILIES.float;
export const [INT, IVEC2, IVEC3, IVEC4] = FAMILIES.int;
export const [UINT, , , UVEC4] = FAMILIES.uint;
export const [BOOL] = FAMILIES.bool;

export const isBasic = (type: Type): type is BasicType => "scalar" in type;

/** How many parts an index or a member can pick from: components, columns, elements or members. */
export function partCountOf(type: Type): number {
  switch (type.kind) {
    case "vector":
    case "array":
      return type.length;
    case "matrix":
      return type.columns;
    case "struct":
      return type.members.length;
    default:
      return 0;
  }
}

export function partTypeOf(type: Type, part: number): Type {
  switch (type.kind) {
    case "vector":
      return vectorOf(type.scalar, 1);
    case "matrix":
      return vectorOf("float", type.rows);
    case "array":
      return type.element;
    case "struct":
      return type.members[part].type;
    default:
      throw new TypeError(`${nameOf(type)} has no parts`);
  }
}

const structSizes = new WeakMap<StructType, number>();

/** The number of scalars in a value. Values are laid out flat and unpadded, with matrices in columns. */
export function sizeOf(type: Type): number {
  switch (type.kind) {
    case "void":
      return 0;
    case "scalar":
      return 1;
    case "vector":
      return type.length;
    case "matrix":
      return type.columns * type.rows;
    case "array":
      return type.length * sizeOf(type.element);
    case "struct": {
      // Remembered, because structs that each hold two of the last would otherwise take exponential time.
      const size = structSizes.get(type) ?? offsetOf(type, type.members.length);
      structSizes.set(type, size);
      return size;
    }
  }
}

/** Where a part starts in the flat layout. */
export function offsetOf(type: Type, part: number): number {
  if (type.kind !== "struct") return part * sizeOf(partTypeOf(type, 0));
  return type.members.slice(0, part).reduce((offset, member) => offset + sizeOf(member.type), 0);
}

/** The kind of each scalar in the flat layout. */
export function scalarKindsOf(type: Type): ScalarKind[] {
  if (isBasic(type)) return Array(sizeOf(type)).fill(type.scalar);
  return Array.from({ length: partCountOf(type) }, (_, part) => scalarKindsOf(partTypeOf(type, part))).flat();
}

const VECTOR_PREFIXES = { float: "vec", int: "ivec", uint: "uvec", bool: "bvec" };

/** The type as GLSL spells it, which is also how messages name it. */
export function nameOf(type: Type): string {
  switch (type.kind) {
    case "void":
      return "void";
    case "scalar":
      return type.scalar;
    case "vector":
      return `${VECTOR_PREFIXES[type.scalar]}${type.length}`;
    case "matrix":
      return type.columns === type.rows ? `mat${type.rows}` : `mat${type.columns}x${type.rows}`;
    case "array":
      return `${nameOf(type.element)}[${type.length}]`;
    case "struct":
      return type.name;
  }
}
