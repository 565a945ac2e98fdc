import { SIGN_BIT } from "../../builtins/formula.ts";
import { LANE, type Memory, newValue, type Op, PACKET, type PrivateArray, type Region, type Value } from "../nodes.ts";
import type { Slots } from "./slots.ts";

const FOUR = [0, 1, 2, 3];

const shuffleOf = (...lanes: number[]): number => lanes.reduce((bits, lane, i) => bits | (lane << (2 * i)), 0);
const DERIVATIVE_SHUFFLES = {
  dFdx: [shuffleOf(1, 1, 3, 3), shuffleOf(0, 0, 2, 2)],
  dFdy: [shuffleOf(2, 3, 2, 3), shuffleOf(0, 1, 0, 1)],
};

/** As plain operands, these masks can stay in registers. V8 would rebuild its own at every use. */
const WITH_MASK = { fabs: ["and", ~SIGN_BIT], fneg: ["xor", SIGN_BIT], not: ["xor", -1] } as const;

/** Writes the instructions for one column of a transposed matrix. */
type Transposed = (column: number) => Value;

/** Writes packet operations as operations on machine vectors and words. */
export class VectorWriter {
  region: Region;
  private readonly slots: Slots;
  private readonly words: ReadonlySet<Value>;
  /** One word or vector for a uniform value, and otherwise as many vectors as a packet has. */
  private readonly parts = new Map<Value, readonly Value[]>();
  /** The latest copy of a word as a vector, or of a vector as a word. */
  private readonly conversions = new Map<Value, Value>();
  /** The latest whole elements that were loaded from each address. */
  private readonly gathered = new Map<Value, { readonly region: Region; readonly columnAt: Transposed }>();

  constructor(slots: Slots, region: Region, words: ReadonlySet<Value>) {
    this.slots = slots;
    this.region = region;
    this.words = words;
  }

  countOf({ uniformity }: Value | PrivateArray): number {
    return uniformity === LANE ? this.slots.shape.vectors : 1;
  }

  isWord(value: Value): boolean {
    return this.words.has(value);
  }

  define(value: Value, parts: readonly Value[]): void {
    this.parts.set(value, parts);
  }

  vectorOf(value: Value, vector: number): Value {
    const part = this.partOf(value, vector);
    return part.uniformity === PACKET ? this.convert("splat", part) : part;
  }

  wordOf(value: Value): Value {
    const part = this.partOf(value, 0);
    return part.uniformity === LANE ? this.convert("firstLane", part) : part;
  }

  emit(op: Op, args: Value[], immediate = 0, memory?: Memory): Value {
    const value = newValue(op, args, LANE, immediate, memory);
    value.region = this.region;
    this.region.statements.push(value);
    return value;
  }

  /** Writes one vector of a value. They must come in order. */
  write(value: Value, vector: number): void {
    const written = value.memory ? this.access(value, vector) : this.compute(value, vector);
    if (this.isWord(value)) written.uniformity = PACKET;
    if (vector === 0) this.parts.set(value, [written]);
    else (this.parts.get(value) as Value[]).push(written);
  }

  private partOf(value: Value, vector: number): Value {
    const parts = this.parts.get(value);
    return parts ? parts[parts.length > 1 ? vector : 0] : this.slots.floating(value);
  }

  private convert(op: "splat" | "firstLane", part: Value): Value {
    let converted = this.conversions.get(part);
    if (converted?.region !== this.region) {
      converted = this.emit(op, [part]);
      converted.uniformity = op === "splat" ? LANE : PACKET;
      this.conversions.set(part, converted);
    }
    return converted;
  }

  private compute(value: Value, vector: number): Value {
    const { op, immediate } = value;
    const isWord = this.isWord(value);
    const args = value.args.map((arg) => (isWord ? this.wordOf(arg) : this.vectorOf(arg, vector)));
    switch (op) {
      case "laneOffset":
        return this.slots.perLane(this.slots.shape.offsets[immediate], vector);
      case "dFdx":
      case "dFdy":
        return this.emit(
          "fsub",
          DERIVATIVE_SHUFFLES[op].map((lanes) => this.emit("shuffle", args, lanes)),
        );
      case "fabs":
      case "fneg":
      case "not":
        return this.emit(WITH_MASK[op][0], [args[0], this.slots.constant(WITH_MASK[op][1])]);
      case "any":
        return this.reduce("or", value.args[0]);
      case "least":
        return this.leastOf(value.args[0]);
      default:
        return this.emit(op, args, immediate);
    }
  }

