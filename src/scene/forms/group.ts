import { max, mul, sub } from "../formula/arithmetic.ts";
import { evaluate, START } from "../formula/evaluate.ts";
import type { Scalar } from "../formula/formula.ts";
import { hosted } from "../formula/routine.ts";
import * as tuning from "../tuning.ts";
import { boxOf, type Extent, hull, isBounded } from "./extent.ts";
import type { Form } from "./form.ts";
import { JOINTS, type Joint } from "./joint.ts";

/** One operand of a fold. */
export interface Member {
  /** Its Lipschitz bound is 1. */
  readonly form: Form;
  /** Of its joint with all that come before. */
  readonly width: Scalar;
}

/** A long run of a fold's operands, which becomes data for one loop and not code. */
export interface Group {
  readonly members: readonly Member[];
  readonly joint: Joint;
  /** An intersection folds the negated fields. They are least far from their shapes, so nothing can be pruned. */
  readonly isNegated: boolean;
  readonly extent: Extent;
  /** The widest joint. */
  readonly width: Scalar;
  /** A member whose field is this far above another's has no say in the result. */
  readonly influence: Scalar;
}

export type Step = Member | Group;

export const isGroup = (step: Step): step is Group => "members" in step;

function groupOf(members: readonly Member[], joint: Joint, isNegated: boolean): Group {
  const whole = hull(members.map(({ form }) => form.extent));
  const widest = members.reduce((most: Scalar, member) => max(most, member.width), 0);
  const [width] = hosted([], [widest]);
  const bounds = hosted(whole.min, [...whole.max, whole.slack]);
  const extent = { ...boxOf(bounds), slack: bounds[6], lipschitz: 1 };
  return { members, joint, isNegated, extent, width, influence: mul(width, JOINTS[joint].influence) };
}

/** Says which members suit one grid: those that end, and do not dwarf the rest as a floor or a wall does. */
function suitsGrid(members: readonly Member[]): boolean[] {
  const longestSideOf = ({ min, max: high }: Extent): Scalar =>
    max(max(sub(high[0], min[0]), sub(high[1], min[1])), sub(high[2], min[2]));
  const sizes = evaluate(
    members.map(({ form: { extent } }) => (isBounded(extent) ? longestSideOf(extent) : Infinity)),
    START,
  );
  const limit = tuning.giantSize * Float64Array.from(sizes).sort()[sizes.length >> 1];
  const hasFewGiants = sizes.filter((size) => size > limit).length < tuning.leastMembers;
  return sizes.map((size) => size < Infinity && (size <= limit || !hasFewGiants));
}

/** Gathers long runs into groups. A sharp fold may be reordered, and any other keeps its order. */
export function stepsOf(members: readonly Member[], joint: Joint, isNegated: boolean): readonly Step[] {
  if (members.length < tuning.leastMembers) return members;
  if (isNegated) return [groupOf(members, joint, true)];
  const suits = suitsGrid(members);
  const runs: Member[][] = [[]];
  members.forEach((member, i) => {
    if (suits[i]) runs[joint === "sharp" ? 0 : runs.length - 1].push(member);
    else runs.push([member], []);
  });
  return runs.flatMap((run): Step[] => (run.length < tuning.leastMembers ? run : [groupOf(run, joint, false)]));
}
