/** Which variables a statement itself reads and writes. A call answers for the globals of all that it reaches. */
import type { IrFunction, Statement, Value, Variable } from "../ir/nodes.ts";
import { placesOf, walk } from "../ir/walk.ts";

/** Anything that holds words. */
export type Holder = Value | Variable;

export const isVariable = (holder: Holder | Statement): holder is Variable => "space" in holder;

interface Effects {
  readonly reads: readonly Variable[];
  readonly writes: readonly Variable[];
}

const effectsByFunction = new WeakMap<IrFunction, Effects>();

function globalEffectsOf(fn: IrFunction): Effects {
  let effects = effectsByFunction.get(fn);
  if (!effects) {
    const all = statementsIn(fn.body).map(effectsOf);
    const globalsOf = (side: keyof Effects): Variable[] => [
      ...new Set(all.flatMap((each) => each[side]).filter(({ space }) => space === "global")),
    ];
    effects = { reads: globalsOf("reads"), writes: globalsOf("writes") };
    effectsByFunction.set(fn, effects);
  }
  return effects;
}

export function effectsOf(statement: Statement): Effects {
  const variables = placesOf(statement).map(({ variable }) => variable);
  switch (statement.kind) {
    case "load":
      return { reads: variables, writes: [] };
    case "declare":
      return { reads: [], writes: [statement.variable] };
    case "call": {
      const { callee, operands } = statement;
      const { reads, writes } = globalEffectsOf(callee);
      const copiedIn = operands.flatMap((operand, i) =>
        operand.kind === "place" && callee.parameters[i].direction === "inout" ? operand.variable : [],
      );
      return { reads: [...copiedIn, ...reads], writes: [...variables, ...writes] };
    }
    default:
      return { reads: [], writes: variables };
  }
}

/** The statements of a block at every depth, each before those inside it. */
export function statementsIn(block: readonly Statement[]): Statement[] {
  const statements: Statement[] = [];
  walk(block, (statement) => statements.push(statement));
  return statements;
}

/** The value that a statement puts into a variable or a part of one, as a list of one or none. */
export function storedBy(statement: Statement): Value[] {
  const value = statement.kind === "store" ? statement.value : statement.kind === "declare" && statement.initial;
  return value ? [value] : [];
}
