/** Works out which comparison ended a marching loop, and what it means. */
import type { Span } from "../diagnostics/span.ts";
import type { Operation, Statement, Value } from "../ir/nodes.ts";
import { FLOAT } from "../ir/types.ts";
import { gap, isFinitePoint } from "../ir/vec3.ts";
import { storedBy } from "./holders.ts";
import type { Run } from "./tracer.ts";
import { Turn } from "./turn.ts";

/** `hit` a surface, went too `far`, ran out of `steps`, met a `nan`, or left the loop for some `other` reason. */
export type EndReason = "hit" | "far" | "steps" | "nan" | "other";

interface Ending {
  readonly reason: EndReason;
  /** The comparison that ended the march, or else the jump or the loop. */
  readonly span?: Span;
}

/** Where the distance has grown, a test for nearness is a hit only below this share of the way travelled. */
const NEAR = 0.1;

/** The comparisons that made a bool come out as `outcome` in the last turn. */
function causesOf(turn: Turn, run: Run, value: Value, outcome: boolean, seen = new Set<Value>()): Operation[] {
  if (seen.has(value)) return [];
  seen.add(value);
  const follow = (next: Value, wanted = outcome): Operation[] => causesOf(turn, run, next, wanted, seen);
  if (value.kind === "operation") {
    if (run.comparisons.has(value)) return run.comparisons.get(value) === outcome ? [value] : [];
    return value.operands.flatMap((operand) => follow(operand, value.operation === "not" ? !outcome : outcome));
  }
  if (value.kind !== "load") return [];
  // A flag, or the variable of a short circuit: it is set from a comparison, or under one.
  return turn.writersOf(value.place.variable).flatMap((writer) => {
    const stored = storedBy(writer).at(0);
    if (stored?.kind !== "constant") return stored ? follow(stored) : [];
    return (stored.words[0] !== 0) === outcome ? guardsOf(turn, run, writer, seen) : [];
  });
}

/** The comparisons that led into the branches around a statement, the innermost first. */
function guardsOf(turn: Turn, run: Run, statement: Statement, seen?: Set<Value>): Operation[] {
  return turn.nestingOf(statement).flatMap((inner) => {
    const { parent, block } = turn.homeOf(inner) ?? {};
    return parent?.kind === "if" ? causesOf(turn, run, parent.condition, block === parent.accept, seen) : [];
  });
}

function meaningOf(turn: Turn, run: Run, comparison: Operation): EndReason {
  const { site, steps } = run;
  const { operands, operation } = comparison;
  const isMeasured = (operand: Value): boolean =>
    [...turn.sourcesOf(operand)].some(
      (source) => source === site.distance.holder || ("kind" in source && source.kind === "call"),
    );
  if (operands[0].type !== FLOAT || !operands.some(isMeasured)) return "steps";
  const isFirstSmaller = (operation === "lt" || operation === "le") === run.comparisons.get(comparison);
  if (!isMeasured(operands[isFirstSmaller ? 0 : 1])) return "far";
  const [first, last] = [steps[0], steps[steps.length - 1]];
  return last.distance <= first.distance || last.distance < NEAR * gap(first.position, last.position) ? "hit" : "other";
}

export function endingOf(run: Run): Ending {
  const { site, steps, exit } = run;
  if (!site.loop) return { reason: "other" };
  const turn = new Turn(site.loop);
  const causes = exit ? guardsOf(turn, run, exit) : causesOf(turn, run, site.loop.condition, false);
  const meanings = causes.map((cause): Ending => ({ reason: meaningOf(turn, run, cause), span: cause.span }));
  const ending = meanings.find(({ reason }) => reason === "hit") ?? meanings.at(0);
  const broken = steps.find(({ position, distance }) => !isFinitePoint(position) || !Number.isFinite(distance));
  // A ray that leaves the scene with no far limit overflows to infinity first, which is no fault of the field's.
  if (broken && Number.isNaN(broken.distance) && ending?.reason !== "far") return { reason: "nan", span: site.span };
  return ending ?? { reason: "other", span: (exit ?? site.loop).span };
}
