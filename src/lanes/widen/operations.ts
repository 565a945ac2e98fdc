import { LANE, type Memory, newValue, type Op, PACKET, type PrivateArray, type Region, type Value } from "../nodes.ts";
import { type Slots, wordIn } from "./slots.ts";

const shuffleOf = (...lanes: number[]): number => lanes.reduce((bits, lane, i) => bits | (lane << (2 * i)), 0);
const DERIVATIVE_SHUFFLES = {
  dFdx: [shuffleOf(1, 1, 3, 3), shuffleOf(0, 0, 2, 2)],
  dFdy: [shuffleOf(2, 3, 2, 3), shuffleOf(0, 1, 0, 1)],
};

/** Writes packet operations as operations on machine vectors. */
export class VectorWriter {
  region: Region;
  private readonly slots: Slots;
  /** One vector for a uniform value, and otherwise as many as a packet has. */
  private readonly vectors = new Map<Value, readonly Value[]>();

  constructor(slots: Slots, region: Region) {
    this.slots = slots;
    this.region = region;
  }

  countOf({ uniformity }: Value | PrivateArray): number {
    return uniformity === LANE ? this.slots.shape.vectors : 1;
  }

  define(value: Value, vectors: readonly Value[]): void {
    this.vectors.set(value, vectors);
  }

  vectorOf(value: Value, vector: number): Value {
    const vectors = this.vectors.get(value);
    return vectors ? vectors[vectors.length > 1 ? vector : 0] : this.slots.floating(value);
  }

  emit(op: Op, args: Value[], immediate = 0, memory?: Memory): Value {
    const value = newValue(op, args, PACKET, immediate, memory);
    value.region = this.region;
    this.region.statements.push(value);
    return value;
  }

  /** Writes one vector of a value. They must come in order. */
  write(value: Value, vector: number): void {
    const written = this.translate(value, vector);
    if (vector === 0) this.vectors.set(value, [written]);
    else (this.vectors.get(value) as Value[]).push(written);
  }

  private translate(value: Value, vector: number): Value {
    const { op, immediate, memory } = value;
    const args = value.args.map((arg) => this.vectorOf(arg, vector));
    switch (op) {
      case "laneOffset":
        return this.slots.perLane(this.slots.shape.offsets[immediate], vector);
      case "dFdx":
      case "dFdy":
        return this.emit(
          "fsub",
          DERIVATIVE_SHUFFLES[op].map((lanes) => this.emit("shuffle", args, lanes)),
        );
      case "any":
        return this.reduce("or", value.args[0]);
      case "least": {
        let least = this.reduce("imin", value.args[0]);
        if (this.slots.shape.vectorLanes > 4) least = this.emit("imin", [least, this.emit("swapHalves", [least])]);
        for (const lanes of [shuffleOf(2, 3, 0, 1), shuffleOf(1, 0, 3, 2)]) {
          least = this.emit("imin", [least, this.emit("shuffle", [least], lanes)]);
        }
        return least;
      }
      case "load":
      case "store": {
        if (typeof memory === "object") return this.accessPrivate(value, memory, args, vector);
        if (op === "store") return this.emit("scatter", args, immediate, memory);
        if (value.args[0].uniformity === LANE) return this.emit("gather", args, immediate, memory);
        const fixed = wordIn(args[0]);
        return this.emit("broadcast", fixed === undefined ? args : [], immediate + (fixed ?? 0), memory);
      }
      default:
        return this.emit(op, args, immediate);
    }
  }

  private reduce(op: Op, value: Value): Value {
    const vectors = Array.from({ length: this.countOf(value) }, (_, vector) => this.vectorOf(value, vector));
    while (vectors.length > 1) vectors.push(this.emit(op, vectors.splice(0, 2)));
    return vectors[0];
  }

  private accessPrivate(access: Value, array: PrivateArray, [index, stored, mask]: Value[], vector: number): Value {
    const { slots } = this;
    const { vectorLanes } = slots.shape;
    const rowWords = this.countOf(array) * vectorLanes;
    const fixed = wordIn(index);
    const column = (vector * vectorLanes) % rowWords;
    const offset = slots.array(array, this.countOf(array)) + (access.immediate + (fixed ?? 0)) * rowWords + column;
    const scaled = fixed === undefined ? [this.emit("shl", [index, slots.constant(Math.log2(rowWords))])] : [];
    if (access.args[0].uniformity === LANE) {
      const address = this.emit("iadd", [scaled[0], slots.perLane([...Array(vectorLanes).keys()], 0)]);
      return stored
        ? this.emit("scatter", [address, stored, mask], offset, "scratch")
        : this.emit("gather", [address], offset, "scratch");
    }
    if (!stored) return this.emit("loadVector", scaled, offset);
    const blended =
      wordIn(mask) === -1 ? stored : this.emit("select", [mask, stored, this.emit("loadVector", scaled, offset)]);
    return this.emit("storeVector", [blended, ...scaled], offset);
  }
}
