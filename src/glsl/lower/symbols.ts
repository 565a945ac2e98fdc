import { fail } from "../../diagnostics/diagnostic.ts";
import { giveUp } from "../../diagnostics/errors.ts";
import * as messages from "../../diagnostics/messages/glsl.ts";
import { reservedName } from "../../diagnostics/messages/syntax.ts";
import { describeSpan, type Span } from "../../diagnostics/span.ts";
import type { Expr, Ref } from "../../ir/expr.ts";
import type { Constant, IrFunction, Parameter, Texture, Variable } from "../../ir/nodes.ts";
import type { Type } from "../../ir/types.ts";
import { HOST_FILE } from "../host.ts";
import type { FunctionSyntax } from "../parse/ast.ts";
import type { Token } from "../preprocess/lexer.ts";
import type { GlslType, OpaqueType, SamplerType } from "./types.ts";

/** A sampler, or a bundle of parts. A sampler with no texture gives opaque black. */
export interface Opaque {
  readonly type: OpaqueType;
  readonly texture?: Texture;
  readonly parts: readonly Binding[];
  /** Set on a sampler that is whichever of `parts` this picks at run time. */
  readonly index?: Expr;
}

/** What a variable's name stands for. */
export type Binding = Variable | Constant | Opaque;

/** What an expression gives: a value, a place that is not read yet, or samplers. */
export type Term = Expr | Ref | Opaque;

/** Splits a variable of any type into IR variables and textures, named as WebGL names them. */
export function bind(
  name: string,
  type: GlslType,
  variable: (name: string, type: Type) => Variable,
  texture: (name: string, type: SamplerType) => Texture | undefined,
): Binding {
  if (type.kind === "sampler") return { type, texture: texture(name, type), parts: [] };
  if (type.kind !== "bundle") return variable(name, type);
  const prefix = type.isArray ? name : `${name}.`;
  return { type, parts: type.members.map((member) => bind(prefix + member.name, member.type, variable, texture)) };
}

export interface FunctionParameter {
  readonly type: GlslType;
  readonly direction: Parameter["direction"];
  readonly isConst: boolean;
}

/** One overload. It becomes one IR function for each combination of textures that it is called with. */
export interface Overload {
  readonly name: Token;
  readonly parameters: readonly FunctionParameter[];
  readonly result: Type;
  /** With the number of global names that its body can see. */
  definition?: { readonly syntax: FunctionSyntax; readonly horizon: number };
  readonly instances: Map<string, Instance>;
  /** Where it first calls each other function. */
  readonly calls: Map<Overload, Span>;
  /** How deeply its blocks nest. */
  depth: number;
}

export interface Instance {
  readonly overload: Overload;
  readonly textures: readonly (Texture | undefined)[];
  /** Calls refer to it before its body is written. */
  readonly fn: { -readonly [Key in keyof IrFunction]: IrFunction[Key] };
  isLowered: boolean;
}

export type Meaning =
  | { readonly kind: "variable"; readonly binding: Binding; readonly readOnlyAs?: string }
  | { readonly kind: "type"; readonly type: GlslType }
  /** Overloads by their parameters' types, and the positions where any of them has an `out` or `inout`. */
  | { readonly kind: "function"; readonly overloads: Map<string, Overload[]>; readonly outputs: Set<number> };

export type Named = Meaning & { readonly name: Token; readonly order: number };

export class Scope {
  readonly parent: Scope | undefined;
  readonly names = new Map<string, Named>();
  /** The types that have a default precision here. */
  precisions: ReadonlySet<GlslType>;
  /** The names whose declarations failed. */
  private spoilt: Set<string> | undefined;

  constructor(parent?: Scope) {
    this.parent = parent;
    this.precisions = parent?.precisions ?? new Set();
  }

  declare(name: Token, meaning: Meaning): void {
    const earlier = this.names.get(name.text);
    if (earlier) fail(messages.redeclared(name.text, describeSpan(earlier.name)), name);
    if (name.file.name !== HOST_FILE && /^(gl_|_?webgl_)|__/.test(name.text)) fail(reservedName(name.text), name);
    this.names.set(name.text, Object.assign(meaning, { name, order: this.names.size }));
  }

  spoil(name: string): void {
    this.spoilt ??= new Set();
    this.spoilt.add(name);
  }

  /** Only the first `horizon` global names count. */
  find(name: string, horizon: number): Named | undefined {
    for (let scope: Scope | undefined = this; scope; scope = scope.parent) {
      if (scope.spoilt?.has(name)) giveUp();
      const named = scope.names.get(name);
      if (named && (scope.parent || named.order < horizon)) return named;
    }
    return undefined;
  }

  *visibleNames(): Generator<string> {
    for (let scope: Scope | undefined = this; scope; scope = scope.parent) yield* scope.names.keys();
  }
}
