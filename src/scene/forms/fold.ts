/** Union, intersection and difference. Each is a fold of a joint's minimum, over fields that may be negated. */
import type { Expr } from "../../ir/expr.ts";
import { add, div, max, mul } from "../formula/arithmetic.ts";
import type { Scalar } from "../formula/formula.ts";
import { identityOf } from "../formula/routine.ts";
import * as tuning from "../tuning.ts";
import { cornersOf, type Extent, hull, isBounded, overlap, swollen } from "./extent.ts";
import { createForm, type Form, type Site } from "./form.ts";
import { FAR, gapToBox } from "./functions.ts";
import { isGroup, type Member, type Step, stepsOf } from "./group.ts";
import { JOINTS, type Joint, join } from "./joint.ts";
import type { Sampling } from "./sampling.ts";

export type Operation = "union" | "intersection" | "difference";

interface Fold {
  readonly operation: Operation;
  readonly joint: Joint;
  readonly steps: readonly Step[];
}

const folds = new WeakMap<Form, Fold>();

/** The same shape, with a field that is a safe step as it stands. */
export function normalized(form: Form): Form {
  const { lipschitz, slack } = form.extent;
  if (lipschitz === 1) return form;
  return createForm({
    kind: "normalized",
    numbers: [div(1, lipschitz)],
    children: [form],
    extent: { ...form.extent, lipschitz: 1, slack: max(mul(slack, lipschitz), 1) },
    placement: {},
    innerBand: (band) => mul(band, lipschitz),
    write: ({ sampling, child }, p, [factor]) => sampling.mapDistance(child(p), (distance) => distance.mul(factor)),
  });
}

export const negated = (sampling: Sampling, sample: Expr): Expr => sampling.mapDistance(sample, (d) => d.neg());

/** Numbers a sample's primitive among all those of the form around it. */
export const renumbered = (sampling: Sampling, sample: Expr, by: Expr | number): Expr =>
  sampling.traits.includes("leaf")
    ? sampling.mapTraits(sample, (trait) => (trait === "leaf" ? sample.member(trait).add(by) : undefined))
    : sample;

const membersOf = (step: Step): readonly Member[] => (isGroup(step) ? step.members : [step]);

const extentOf = (step: Step): Extent => (isGroup(step) ? step.extent : step.form.extent);

/** The box of a costly operand, and the inverse of its slack; or nothing, where a test would not pay. */
function guardOf({ operation, steps }: Fold, member: Member): Scalar[] {
  const { cost, extent } = member.form;
  const pays = operation !== "intersection" && member !== steps[0] && cost >= tuning.guardedCost && isBounded(extent);
  return pays ? [...cornersOf(extent), div(1, extent.slack)] : [];
}

/** `numbers` has the width of each member's joint, followed by its guard. */
function writeFold(fold: Fold, site: Site, p: Expr, numbers: Expr[]): Expr {
  const { operation, joint, steps } = fold;
  const { b, sampling } = site;
  let folded: Expr | undefined;
  let [child, leaves, used] = [0, 0, 0];
  const take = (count: number): Expr[] => {
    used += count;
    return numbers.slice(used - count, used);
  };
  const withMember = (start: Expr | undefined, width: Expr): Expr => {
    const isNegated = operation === "intersection" || (operation === "difference" && !start);
    const plain = renumbered(sampling, site.child(p, child++), leaves);
    const sample = isNegated ? negated(sampling, plain) : plain;
    return start ? join(sampling, joint, start, sample, width) : sample;
  };
  const withGuardedMember = (start: Expr, width: Expr, guard: Expr[]): Expr => {
    const bound = gapToBox(p, b.vector(...guard.slice(0, 3)), b.vector(...guard.slice(3, 6))).mul(guard[6]);
    const result = b.variable("folded", start);
    b.if(bound.le(sampling.distanceOf(start).add(width).max(0)), () => result.set(withMember(start, width)));
    return result.get();
  };

  for (const step of steps) {
    if (isGroup(step)) {
      const start = folded ? renumbered(sampling, folded, -leaves) : sampling.of(b.expr(FAR));
      folded = renumbered(sampling, site.group(step, p, start), leaves);
    } else {
      const [width, ...guard] = take(1 + guardOf(fold, step).length);
      folded = folded && guard.length > 0 ? withGuardedMember(folded, width, guard) : withMember(folded, width);
    }
    leaves = membersOf(step).reduce((sum, member) => sum + member.form.leaves, leaves);
  }
  return operation === "union" ? (folded as Expr) : negated(sampling, folded as Expr);
}

function formOf(fold: Fold): Form {
  const { operation, joint, steps } = fold;
  const [groups, members] = [steps.filter(isGroup), steps.filter((step): step is Member => !isGroup(step))];
  const width = steps.reduce((most: Scalar, step) => max(most, step.width), 0);
  const swell = mul(width, groups.length > 0 ? 1 : Math.min(JOINTS[joint].swell * (steps.length - 1), 1));
  const extents = steps.map(extentOf);
  const isUnion = operation === "union";
  const parts = (isUnion ? steps : steps.slice(0, 1)).flatMap(membersOf).map((member) => member.form);
  const extent = isUnion ? swollen(hull(extents), swell) : operation === "difference" ? extents[0] : overlap(extents);
  const guards = members.map((member) => guardOf(fold, member));
  const form = createForm({
    kind: groups.length > 0 ? identityOf(fold) : `${joint} ${operation} ${guards.map((guard) => guard.length)}`,
    numbers: members.flatMap((member, i) => [member.width, ...guards[i]]),
    children: members.map((member) => member.form),
    groups,
    extent,
    within: operation === "intersection" ? undefined : { parts, margin: isUnion ? mul(swell, extent.slack) : 0 },
    innerBand: (band) => (steps.length > 1 ? add(band, mul(width, JOINTS[joint].influence)) : band),
    write: (site, p, numbers) => writeFold(fold, site, p, numbers),
  });
  folds.set(form, fold);
  return form;
}

export function fold(operation: Operation, joint: Joint, members: readonly Member[]): Form {
  const steps =
    operation === "difference"
      ? [members[0], ...stepsOf(members.slice(1), joint, false)]
      : stepsOf(members, joint, operation === "intersection");
  return formOf({ operation, joint, steps });
}

/** A form's operation, its joint and its members, in the order that numbers their primitives, if it is a fold. */
export function foldOf(form: Form): (Pick<Fold, "operation" | "joint"> & { members: Member[] }) | undefined {
  const fold = folds.get(form);
  return fold && { ...fold, members: fold.steps.flatMap(membersOf) };
}

/** Takes the planes out of a sharp union, since a ray meets them in one step. The rest is only for distances. */
export function splitPlanes(form: Form): { planes: (readonly Scalar[])[]; rest?: Form } {
  if (form.spec.isPaint) return splitPlanes(form.children[0]);
  if (form.spec.plane) return { planes: [form.spec.plane] };
  const fold = folds.get(form);
  if (fold?.operation !== "union" || fold.joint !== "sharp") return { planes: [], rest: form };
  const planeOf = (step: Step): readonly Scalar[] | undefined => (isGroup(step) ? undefined : step.form.spec.plane);
  const steps = fold.steps.filter((step) => !planeOf(step));
  const planes = fold.steps.map(planeOf).filter((plane) => plane !== undefined);
  return { planes, rest: steps.length > 0 ? formOf({ ...fold, steps }) : undefined };
}