  /** Each step takes the minimum with the lanes half as far away, until every lane has the least. */
  private leastOf(value: Value): Value {
    let least = this.reduce("imin", value);
    if (this.slots.shape.vectorLanes > 4) least = this.emit("imin", [least, this.emit("swapHalves", [least])]);
    for (const lanes of [shuffleOf(2, 3, 0, 1), shuffleOf(1, 0, 3, 2)]) {
      least = this.emit("imin", [least, this.emit("shuffle", [least], lanes)]);
    }
    return least;
  }

  /** Joins a value's vectors into one, pair by pair. */
  private reduce(op: Op, value: Value): Value {
    const vectors = Array.from({ length: this.countOf(value) }, (_, vector) => this.vectorOf(value, vector));
    while (vectors.length > 1) vectors.push(this.emit(op, vectors.splice(0, 2)));
    return vectors[0];
  }

  private access(access: Value, vector: number): Value {
    const { memory, immediate } = access;
    const [index, ...stored] = access.args;
    if (typeof memory === "object") return this.accessPrivate(access, memory, vector);
    if (stored.length > 0) return this.scatter(access, vector);
    if (index.uniformity === LANE) {
      const address = this.vectorOf(index, vector);
      return access.op === "load"
        ? this.emit("gather", [address], immediate, memory)
        : this.gatherOfFour(address, immediate);
    }
    const op = this.isWord(access) ? "loadWord" : "broadcast";
    if (index.op === "constant") return this.emit(op, [], immediate + index.immediate, memory);
    return this.emit(op, [this.wordOf(index)], immediate, memory);
  }

  /** Four whole elements, loaded and transposed, cost less than one gather of a word from each. */
  private gatherOfFour(address: Value, component: number): Value {
    let gathered = this.gathered.get(address);
    if (gathered?.region !== this.region) {
      const rows = FOUR.map((lane) => this.emit("gatherFours", [address], lane, "heap"));
      gathered = { region: this.region, columnAt: this.transpose(rows) };
      this.gathered.set(address, gathered);
    }
    return gathered.columnAt(component);
  }

  private scatter({ args, memory }: Value, vector: number): Value {
    const [address, mask, ...stored] = args.map((arg) => this.vectorOf(arg, vector));
    if (stored.length < 4) return stored.map((word, i) => this.emit("scatter", [address, mask, word], i, memory))[0];
    const columnAt = this.transpose(stored);
    return FOUR.map((lane) => this.emit("scatterFours", [address, mask, columnAt(lane)], lane, memory))[0];
  }

  /** Transposes each four lanes of four vectors. Only the columns that are asked for are computed. */
  private transpose(rows: readonly Value[]): Transposed {
    const halves: Value[][] = [];
    return (column) => {
      halves[column >> 1] ??= [0, 2].map((row) => this.emit("zip", rows.slice(row, row + 2), column >> 1));
      return this.emit("zip", halves[column >> 1], 2 + (column & 1));
    };
  }

  /** Each element of a private array is a row with a word for each lane. */
  private accessPrivate(access: Value, array: PrivateArray, vector: number): Value {
    const { slots } = this;
    const { vectorLanes } = slots.shape;
    const [index] = access.args;
    const [mask, stored] = access.args.slice(1).map((arg) => this.vectorOf(arg, vector));
    const rowWords = this.countOf(array) * vectorLanes;
    const rowShift = slots.constant(Math.log2(rowWords));
    const row = access.immediate + (index.op === "constant" ? index.immediate : 0);
    const offset = slots.array(array, this.countOf(array)) + row * rowWords + ((vector * vectorLanes) % rowWords);
    if (index.uniformity === LANE) {
      const columns = slots.perLane([...Array(vectorLanes).keys()], 0);
      const address = this.emit("iadd", [this.emit("shl", [this.vectorOf(index, vector), rowShift]), columns]);
      return this.emit(stored ? "scatter" : "gather", stored ? [address, mask, stored] : [address], offset, "scratch");
    }
    const address = index.op === "constant" ? [] : [this.emit("shl", [this.wordOf(index), rowShift])];
    for (const word of address) word.uniformity = PACKET;
    if (!stored) return this.emit(this.isWord(access) ? "loadWord" : "loadVector", address, offset);
    const isWhole = mask === slots.constant(-1);
    const blended = isWhole ? stored : this.emit("select", [mask, stored, this.emit("loadVector", address, offset)]);
    return this.emit("storeVector", [blended, ...address], offset);
  }
}
