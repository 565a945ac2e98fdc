import { costOf } from "./costs.ts";
import { forEachStatement, functionsOf, type LaneFunction, type Region, someStatement } from "./nodes.ts";
import { TUNING } from "./tuning.ts";

/**
 * How many vectors a packet has. More of them hide more latency, which is what a short march step needs. A long step
 * has work enough of its own to overlap, and gains more from fewer lanes to wait for and less code to decode. So does
 * a loop over distinct values, of which a wide packet has more.
 */
export function vectorCountOf(packet: LaneFunction): number {
  const looping = new Set<LaneFunction>();
  const hasLoop = (region: Region): boolean =>
    someStatement(
      region,
      (statement) => statement.kind === "loop" || (statement.kind === "call" && looping.has(statement.callee)),
    );
  let [size, longestStep, walksLists] = [0, 0, false];
  for (const fn of functionsOf(packet)) {
    if (hasLoop(fn.body)) looping.add(fn);
    forEachStatement(fn.body, (statement) => {
      size++;
      walksLists ||= statement.kind === "loop" && statement.facts.isDistinct === true;
      if (statement.kind !== "loop" || hasLoop(statement.regions[0])) return;
      longestStep = Math.max(longestStep, costOf(statement));
    });
  }
  if (size > TUNING.hugeProgram) return 1;
  return walksLists || size > TUNING.largeProgram || longestStep > TUNING.longStep ? 2 : 4;
}
