import { type Arithmetic, primitiveFormOf } from "../../builtins/arithmetic.ts";
import { definitionOf } from "../../builtins/definitions.ts";
import type { Block, IrFunction, Operation, Statement, Variable } from "../../ir/nodes.ts";
import { sizeOf } from "../../ir/types.ts";
import { placesOf, walk } from "../../ir/walk.ts";

/** What a block does, with all that it calls. Variables declared inside it are left out. */
export interface Summary {
  /** Scalar operations, were every call inlined and every loop run once. */
  readonly size: number;
  readonly used: ReadonlySet<Variable>;
  readonly written: ReadonlySet<Variable>;
  /** Whether it discards or stores to a buffer, which only the entry function can do. */
  readonly needsEntry: boolean;
  /** Whether it returns anywhere but in its last statement. */
  readonly returnsEarly: boolean;
  /** Whether it has a `break`, or a loop with a `return`, as a march does. */
  readonly leavesLoop: boolean;
}

interface OuterVariables {
  readonly used: readonly Variable[];
  readonly written: readonly Variable[];
}

/** The two operations that have neither a primitive nor a definition. */
export const readsNeighbours = (operation: Operation["operation"]): operation is "dFdx" | "dFdy" =>
  operation === "dFdx" || operation === "dFdy";

/** Fusing changes which primitive an operation has, but not whether it has one. */
const ANY_ARITHMETIC: Arithmetic = "portable";
const summaries = new WeakMap<Block, Summary>();
const outerVariables = new WeakMap<IrFunction, OuterVariables>();

function ownSizeOf(statement: Statement): number {
  switch (statement.kind) {
    case "operation":
      return primitiveFormOf(statement, ANY_ARITHMETIC) || readsNeighbours(statement.operation)
        ? sizeOf(statement.type)
        : summaryOf(definitionOf(statement).body).size;
    case "sample":
      return summaryOf(definitionOf(statement).body).size;
    case "bufferLoad":
      return sizeOf(statement.type);
    case "if":
    case "loop":
    case "call":
      return 1;
    default:
      return 0;
  }
}

export function summaryOf(block: Block): Summary {
  const known = summaries.get(block);
  if (known) return known;
  const summary = {
    size: 0,
    used: new Set<Variable>(),
    written: new Set<Variable>(),
    needsEntry: false,
    returnsEarly: false,
    leavesLoop: false,
  };
  const declared: Variable[] = [];
  walk(block, (statement) => {
    summary.size += ownSizeOf(statement);
    summary.needsEntry ||= statement.kind === "discard" || statement.kind === "bufferStore";
    summary.returnsEarly ||= statement.kind === "return" && statement !== block.at(-1);
    summary.leavesLoop ||=
      statement.kind === "break" || (statement.kind === "loop" && summaryOf(statement.body).returnsEarly);
    if (statement.kind === "declare") declared.push(statement.variable);
    for (const { variable } of placesOf(statement)) {
      summary.used.add(variable);
      if (statement.kind !== "load") summary.written.add(variable);
    }
    if (statement.kind !== "call") return;
    const callee = summaryOf(statement.callee.body);
    summary.size += callee.size;
    summary.needsEntry ||= callee.needsEntry;
    summary.leavesLoop ||= callee.leavesLoop;
    const outer = outerVariablesOf(statement.callee);
    for (const variable of outer.used) summary.used.add(variable);
    for (const variable of outer.written) summary.written.add(variable);
  });
  for (const variable of declared) {
    summary.used.delete(variable);
    summary.written.delete(variable);
  }
  summaries.set(block, summary);
  return summary;
}

/** The variables that a function shares with its callers: globals, and those that it borrows (see `lending.ts`). */
export function outerVariablesOf(fn: IrFunction): OuterVariables {
  const known = outerVariables.get(fn);
  if (known) return known;
  const { used, written } = summaryOf(fn.body);
  const parameters: readonly Variable[] = fn.parameters;
  const isOuter = (variable: Variable): boolean => variable.space !== "uniform" && !parameters.includes(variable);
  const outer = { used: [...used].filter(isOuter), written: [...written].filter(isOuter) };
  outerVariables.set(fn, outer);
  return outer;
}

/** How many places call each function. */
export function countCallSites(functions: Iterable<IrFunction>): Map<IrFunction, number> {
  const sites = new Map<IrFunction, number>();
  for (const { body } of functions) {
    walk(body, (statement) => {
      if (statement.kind === "call") sites.set(statement.callee, (sites.get(statement.callee) ?? 0) + 1);
    });
  }
  return sites;
}
