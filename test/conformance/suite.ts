/** The checks that every evaluator runs. Each gives a description of every fault, so an empty list is a pass. */
import type { OperationName } from "../../src/ir/operations.ts";
import { scalarKindsOf } from "../../src/ir/types.ts";
import type { Word } from "../../src/ir/words.ts";
import { type Evaluator, interpreterWith, isSameScalar, type Job } from "./job.ts";
import { type Expectation, isMet, REFERENCES } from "./references.ts";
import { SHAPED_REFERENCES } from "./shaped-references.ts";
import { describeOutcome, describeValue, numbersIn, type Outcome, runTrial } from "./trials.ts";
import { trialsOf } from "./values.ts";

/** Decides whether a result is close enough to the interpreter's. */
export type Judge = (outcome: Outcome, expected: readonly Word[]) => boolean;

const isIdentical: Judge = ({ overload, result }, expected) =>
  result.every((word, i) => isSameScalar(word, expected[i], overload.result.scalar));

/** What the independent references expect of each component of a result. */
export function expectationsOf({ overload, operands, result }: Outcome): Expectation[] {
  const numbers = operands.map((words, i) => numbersIn(overload.operands[i], words));
  const reference = REFERENCES[overload.operation];
  if (!reference) return SHAPED_REFERENCES[overload.operation]?.(numbers, overload.operands) ?? [];
  const componentAt = (i: number): number[] => numbers.map((components) => components[i] ?? components[0]);
  return result.map((_, i) => reference(componentAt(i), overload.operands[0].scalar));
}

/** Holds outcomes against the references, and counts the components that they had a say on. */
export function inaccuraciesIn(outcomes: readonly Outcome[]): { faults: string[]; checked: number } {
  let checked = 0;
  const faults = outcomes.flatMap((outcome) => {
    const actual = numbersIn(outcome.overload.result, outcome.result);
    const expectations = expectationsOf(outcome);
    checked += expectations.filter(Boolean).length;
    const missed = expectations.find((expected, i) => expected && !isMet(actual[i], expected));
    return missed ? [`${describeOutcome(outcome)}, not ${missed.value} within ${missed.within ?? 0}`] : [];
  });
  return { faults, checked };
}

/** Holds one operation against the interpreter, at every operand type. */
export async function disagreementsOn(
  operation: OperationName,
  evaluator: Evaluator,
  judge = isIdentical,
  trials = trialsOf(operation),
) {
  const faults: string[] = [];
  for (const trial of trials) {
    const expected = await runTrial(interpreterWith(evaluator.arithmetic), trial);
    (await runTrial(evaluator, trial)).forEach((outcome, i) => {
      if (judge(outcome, expected[i].result)) return;
      const wanted = describeValue(outcome.overload.result, expected[i].result);
      faults.push(`${trial.isUniform ? "uniform " : ""}${describeOutcome(outcome)}, not ${wanted}`);
    });
  }
  return faults;
}

/** Holds any job against the interpreter, bit for bit. */
export async function disagreementsIn(job: Job, evaluator: Evaluator): Promise<string[]> {
  const expected = await interpreterWith(evaluator.arithmetic).evaluate(job);
  const actual = await evaluator.evaluate(job);
  const type = job.compute.result;
  const kinds = scalarKindsOf(type);
  const faults = Array.from({ length: job.width * job.height }, (_, cell) => {
    const [got, wanted] = [actual, expected].map((all) => [
      ...all.subarray(cell * kinds.length, (cell + 1) * kinds.length),
    ]);
    if (got.every((word, i) => isSameScalar(word, wanted[i], kinds[i]))) return [];
    const place = `(${cell % job.width}, ${Math.floor(cell / job.width)})`;
    return `cell ${place} gave ${describeValue(type, got)}, not ${describeValue(type, wanted)}`;
  }).flat();
  for (let at = job.width * job.height * kinds.length; at < expected.length; at++) {
    if (actual[at] !== expected[at]) faults.push(`word ${at} was stored as ${actual[at]}, not ${expected[at]}`);
  }
  return faults;
}
