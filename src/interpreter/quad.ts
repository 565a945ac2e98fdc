import type { Value, Variable } from "../ir/nodes.ts";
import { sizeOf } from "../ir/types.ts";
import type { Word } from "../ir/words.ts";

/** A bit for each lane that is running. In a quad, lane 0 is the bottom left pixel and lane 1 is to its right. */
export type Mask = number;

/** What a value or a variable holds: its words, for each lane. */
export type Cell = readonly Word[][];

/** Runs a statement, and gives the lanes that go on to the next. */
export type Action = (mask: Mask) => Mask;

const ALL_LANES: Mask = 0b1111;

export const isActive = (mask: Mask, lane: number): boolean => ((mask >> lane) & 1) === 1;

/** No function reaches itself, so each value and variable needs just one cell. */
export class Cells {
  readonly laneCount: number;
  private readonly cells = new Map<Value | Variable, Cell>();

  constructor(laneCount: number) {
    this.laneCount = laneCount;
  }

  create(words: readonly Word[]): Cell {
    return Array.from({ length: this.laneCount }, () => [...words]);
  }

  of(holder: Value | Variable): Cell {
    let cell = this.cells.get(holder);
    if (!cell) {
      cell = this.create("words" in holder ? holder.words : Array(sizeOf(holder.type)).fill(0));
      this.cells.set(holder, cell);
    }
    return cell;
  }
}

export function copy(from: Cell, to: Cell, mask: Mask = ALL_LANES): void {
  for (let lane = 0; lane < to.length; lane++) {
    if (!isActive(mask, lane)) continue;
    const source = from[lane];
    const target = to[lane];
    for (let i = 0; i < target.length; i++) target[i] = source[i];
  }
}

export function clear(cell: Cell): void {
  for (const words of cell) for (let i = 0; i < words.length; i++) words[i] = 0;
}

/** The lanes in which a bool is true. */
export function lanesWhere(condition: Cell): Mask {
  let mask = 0;
  for (let lane = 0; lane < condition.length; lane++) mask |= condition[lane][0] & (1 << lane);
  return mask;
}

/** Whatever is not given is zero. */
export function fill(words: Word[], given: ArrayLike<Word> | undefined): void {
  for (let i = 0; i < words.length; i++) words[i] = given?.[i] ?? 0;
}

/** Sets a cell in every lane, to zero if there is nothing to copy. */
export function assign(from: Cell | undefined, to: Cell): Action {
  return (mask) => {
    if (from) copy(from, to);
    else clear(to);
    return mask;
  };
}

/** An action after which no lane goes on. */
export function jump(leave: (mask: Mask) => void): Action {
  return (mask) => {
    leave(mask);
    return 0;
  };
}
