import { chainOf, costOf } from "./costs.ts";
import { forEachStatement, functionsOf, type LaneFunction, type Loop, type Region, someStatement } from "./nodes.ts";
import { TUNING } from "./tuning.ts";

/** Whether a turn has work enough of its own to overlap. A long one still has not, if it is mostly one chain. */
const keepsCoreBusy = (step: Loop): boolean =>
  costOf(step) > TUNING.longStep && chainOf(step.regions[0]) < TUNING.chainShare * costOf(step);

/**
 * How many vectors a packet has. More of them hide more latency, which is what most march steps need. One that keeps
 * the core busy gains more from fewer lanes to wait for and less code to decode. So does a loop over distinct values,
 * of which a wide packet has more.
 */
export function vectorCountOf(packet: LaneFunction): number {
  const looping = new Set<LaneFunction>();
  const hasLoop = (region: Region): boolean =>
    someStatement(
      region,
      (statement) => statement.kind === "loop" || (statement.kind === "call" && looping.has(statement.callee)),
    );
  let [size, walksLists] = [0, false];
  let longestStep: Loop | undefined;
  for (const fn of functionsOf(packet)) {
    if (hasLoop(fn.body)) looping.add(fn);
    forEachStatement(fn.body, (statement) => {
      size++;
      walksLists ||= statement.kind === "loop" && statement.facts.isDistinct === true;
      if (statement.kind !== "loop" || hasLoop(statement.regions[0])) return;
      if (!longestStep || costOf(statement) > costOf(longestStep)) longestStep = statement;
    });
  }
  if (size > TUNING.hugeProgram) return 1;
  return walksLists || size > TUNING.largeProgram || (longestStep && keepsCoreBusy(longestStep)) ? 2 : 4;
}
