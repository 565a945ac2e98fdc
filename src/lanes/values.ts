import { evaluate, type Primitive } from "../ir/primitives.ts";
import { CONSTANT, FRAME, LANE, type Memory, newValue, type Op, PACKET, type Uniformity, type Value } from "./nodes.ts";
import { type Algebra, COMMUTATIVE, RULES } from "./simplify.ts";

/** Decides where the values that do not float stand. */
export interface Placement {
  place(value: Value): void;
  isVisible(value: Value): boolean;
}

const opSeeds = new Map<Op, number>();

function hashOf(op: Op, args: readonly Value[], immediate: number): number {
  let hash = opSeeds.get(op);
  if (hash === undefined) {
    hash = Math.imul(opSeeds.size + 1, 0x2545f491);
    opSeeds.set(op, hash);
  }
  for (let i = 0; i < args.length; i++) hash = Math.imul((hash ^ (hash >>> 15)) + args[i].id, 0x9e3779b1);
  return (hash + immediate) & 0x3fffffff;
}

/** The least that a value's uniformity can be, whatever its operands. */
const floorOf = (op: Op): Uniformity => (op === "laneOffset" || op === "dFdx" || op === "dFdy" ? LANE : FRAME);

/** One order for commutative operands lets equal values be shared, and lets a rule look for a constant only in `b`. */
const belongsAfter = (a: Value, b: Value): boolean => (a.uniformity - b.uniformity || a.id - b.id) < 0;

/** What all the functions of one program share: its constants, and its pure values by their hash. */
export class ValuePool {
  readonly unset: Value = newValue("constant", [], CONSTANT);
  readonly constants = new Map<number, Value>();
  readonly known = new Map<number, Value>();
  /** How many values have been placed in regions. */
  placed = 0;
}

/** Makes pure values: folded where they can be, simplified, and shared with an equal value that is in sight. */
export class Values implements Algebra {
  readonly pool: ValuePool;
  readonly unset: Value;
  private readonly placement: Placement;

  constructor(pool: ValuePool, placement: Placement) {
    this.pool = pool;
    this.unset = pool.unset;
    this.placement = placement;
  }

  constant(word: number): Value {
    let value = this.pool.constants.get(word);
    if (!value) {
      value = newValue("constant", [], CONSTANT, word);
      this.pool.constants.set(word, value);
    }
    return value;
  }

  apply(op: Primitive, ...args: Value[]): Value {
    const a = args[0];
    const b = args[1];
    const c = args[2];
    if (a.op === "constant" && (!b || b.op === "constant") && (!c || c.op === "constant") && op !== "select") {
      return this.constant(evaluate(op, a.immediate, b?.immediate, c?.immediate));
    }
    if (b && belongsAfter(a, b) && COMMUTATIVE.has(op)) {
      args[0] = b;
      args[1] = a;
    }
    return RULES[op]?.(this, args[0], args[1], c) || this.pure(op, args);
  }

  /** Any operation whose result depends on its operands alone. */
  pure(op: Op, args: Value[], immediate = 0, memory?: Memory): Value {
    const hash = hashOf(op, args, immediate);
    const twin = this.pool.known.get(hash);
    if (twin && twin.op === op && twin.immediate === immediate && twin.memory === memory) {
      const isEqual = args.every((arg, i) => arg === twin.args[i]);
      if (isEqual && this.placement.isVisible(twin)) return twin;
    }
    let uniformity = floorOf(op);
    for (let i = 0; i < args.length; i++) if (args[i].uniformity > uniformity) uniformity = args[i].uniformity;
    if (op === "any" || op === "least") uniformity = PACKET;
    const value = newValue(op, args, uniformity, immediate, memory);
    this.pool.known.set(hash, value);
    if (uniformity > FRAME) {
      this.pool.placed++;
      this.placement.place(value);
    }
    return value;
  }
}
