import type * as ir from "../../ir/nodes.ts";
import type { Cell } from "../cells.ts";
import type { Label } from "../emitter.ts";
import { newValue, PACKET, type Value } from "../nodes.ts";
import { TUNING } from "../tuning.ts";
import type { Activation } from "./activation.ts";
import { summaryOf } from "./summaries.ts";

/** A test this small is written twice, so that the loop's only regular exit is at its bottom. */
const MOST_ROTATED = 16;

/** Stands in a rehearsal for a value that nothing can be folded with. */
const unknown = (): Value => newValue("phi", [], PACKET);

function cellsWrittenIn({ host }: Activation, blocks: readonly ir.Block[]): Cell[] {
  const written = new Set(blocks.flatMap((block) => [...summaryOf(block).written]));
  return [...written].flatMap((variable) => host.variables.cellsOf(variable));
}

function lowerTest(activation: Activation, { test, condition }: ir.Loop): Value {
  activation.lowerBlock(test);
  const { emitter } = activation.host;
  return emitter.isReachable ? activation.scalarsOf(condition)[0] : emitter.values.constant(0);
}

/** The most turns that a loop can take, if its test and step alone show that to be at most `limit`. */
function countTurns(activation: Activation, loop: ir.Loop, limit: number): number | undefined {
  const { emitter } = activation.host;
  const changedByBody = cellsWrittenIn(activation, [loop.body]);
  return emitter.rehearse(() => {
    for (let turns = 0; turns <= limit; turns++) {
      const holds = lowerTest(activation, loop);
      // In `i < 4 && d > 0.` the first half is enough, so a condition that is not known is taken to hold.
      if (holds.op === "constant" && !holds.immediate) return turns;
      for (const cell of changedByBody) emitter.cells.set(cell, unknown());
      activation.lowerBlock(loop.step);
    }
    return undefined;
  });
}

/** The instructions of one more turn, within a rehearsal. A turn that would put an array in memory counts as endless. */
function measureTurn(activation: Activation, loop: ir.Loop): number {
  const { emitter, context } = activation.host;
  const { pool, arrays } = context;
  const [placedBefore, arraysBefore, labelsBefore] = [pool.placed, arrays.size, activation.labels];
  emitter.scope((end) => {
    activation.labels = { break: end, continue: end, return: end };
    activation.lowerBlock(loop.body, "continue");
  });
  activation.labels = labelsBefore;
  activation.lowerBlock(loop.step);
  if (arrays.size === arraysBefore) return pool.placed - placedBefore;
  for (const variable of [...arrays.keys()].slice(arraysBefore)) arrays.delete(variable);
  return Infinity;
}

/** How many instructions a turn after the first takes when it is unrolled, and when it is not. */
function sizesOfTurn(activation: Activation, loop: ir.Loop): { unrolled: number; rolled: number } {
  const { emitter } = activation.host;
  const carried = cellsWrittenIn(activation, [loop.body, loop.step]);
  return emitter.rehearse(() => {
    // The first turn's work includes all that a loop would do once, before it starts.
    measureTurn(activation, loop);
    const unrolled = measureTurn(activation, loop);
    for (const cell of carried) emitter.cells.set(cell, unknown());
    return { unrolled, rolled: measureTurn(activation, loop) };
  });
}

/** Unrolling a large loop pays if knowing the turn folds work away, or floats it out of the loop. */
function mostTurnsWorthUnrolling(activation: Activation, loop: ir.Loop): number {
  const { unrolls } = activation.host.context;
  let most = unrolls.get(loop);
  if (most === undefined) {
    const { unrolled, rolled } = sizesOfTurn(activation, loop);
    most = unrolled < TUNING.unrolledShare * rolled ? TUNING.unrolledLoop / unrolled : 0;
    unrolls.set(loop, most);
  }
  return most;
}

/** How many turns to write out, or nothing if the loop should stay a loop. A small one is always unrolled. */
function turnsToUnroll(activation: Activation, loop: ir.Loop): number | undefined {
  const [test, body, step] = [loop.test, loop.body, loop.step].map(summaryOf);
  const isCountable = test.size + step.size <= 2 * MOST_ROTATED && !test.needsEntry && !step.needsEntry;
  if (!isCountable || loop.renewsLimit) return undefined;
  const runsEveryTurn = !body.needsEntry && !body.leavesLoop && !body.returnsEarly;
  const hasRoom = activation.host.context.pool.placed < TUNING.growthBudget;
  const affordable = hasRoom ? Math.floor((runsEveryTurn ? TUNING.triedLoop : TUNING.smallLoop) / (body.size + 1)) : 0;
  const turns = countTurns(activation, loop, Math.max(1, Math.min(affordable, TUNING.unrolledTurns)));
  if (turns === undefined || turns <= 1) return turns;
  if (turns * body.size <= (turns <= TUNING.fewTurns ? TUNING.briefLoop : TUNING.smallLoop)) return turns;
  return turns <= mostTurnsWorthUnrolling(activation, loop) ? turns : undefined;
}

export function lowerLoop(activation: Activation, loop: ir.Loop): void {
  const { host, labels: outer } = activation;
  const { emitter } = host;

  const leaveUnlessTestHolds = (end: Label): void => {
    if (!emitter.isReachable) return;
    const holds = lowerTest(activation, loop);
    if (emitter.isReachable) emitter.branch(emitter.values.apply("not", holds), () => emitter.jump(end));
  };
  const lowerTurn = (end: Label): void => {
    if (!emitter.isReachable) return;
    emitter.scope((next) => {
      activation.labels = { ...outer, break: end, continue: next };
      activation.lowerBlock(loop.body, "continue");
    });
    activation.lowerBlock(loop.step);
  };

  const turns = turnsToUnroll(activation, loop);
  emitter.scope((end) => {
    const isRotated = turns !== undefined || summaryOf(loop.test).size <= MOST_ROTATED;
    if (isRotated) leaveUnlessTestHolds(end);
    const lowerRound = (): void => {
      if (!isRotated) leaveUnlessTestHolds(end);
      lowerTurn(end);
      if (isRotated) leaveUnlessTestHolds(end);
    };
    if (turns !== undefined) {
      for (let turn = 0; turn < turns; turn++) lowerRound();
    } else if (emitter.isReachable) {
      // A loop whose step changes nothing may be a mistake that never ends, so it must stay to be reported.
      const facts = { span: loop.span, renewsLimit: loop.renewsLimit, isKept: summaryOf(loop.step).written.size === 0 };
      const depth = loop.renewsLimit ? 0 : 1;
      host.loopDepth += depth;
      emitter.loop(cellsWrittenIn(activation, [loop.test, loop.body, loop.step]), facts, lowerRound);
      host.loopDepth -= depth;
    }
  });
  activation.labels = outer;
}

/** Each turn serves the lanes that share the least value not yet served. */
export function lowerDistinct(activation: Activation, distinct: ir.Distinct): void {
  const { emitter } = activation.host;
  const [operand] = activation.scalarsOf(distinct.operand);
  emitter.scope((served) =>
    emitter.loop([], { span: distinct.span, isDistinct: true }, () => {
      const least = emitter.ordered("least", [operand]);
      emitter.branch(emitter.values.apply("ieq", operand, least), () => {
        activation.define(distinct, [least]);
        activation.lowerBlock(distinct.body);
        emitter.jump(served);
      });
    }),
  );
}
