import type { BufferLoad, BufferStore, DataBuffer, Step } from "../ir/nodes.ts";
import { offsetOf, partCountOf, partTypeOf, sizeOf, type Type, UINT } from "../ir/types.ts";
import { strideOf } from "../ir/typing.ts";
import type { Word } from "../ir/words.ts";
import type { InterpreterOptions } from "./options.ts";
import { type Action, type Cell, type Cells, fill, isActive, type Mask } from "./quad.ts";

/** Where a part lies in a flat layout: each of its words is at `start(lane)` plus one of `offsets`. */
interface Address {
  start(lane: number): number;
  readonly offsets: readonly number[];
}

/** A variable or a value, and the path to a part of it. */
export interface Part {
  readonly cell: Cell;
  readonly type: Type;
  readonly path: readonly Step[];
}

type Buffers = InterpreterOptions["buffers"];

export const clampIndex = (index: number, count: number): number => Math.max(Math.min(index, count - 1), 0);

function addressOf(cells: Cells, part: Part): Address {
  let { type } = part;
  let fixed = 0;
  let offsets: readonly number[] | undefined;
  const indexed: ((lane: number) => number)[] = [];
  for (const step of part.path) {
    if (step.kind === "swizzle") {
      offsets = step.components;
    } else if (step.kind === "part") {
      fixed += offsetOf(type, step.part);
      type = partTypeOf(type, step.part);
    } else {
      const [index, count, isUnsigned] = [cells.of(step.index), partCountOf(type), step.index.type === UINT];
      type = partTypeOf(type, 0);
      const stride = sizeOf(type);
      indexed.push((lane) => stride * clampIndex(isUnsigned ? index[lane][0] >>> 0 : index[lane][0], count));
    }
  }
  return {
    start: indexed.length === 0 ? () => fixed : (lane) => indexed.reduce((sum, term) => sum + term(lane), fixed),
    offsets: offsets ?? Array.from({ length: sizeOf(type) }, (_, i) => i),
  };
}

export function read(cells: Cells, part: Part, result: Cell): Action {
  const { start, offsets } = addressOf(cells, part);
  return (mask) => {
    for (let lane = 0; lane < result.length; lane++) {
      const base = start(lane);
      for (let i = 0; i < offsets.length; i++) result[lane][i] = part.cell[lane][base + offsets[i]];
    }
    return mask;
  };
}

export function write(cells: Cells, part: Part, value: Cell): Action {
  const { start, offsets } = addressOf(cells, part);
  return (mask) => {
    for (let lane = 0; lane < value.length; lane++) {
      if (!isActive(mask, lane)) continue;
      const base = start(lane);
      for (let i = 0; i < offsets.length; i++) part.cell[lane][base + offsets[i]] = value[lane][i];
    }
    return mask;
  };
}

/** Finds the words of the element that an index names, after clamping. */
function elementFinder(buffer: DataBuffer, buffers: Buffers): (index: Word) => Int32Array {
  const words = buffers?.get(buffer.name);
  const size = sizeOf(buffer.element);
  if (!words || words.length < size) throw new RangeError(`buffer ${buffer.name} is not bound`);
  const stride = strideOf(buffer);
  const count = Math.floor((words.length - size) / stride) + 1;
  return (index) => {
    const start = stride * clampIndex(index, count);
    return words.subarray(start, start + size);
  };
}

export function loadElement(cells: Cells, load: BufferLoad, buffers: Buffers): Action {
  const [elementAt, index, result] = [elementFinder(load.buffer, buffers), cells.of(load.index), cells.of(load)];
  return (mask) => {
    for (const [lane, words] of result.entries()) fill(words, elementAt(index[lane][0]));
    return mask;
  };
}

export function storeElement(cells: Cells, store: BufferStore, buffers: Buffers): (mask: Mask) => void {
  const [elementAt, index, value] = [
    elementFinder(store.buffer, buffers),
    cells.of(store.index),
    cells.of(store.value),
  ];
  return (mask) => {
    for (const [lane, words] of value.entries()) if (isActive(mask, lane)) elementAt(index[lane][0]).set(words);
  };
}
