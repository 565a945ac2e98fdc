import type * as ir from "../../ir/nodes.ts";
import type { Cell } from "../cells.ts";
import type { Label } from "../emitter.ts";
import { newValue, PACKET, type Value } from "../nodes.ts";
import { TUNING } from "../tuning.ts";
import type { Activation } from "./activation.ts";
import { summaryOf } from "./summaries.ts";

/** A test this small is written twice, so that the loop's only regular exit is at its bottom. */
const MOST_ROTATED = 16;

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
    const unknown = newValue("phi", [], PACKET);
    for (let turns = 0; turns <= limit; turns++) {
      const holds = lowerTest(activation, loop);
      // In `i < 4 && d > 0.` the first half is enough, so a condition that is not known is taken to hold.
      if (holds.op === "constant" && !holds.immediate) return turns;
      for (const cell of changedByBody) emitter.cells.set(cell, unknown);
      activation.lowerBlock(loop.step);
    }
    return undefined;
  });
}

function turnsToUnroll(activation: Activation, loop: ir.Loop): number | undefined {
  const [test, body, step] = [loop.test, loop.body, loop.step].map(summaryOf);
  if (test.size + step.size > 2 * MOST_ROTATED || test.needsEntry || step.needsEntry) return undefined;
  const room = activation.host.context.pool.placed < TUNING.growthBudget ? TUNING.unrolledSize : 0;
  return countTurns(activation, loop, Math.max(1, Math.min(Math.floor(room / (body.size + 1)), TUNING.unrolledTurns)));
}

export function lowerLoop(activation: Activation, loop: ir.Loop): void {
  const { host, labels } = activation;
  const { emitter } = host;
  const outer = { ...labels };

  const leaveUnlessTestHolds = (end: Label): void => {
    if (!emitter.isReachable) return;
    const holds = lowerTest(activation, loop);
    if (emitter.isReachable) emitter.branch(emitter.values.apply("not", holds), () => emitter.jump(end));
  };
  const lowerTurn = (end: Label): void => {
    if (!emitter.isReachable) return;
    emitter.scope((next) => {
      Object.assign(labels, { break: end, continue: next });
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
      const facts = { span: loop.span, isKept: summaryOf(loop.step).written.size === 0 };
      host.loopDepth++;
      emitter.loop(cellsWrittenIn(activation, [loop.test, loop.body, loop.step]), facts, lowerRound);
      host.loopDepth--;
    }
  });
  Object.assign(labels, { break: outer.break, continue: outer.continue });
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
