/** What statements do besides giving values. A call answers for all that it reaches. */
import type { Block, Call, IrFunction, Sample, Statement, Variable } from "./nodes.ts";
import type { OperationName } from "./operations.ts";
import { placesOf, walk } from "./walk.ts";

interface Accesses {
  readonly reads: readonly Variable[];
  readonly writes: readonly Variable[];
}

interface Effects {
  readonly reads: Set<Variable>;
  readonly writes: Set<Variable>;
  storesToBuffers: boolean;
  discards: boolean;
  takesDerivatives: boolean;
}

/** Whether a lookup's result can depend on the neighbouring pixels' coordinates. */
export function needsDerivatives({ mode, texture: { sampler } }: Sample): boolean {
  return mode === "bias" && (sampler.mipFilter !== "none" || sampler.minFilter !== sampler.magFilter);
}

const DERIVATIVES = new Set<OperationName>(["dFdx", "dFdy", "fwidth"]);

export const isDerivative = (statement: Statement): boolean =>
  statement.kind === "operation" && DERIVATIVES.has(statement.operation);

const copiedInBy = ({ operands, callee }: Call): Variable[] =>
  operands.flatMap((operand, i) =>
    operand.kind === "place" && callee.parameters[i].direction === "inout" ? operand.variable : [],
  );

/** The variables that a statement itself reads and writes, without those of the blocks inside it. */
export function accessesOf(statement: Statement): Accesses {
  const variables = placesOf(statement).map(({ variable }) => variable);
  if (statement.kind === "load") return { reads: variables, writes: [] };
  if (statement.kind !== "call")
    return { reads: [], writes: statement.kind === "declare" ? [statement.variable] : variables };
  const { reads, writes } = effectsOfCalling(statement.callee);
  return { reads: [...copiedInBy(statement), ...reads], writes: [...variables, ...writes] };
}

export function effectsOf(block: Block): Effects {
  const effects: Effects = {
    reads: new Set(),
    writes: new Set(),
    storesToBuffers: false,
    discards: false,
    takesDerivatives: false,
  };
  walk(block, (statement) => {
    const { kind } = statement;
    const { reads, writes } = accessesOf(statement);
    for (const variable of reads) effects.reads.add(variable);
    for (const variable of writes) effects.writes.add(variable);
    const callee = kind === "call" ? effectsOfCalling(statement.callee) : undefined;
    effects.storesToBuffers ||= callee?.storesToBuffers ?? kind === "bufferStore";
    effects.discards ||= callee?.discards ?? kind === "discard";
    effects.takesDerivatives ||=
      callee?.takesDerivatives ?? (kind === "sample" ? needsDerivatives(statement) : isDerivative(statement));
  });
  return effects;
}

const effectsByFunction = new WeakMap<IrFunction, Effects>();

/** A function's effects as its callers see them: on globals, and not on its own variables. */
export function effectsOfCalling(fn: IrFunction): Effects {
  let effects = effectsByFunction.get(fn);
  if (!effects) {
    const { reads, writes, ...rest } = effectsOf(fn.body);
    const globalsIn = (variables: Set<Variable>): Set<Variable> =>
      new Set([...variables].filter(({ space }) => space === "global"));
    effects = { ...rest, reads: globalsIn(reads), writes: globalsIn(writes) };
    effectsByFunction.set(fn, effects);
  }
  return effects;
}

export const changesState = ({ writes, storesToBuffers, discards }: Effects): boolean =>
  writes.size > 0 || storesToBuffers || discards;
