import type { Statement, Value, Variable } from "../ir/nodes.ts";

/** Anything that holds words. */
export type Holder = Value | Variable;

export const isVariable = (holder: Holder | Statement): holder is Variable => "space" in holder;

/** The value that a statement puts into a variable or a part of one, as a list of one or none. */
export function storedBy(statement: Statement): Value[] {
  const value = statement.kind === "store" ? statement.value : statement.kind === "declare" && statement.initial;
  return value ? [value] : [];
}
