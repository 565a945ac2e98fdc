import type { Block, IrFunction, Sample, Variable } from "../../ir/nodes.ts";
import { placesOf, walk } from "../../ir/walk.ts";

/** What statements do besides giving values, with all that they hold and call. */
export interface Effects {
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
    for (const { variable } of placesOf(statement)) (kind === "load" ? effects.reads : effects.writes).add(variable);
    const callee = kind === "call" ? effectsOfCalling(statement.callee) : undefined;
    for (const variable of callee?.reads ?? []) effects.reads.add(variable);
    for (const variable of callee?.writes ?? []) effects.writes.add(variable);
    effects.storesToBuffers ||= callee?.storesToBuffers ?? kind === "bufferStore";
    effects.discards ||= callee?.discards ?? kind === "discard";
    effects.takesDerivatives ||=
      callee?.takesDerivatives ??
      (kind === "sample"
        ? needsDerivatives(statement)
        : kind === "operation" && /^dFd|^fwidth/.test(statement.operation));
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
