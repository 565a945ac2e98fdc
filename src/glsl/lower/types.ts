/** GLSL's types: the IR's, and the opaque ones, which exist only while compiling. */
import type { Texture } from "../../ir/nodes.ts";
import { matrixOf, nameOf, type ScalarKind, sizeOf, type Type, VOID, vectorOf } from "../../ir/types.ts";

export interface SamplerType {
  readonly kind: "sampler";
  readonly name: string;
  /** An array of layers has a name of its own, since no texture has that shape. */
  readonly dimension: Texture["dimension"] | "layers";
  readonly scalar: ScalarKind;
  readonly isShadow: boolean;
}

/** A struct or an array with a sampler somewhere in it. An array's members are named `[0]`, `[1]` and so on. */
export interface BundleType {
  readonly kind: "bundle";
  readonly name: string;
  readonly isArray: boolean;
  readonly members: readonly { readonly name: string; readonly type: GlslType }[];
  readonly size: number;
}

export type OpaqueType = SamplerType | BundleType;
export type GlslType = Type | OpaqueType;

export const isOpaque = (type: GlslType): type is OpaqueType => type.kind === "sampler" || type.kind === "bundle";
export const isArray = (type: GlslType): boolean => type.kind === "array" || (type.kind === "bundle" && type.isArray);
export const holdsArray = (type: Type): boolean =>
  type.kind === "array" || (type.kind === "struct" && type.members.some((member) => holdsArray(member.type)));
export const spell = (type: GlslType): string => (isOpaque(type) ? type.name : nameOf(type));

/** A sampler counts as one scalar. */
export const scalarsIn = (type: GlslType): number =>
  type.kind === "sampler" ? 1 : type.kind === "bundle" ? type.size : sizeOf(type);

/** Arrays of samplers are the only types that are equal without being identical. */
export const isSameType = (a: GlslType, b: GlslType): boolean =>
  a === b ||
  (a.kind === "bundle" &&
    b.kind === "bundle" &&
    a.isArray &&
    a.name === b.name &&
    a.members[0].type === b.members[0].type);

function* samplerTypes(): Generator<SamplerType> {
  const dimensions = { "2D": "2d", "3D": "3d", Cube: "cube", "2DArray": "layers" } as const;
  for (const [suffix, dimension] of Object.entries(dimensions)) {
    const plain = { kind: "sampler", name: `sampler${suffix}`, dimension, scalar: "float", isShadow: false } as const;
    yield plain;
    yield { ...plain, name: `i${plain.name}`, scalar: "int" };
    yield { ...plain, name: `u${plain.name}`, scalar: "uint" };
    if (dimension !== "3d") yield { ...plain, name: `${plain.name}Shadow`, isShadow: true };
  }
}

const VECTORS = (["float", "int", "uint", "bool"] as const).flatMap((kind) =>
  [1, 2, 3, 4].map((n) => vectorOf(kind, n)),
);
const MATRICES = [2, 3, 4].flatMap((columns) => [2, 3, 4].map((rows) => matrixOf(columns, rows)));

export const BUILTIN_TYPES: ReadonlyMap<string, GlslType> = new Map([
  ...[VOID, ...VECTORS, ...MATRICES, ...samplerTypes()].map((type): [string, GlslType] => [spell(type), type]),
  ...MATRICES.map((type): [string, GlslType] => [`mat${type.columns}x${type.rows}`, type]),
]);
