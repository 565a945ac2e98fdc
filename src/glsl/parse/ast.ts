/** The syntax tree. It knows no types: `vec3(1)` is a call, and `float[2]` is an index, until names are resolved. */

import type { MarchlightError } from "../../diagnostics/diagnostic.ts";
import type { Span } from "../../diagnostics/span.ts";
import type { Constant } from "../../ir/nodes.ts";
import type { Token } from "../preprocess/lexer.ts";

type Node<Kind extends string, Fields = unknown> = { readonly kind: Kind; readonly span: Span } & Readonly<Fields>;

export type Binary = Node<"binary", { operator: Token; left: Expression; right: Expression }>;
type Index = Node<"index", { base: Expression; index?: Expression }>;
export type Call = Node<"call", { callee: Expression; operands: readonly Expression[] }>;
export type Assignment = Node<"assignment", { operator: Token; target: Expression; value: Expression }>;
export type Increment = Node<"increment", { operator: Token; target: Expression; isPrefix: boolean }>;

export type Expression =
  | Node<"literal", { value: Constant }>
  | Node<"name", { span: Token }>
  | Node<"unary", { operator: Token; operand: Expression }>
  | Node<"conditional", { condition: Expression; accept: Expression; reject: Expression }>
  | Node<"member", { base: Expression; name: Token }>
  | Binary
  | Index
  | Call
  | Assignment
  | Increment;

export interface Brackets {
  readonly span: Span;
  readonly length?: Expression;
}

export interface Qualifiers {
  readonly all: readonly Token[];
  readonly isConst: boolean;
  /** `uniform`, `varying`, `in`, `out` or `inout`. */
  readonly storage?: Token;
  readonly precision?: Token;
  readonly location?: number;
}

export interface TypeSyntax {
  readonly qualifiers: Qualifiers;
  /** For a struct without a name, the keyword. */
  readonly name: Token;
  /** Present where a struct is defined. */
  readonly members?: readonly Variables[];
  readonly brackets?: Brackets;
}

export interface Declarator {
  readonly name: Token;
  readonly brackets?: Brackets;
  readonly initial?: Expression;
}

export interface ParameterSyntax {
  readonly type: TypeSyntax;
  readonly name?: Token;
  readonly brackets?: Brackets;
}

export type Variables = Node<"variables", { type: TypeSyntax; declarators: readonly Declarator[] }>;
export type Precision = Node<"precision", { type: Token }>;
export type UniformBlock = Node<"uniformBlock", { name: Token; members: readonly Variables[]; instance?: Declarator }>;
export type FunctionSyntax = Node<
  "function",
  { result: TypeSyntax; name: Token; parameters: readonly ParameterSyntax[]; body?: readonly Statement[] }
>;
export type Declaration = Variables | Precision | UniformBlock | FunctionSyntax;

export interface Case {
  /** `default` has no value. */
  readonly labels: { readonly span: Span; readonly value?: Expression }[];
  readonly body: Statement[];
}

/** A whole chain of `else if`, so that its length adds no depth. */
export type If = Node<"if", { arms: readonly { condition: Expression; body: Statement }[]; otherwise?: Statement }>;
export type Switch = Node<"switch", { selector: Expression; cases: readonly Case[] }>;
/** A `for` or a `while`. Its span is its header. */
export type Loop = Node<
  "loop",
  { start?: Statement; condition?: Expression | Variables; step?: Expression; body: Statement }
>;
export type DoWhile = Node<"doWhile", { body: Statement; condition: Expression }>;
export type Return = Node<"return", { value?: Expression }>;

export type Statement =
  | Node<"block", { body: readonly Statement[] }>
  | Node<"expression", { expression: Expression }>
  | Node<"break" | "continue" | "discard">
  /** Stands for a function's body that has a syntax error. */
  | Node<"unreadable", { error: MarchlightError }>
  | Variables
  | Precision
  | If
  | Switch
  | Loop
  | DoWhile
  | Return;

export function namesDeclaredBy(node: Declaration | Statement): Token[] {
  const structOf = ({ name, members }: TypeSyntax): Token[] => (members ? [name] : []);
  switch (node.kind) {
    case "variables":
      return [...structOf(node.type), ...node.declarators.map(({ name }) => name)];
    case "function":
      return [...structOf(node.result), node.name];
    case "uniformBlock":
      return node.instance ? [node.instance.name] : node.members.flatMap(namesDeclaredBy);
    default:
      return [];
  }
}

/** The operators down a tree's left side, in the order that they apply, so that a long sum needs no recursion. */
export function flattenChain(node: Binary): { first: Expression; links: Binary[] } {
  const links: Binary[] = [];
  let first: Expression = node;
  for (; first.kind === "binary"; first = first.left) links.push(first);
  return { first, links: links.reverse() };
}
