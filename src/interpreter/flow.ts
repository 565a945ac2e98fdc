/**
 * Control flow as linked actions. No function reaches itself, so each branch, loop and call keeps its state in one place
 * and needs no stack. A run can therefore stop after any action, and go on later.
 */
import { type Action, type Cell, lanesWhere, type Mask } from "./quad.ts";

export interface Link {
  readonly run: Action;
  /** Where to go on, if any lane is left. */
  next?: Link;
  /** Where to go if none is: the end of the block. */
  skip?: Link;
}

/** Links a block's actions, given the link that they end in, and gives the first. */
export type Linker = (end: Link) => Link;

/** The lanes that have left a loop's body early, in this turn. */
export type Exits = Record<"break" | "continue", Mask>;

export const linkOf = (run: Action, next?: Link, skip = next): Link => ({ run, next, skip });

export const passOn: Action = (mask) => mask;

export function linkBranch(condition: Cell, [accept, reject]: readonly Linker[], next: Link, skip: Link): Link {
  let [accepted, rejected] = [0, 0];
  const split: Action = (mask) => {
    const holds = lanesWhere(condition);
    rejected = mask & ~holds;
    return mask & holds;
  };
  const swap: Action = (mask) => {
    accepted = mask;
    return rejected;
  };
  const joining = linkOf((mask) => mask | accepted, next, skip);
  const swapping = linkOf(swap, reject(joining), joining);
  return linkOf(split, accept(swapping), swapping);
}

interface LoopParts {
  readonly condition: Cell;
  readonly blocks: readonly Linker[];
  readonly exits: Exits;
  onTurn(turning: Mask, turn: number): void;
}

export function linkLoop(
  { condition, blocks: [test, body, step], exits, onTurn }: LoopParts,
  next: Link,
  skip: Link,
): Link {
  let [finished, turn] = [0, 0];
  const begin: Action = (mask) => {
    finished = turn = 0;
    return mask;
  };
  const decide: Action = (mask) => {
    const turning = mask & lanesWhere(condition);
    finished |= mask & ~turning;
    exits.break = exits.continue = 0;
    if (turning !== 0) onTurn(turning, turn++);
    return turning;
  };
  const gather: Action = (mask) => {
    finished |= exits.break;
    return mask | exits.continue;
  };
  const leaving = linkOf(() => finished, next, skip);
  const again = linkOf(passOn, undefined, leaving);
  again.next = test(linkOf(decide, body(linkOf(gather, step(again), leaving)), leaving));
  return linkOf(begin, again);
}

const ACTIONS_BETWEEN_PAUSES = 4096;

/** Runs to the end, and offers to pause every so often. */
export function* follow(first: Link, lanes: Mask): Generator<void, void> {
  let mask = lanes;
  for (let link: Link | undefined = first, count = 1; link; count++) {
    mask = link.run(mask);
    link = mask === 0 ? link.skip : link.next;
    if (count % ACTIONS_BETWEEN_PAUSES === 0) yield;
  }
}
