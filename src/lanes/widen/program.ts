/** Spreads a packet over machine vectors. */
import {
  append,
  type Call,
  connect,
  countUses,
  type Exit,
  emptyRegion,
  functionsOf,
  hasEffect,
  type Join,
  LANE,
  type LaneFunction,
  newValue,
  PACKET,
  type Region,
  shellOf,
  type Value,
} from "../nodes.ts";
import { VectorWriter } from "./operations.ts";
import { stretchesOf } from "./schedule.ts";
import type { Mailbox, Slots } from "./slots.ts";
import { wordsOf } from "./words.ts";

class Widener {
  private readonly slots: Slots;
  private readonly functions: ReadonlyMap<LaneFunction, LaneFunction>;
  private readonly body = emptyRegion();
  private readonly writer: VectorWriter;
  private readonly joins = new Map<Join, Join>();
  private readonly useCounts: ReadonlyMap<Value, number>;
  /** Lane values wait here until their straight-line code ends, to be scheduled together. */
  private waiting: Value[] = [];

  constructor(fn: LaneFunction, slots: Slots, functions: ReadonlyMap<LaneFunction, LaneFunction>) {
    this.useCounts = countUses(fn);
    this.slots = slots;
    this.functions = functions;
    this.writer = new VectorWriter(slots, this.body, wordsOf(fn));
  }

  widenFunction(fn: LaneFunction): LaneFunction {
    const slotsFor = (value: Value): Value[] =>
      Array.from({ length: this.writer.countOf(value) }, () => this.slots.fresh());
    const mailbox = { parameters: fn.parameters.map(slotsFor), results: fn.results.map(slotsFor) };
    this.slots.mailboxes.set(fn, mailbox);
    for (const [i, parameter] of fn.parameters.entries()) this.writer.define(parameter, mailbox.parameters[i]);
    this.widenRegion(fn.body, this.body);
    this.post(fn.results, mailbox.results);
    return { name: fn.name, parameters: [], body: this.body, results: [] };
  }

  private widenRegion({ statements, exit }: Region, into: Region): void {
    const outer = this.writer.region;
    this.writer.region = into;
    for (const statement of statements) {
      if (statement.kind === "value") {
        this.widenValue(statement);
        continue;
      }
      this.flush();
      if (statement.kind === "call") this.widenCall(statement);
      else this.widenJoin(statement);
    }
    this.flush();
    into.exit = exit && this.widenExit(exit);
    this.writer.region = outer;
  }

  private widenValue(value: Value): void {
    if (value.uniformity === LANE) {
      this.waiting.push(value);
      return;
    }
    if (hasEffect(value) || value.op === "any" || value.op === "least") this.flush();
    this.writer.write(value, 0);
  }

  private flush(): void {
    const { writer } = this;
    const { vectors } = this.slots.shape;
    for (const { values, together } of stretchesOf(this.waiting, this.useCounts, this.slots.shape)) {
      for (let first = 0; first < vectors; first += together) {
        writer.emit("stretch", []);
        for (const value of values)
          for (let vector = first; vector < first + together; vector++) writer.write(value, vector);
      }
    }
    this.waiting = [];
  }

  /** Stores arguments or results in a mailbox. */
  private post(values: readonly Value[], slots: Mailbox["parameters"]): void {
    for (const [i, value] of values.entries()) {
      for (const [vector, slot] of slots[i].entries())
        this.writer.emit("storeVector", [this.writer.vectorOf(value, vector)], slot.immediate);
    }
  }

  private widenCall({ callee, args, results }: Call): void {
    const { writer } = this;
    const mailbox = this.slots.mailboxes.get(callee) as Mailbox;
    this.post(args, mailbox.parameters);
    append(writer.region, [callTo(this.functions.get(callee) as LaneFunction, writer.region)]);
    for (const [i, result] of results.entries()) {
      writer.define(
        result,
        mailbox.results[i].map((slot) => writer.emit("loadVector", [], slot.immediate)),
      );
    }
  }

  private widenJoin(join: Join): void {
    const { writer } = this;
    const phis = join.phis.map((phi) =>
      Array.from({ length: writer.countOf(phi) }, () => newValue("phi", [], writer.isWord(phi) ? PACKET : LANE)),
    );
    const wide = shellOf(join, phis.flat());
    if (wide.kind === "branch") wide.condition = this.partFor(wide.condition, wide.condition, 0);
    this.joins.set(join, wide);
    if (join.kind === "loop") this.widenExit(join.arrivals[0]);
    for (const [i, phi] of join.phis.entries()) writer.define(phi, phis[i]);
    for (const [i, region] of join.regions.entries()) this.widenRegion(region, wide.regions[i]);
    append(writer.region, [wide]);
  }

  /** A part of `value`, as a word or as a vector according to which `model` is. */
  private partFor(model: Value, value: Value, vector: number): Value {
    return this.writer.isWord(model) ? this.writer.wordOf(value) : this.writer.vectorOf(value, vector);
  }

  private widenExit({ target, args }: Exit): Exit {
    const { writer } = this;
    const spread = args.flatMap((arg, i) =>
      Array.from({ length: writer.countOf(target.phis[i]) }, (_, vector) => this.partFor(target.phis[i], arg, vector)),
    );
    return connect(writer.region, this.joins.get(target) as Join, spread);
  }
}

const callTo = (callee: LaneFunction, region: Region): Call => ({
  kind: "call",
  callee,
  args: [],
  results: [],
  region,
});

/** The function that computes every frame value, once for a whole region, and leaves it where the program looks. */
function setUpOf(slots: Slots): LaneFunction {
  const tableOffsets = new Map<Value, number[]>();
  for (const { value, offset } of slots.scratch.tableEntries)
    tableOffsets.set(value, [...(tableOffsets.get(value) ?? []), offset]);
  const needed = new Set([...slots.frameValues.keys(), ...tableOffsets.keys()]);
  for (const value of needed) for (const arg of value.args) if (arg.op !== "constant") needed.add(arg);
  const body = emptyRegion();
  const writer = new VectorWriter(slots, body, new Set());
  // A value is made after its operands, and a load from a table after the table's entries.
  for (const value of [...needed].sort((a, b) => a.id - b.id)) {
    writer.write(value, 0);
    const [vector, slot] = [writer.vectorOf(value, 0), slots.frameValues.get(value)];
    if (slot) writer.emit("storeVector", [vector], slot.immediate);
    for (const offset of tableOffsets.get(value) ?? []) writer.emit("storeWord", [vector], offset);
  }
  return { name: "setUp", parameters: [], body, results: [] };
}

/** Gives the program's functions, callees first and the entry last. */
export function widen(root: LaneFunction, slots: Slots): LaneFunction[] {
  const functions = new Map<LaneFunction, LaneFunction>();
  for (const fn of functionsOf(root)) functions.set(fn, new Widener(fn, slots, functions).widenFunction(fn));
  const [setUp, { body }] = [setUpOf(slots), functions.get(root) as LaneFunction];
  body.statements.unshift(callTo(setUp, body));
  return [setUp, ...functions.values()];
}
