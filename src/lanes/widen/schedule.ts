/**
 * Orders a packet's vectors within straight-line code. A march is one long chain of dependent steps, so a core has work
 * to overlap only if several vectors are in flight, but all of them at once do not fit in its registers. So the code is
 * cut into stretches, where few values cross, and each stretch runs on as many vectors together as will fit.
 */
import { latencyOf } from "../costs.ts";
import { LANE, type Value } from "../nodes.ts";
import type { PacketShape } from "../packet.ts";

/** In operations. This keeps the search linear. */
const LONGEST = 48;
/** Vector operations that a core can start in one cycle. */
const ISSUE_WIDTH = 3;

export interface Stretch {
  readonly values: readonly Value[];
  /** How many vectors run it together, operation by operation, before the next ones have their turn. */
  readonly together: number;
}

/** Who uses what within a list of values, by their indices in it. */
interface Dependencies {
  readonly operands: readonly (readonly number[])[];
  /** Infinity for a value that is also used outside the list. */
  readonly lastUses: readonly number[];
}

function dependenciesOf(values: readonly Value[], useCounts: ReadonlyMap<Value, number>): Dependencies {
  const indices = new Map<Value, number>();
  const unseen = values.map((value) => useCounts.get(value) ?? 0);
  const lastUses = unseen.map((count, i) => (count > 0 ? Infinity : i));
  const operands = values.map((value, user) => {
    const found: number[] = [];
    for (const arg of value.args) {
      const index = indices.get(arg);
      if (index === undefined) continue;
      if (--unseen[index] === 0) lastUses[index] = user;
      if (!found.includes(index)) found.push(index);
    }
    indices.set(value, user);
    return found;
  });
  return { operands, lastUses };
}

/** What a stretch asks of the core, for one vector. */
interface Demand {
  operations: number;
  /** The cycles of its longest chain of dependent operations. */
  latency: number;
  /** How many of its results outlive it, and the most that are alive at once within it. */
  live: number;
  peakLive: number;
  /** Operands that are the same for every vector. */
  readonly shared: Set<Value>;
}

/** A stretch is bound by the rate of issue or by its latency, and `hypot` is a smooth maximum of the two. */
function cyclesPerOperation(demand: Demand, together: number, { vectors, core }: PacketShape): number {
  const { operations, latency, live, peakLive, shared } = demand;
  const spills = Math.max(0, peakLive + 1 - core.registers / together);
  const instructions = operations + core.crossing * (live + spills + 1) + (core.sharedLoad * shared.size) / together;
  const vectorsInFlight = Math.min(vectors, Math.max(together, core.window / operations));
  return Math.hypot(instructions / ISSUE_WIDTH, latency / vectorsInFlight) / operations;
}

/** Grows a stretch from `start` one operation at a time, and gives the one that promises to run fastest. */
function bestStretchFrom(
  start: number,
  values: readonly Value[],
  { operands, lastUses }: Dependencies,
  shape: PacketShape,
): Stretch {
  const mostTogether = Math.min(shape.vectors, shape.core.mostTogether);
  const demand: Demand = { operations: 0, latency: 0, live: 0, peakLive: 0, shared: new Set() };
  const finishes: number[] = [];
  const best = { end: start, together: 1, cycles: Infinity };
  for (let end = start; end < values.length && end < start + LONGEST; end++) {
    let ready = 0;
    for (const operand of operands[end]) {
      if (operand < start) continue;
      ready = Math.max(ready, finishes[operand - start]);
      if (lastUses[operand] === end) demand.live--;
    }
    const finish = ready + latencyOf(values[end]);
    finishes.push(finish);
    demand.operations++;
    demand.latency = Math.max(demand.latency, finish);
    if (lastUses[end] > end) demand.peakLive = Math.max(demand.peakLive, ++demand.live);
    if (shape.core.sharedLoad > 0)
      for (const arg of values[end].args) if (arg.uniformity !== LANE) demand.shared.add(arg);

    for (let together = mostTogether; together >= 1; together >>= 1) {
      const cycles = cyclesPerOperation(demand, together, shape);
      if (cycles >= best.cycles) continue;
      best.end = end;
      best.together = together;
      best.cycles = cycles;
    }
  }
  return { values: values.slice(start, best.end + 1), together: best.together };
}

/** Cuts straight-line code into stretches, greedily from its start. */
export function stretchesOf(
  values: readonly Value[],
  useCounts: ReadonlyMap<Value, number>,
  shape: PacketShape,
): Stretch[] {
  const dependencies = dependenciesOf(values, useCounts);
  const stretches: Stretch[] = [];
  for (let start = 0; start < values.length; ) {
    const stretch = bestStretchFrom(start, values, dependencies, shape);
    stretches.push(stretch);
    start += stretch.values.length;
  }
  return stretches;
}
