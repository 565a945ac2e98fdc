import { CONSTANT, FRAME, type LaneFunction, newValue, type PrivateArray, type Value } from "../nodes.ts";
import type { PacketShape } from "../packet.ts";
import type { Scratch } from "../scratch.ts";

/** Where a function's callers put its arguments and find its results: a slot for each vector of each. */
export interface Mailbox {
  readonly parameters: readonly (readonly Value[])[];
  readonly results: readonly (readonly Value[])[];
}

/** The whole vectors that a program keeps in scratch. */
export class Slots {
  readonly shape: PacketShape;
  readonly scratch: Scratch;
  /** The frame values that the program reads, which its set-up must leave in these slots. */
  readonly frameValues = new Map<Value, Value>();
  readonly mailboxes = new Map<LaneFunction, Mailbox>();
  private readonly constants = new Map<number | string, Value>();
  private readonly arrays = new Map<PrivateArray, number>();

  constructor(shape: PacketShape, scratch: Scratch) {
    this.shape = shape;
    this.scratch = scratch;
  }

  /** Reserves `count` vectors in a row, and gives the word offset of the first. */
  reserve(count: number): number {
    return this.scratch.reserve(count * this.shape.vectorLanes, this.shape.vectorLanes);
  }

  fresh(): Value {
    return newValue("slot", [], FRAME, this.reserve(1));
  }

  /** A slot with `word` in every lane. It keeps the constant as its operand, for instructions that take immediates. */
  constant(word: number): Value {
    return (
      this.constants.get(word) ??
      this.filled(word, new Array(this.shape.vectorLanes).fill(word), [newValue("constant", [], CONSTANT, word)])
    );
  }

  /** The part of a list of one word per lane that falls to a vector. */
  perLane(words: readonly number[], vector: number): Value {
    const part = words.slice(vector * this.shape.vectorLanes, (vector + 1) * this.shape.vectorLanes);
    return this.constants.get(part.join()) ?? this.filled(part.join(), part, []);
  }

  floating(value: Value): Value {
    if (value.op === "constant") return this.constant(value.immediate);
    const slot = this.frameValues.get(value) ?? this.fresh();
    this.frameValues.set(value, slot);
    return slot;
  }

  /** The word offset of an array, whose every element is a row of `vectors`. */
  array(array: PrivateArray, vectors: number): number {
    const start = this.arrays.get(array) ?? this.reserve(array.length * vectors);
    this.arrays.set(array, start);
    return start;
  }

  private filled(key: number | string, words: readonly number[], args: Value[]): Value {
    const slot = newValue("slot", args, CONSTANT, this.scratch.fill(words, this.shape.vectorLanes));
    this.constants.set(key, slot);
    return slot;
  }
}

/** The word in every lane of a constant's slot. */
export const wordIn = ({ op, args }: Value): number | undefined => (op === "slot" ? args[0]?.immediate : undefined);
