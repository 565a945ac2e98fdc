/**
 * Orders a packet's vectors within straight-line code. A march is one long chain of dependent steps, so a core has work
 * to overlap only if several vectors are in flight, but all of them at once do not fit in its registers. So the code is
 * cut into stretches, where few values cross, and each stretch runs on as many vectors together as will fit.
 */
import { latencyOf } from "../costs.ts";
import { LANE, type Value } from "../nodes.ts";
import type { PacketShape } from "../packet.ts";

const LONGEST = 48;
/** Vector operations that a core can start in one cycle. */
const ISSUE_WIDTH = 3;

export interface Stretch {
  readonly values: readonly Value[];
  /** How many vectors run it together, operation by operation, before the next ones have their turn. */
  readonly together: number;
}

/** For each value, the operands that are in the list, and the index of its last user: Infinity if one is outside. */
function dependenciesOf(
  values: readonly Value[],
  useCounts: ReadonlyMap<Value, number>,
): { operands: number[][]; lastUses: number[] } {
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

export function stretchesOf(
  values: readonly Value[],
  useCounts: ReadonlyMap<Value, number>,
  { vectors, core }: PacketShape,
): Stretch[] {
  const { registers, window, crossing, mostTogether, sharedLoad } = core;
  const { operands, lastUses } = dependenciesOf(values, useCounts);
  const finishes = new Array<number>(values.length);
  const stretches: Stretch[] = [];
  for (let start = 0; start < values.length; ) {
    let [live, peak, path] = [0, 0, 0];
    const shared = new Set<Value>();
    let best = { end: start, together: 1, cycles: Infinity };
    for (let end = start; end < values.length && end < start + LONGEST; end++) {
      let ready = 0;
      for (const operand of operands[end]) {
        if (operand < start) continue;
        ready = Math.max(ready, finishes[operand]);
        if (lastUses[operand] === end) live--;
      }
      finishes[end] = ready + latencyOf(values[end]);
      path = Math.max(path, finishes[end]);
      if (lastUses[end] > end) peak = Math.max(peak, ++live);

      if (sharedLoad > 0) for (const arg of values[end].args) if (arg.uniformity !== LANE) shared.add(arg);

      const length = end - start + 1;
      for (let together = Math.min(vectors, mostTogether); together >= 1; together >>= 1) {
        const spills = Math.max(0, peak + 1 - registers / together);
        const inFlight = Math.min(vectors, Math.max(together, window / length));
        const issue = (length + crossing * (live + spills + 1) + (sharedLoad * shared.size) / together) / ISSUE_WIDTH;
        const cycles = Math.hypot(issue, path / inFlight) / length;
        if (cycles < best.cycles) best = { end, together, cycles };
      }
    }
    stretches.push({ values: values.slice(start, best.end + 1), together: best.together });
    start = best.end + 1;
  }
  return stretches;
}
