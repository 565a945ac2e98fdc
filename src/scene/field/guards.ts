/** A group as plain code, for a shader that has no buffers: tests against boxes let a point pass most members by. */
import type { Expr, Ref } from "../../ir/expr.ts";
import { AXES, centreAlong, cornersOf, type Extent, halfSideAlong, hull } from "../forms/extent.ts";
import { renumbered } from "../forms/fold.ts";
import type { Form } from "../forms/form.ts";
import { gapToBox } from "../forms/functions.ts";
import type { Group, Member } from "../forms/group.ts";
import { join } from "../forms/joint.ts";
import type { Sampling } from "../forms/sampling.ts";
import { add } from "../formula/arithmetic.ts";
import type { Scalar } from "../formula/formula.ts";
import { TUNING } from "../tuning.ts";
import type { Linker } from "./linker.ts";

export interface GuardedGroup {
  readonly group: Group;
  readonly band: Scalar;
  readonly linker: Linker;
  readonly sampling: Sampling;
  sampleOf(form: Form): Expr;
}

interface Placed extends Member {
  readonly firstLeaf: number;
}

const isStill = (extent: Extent): boolean => cornersOf(extent).every((side) => typeof side === "number");

const halfSidesOf = (extent: Extent): number[] => AXES.map((axis) => halfSideAlong(extent, axis) as number);

const volumeOf = (extent: Extent): number => halfSidesOf(extent).reduce((volume, side) => volume * (side || 1));

function alongLongestAxis(members: readonly Placed[], extent: Extent): Placed[] {
  const sides = halfSidesOf(extent);
  const axis = sides.indexOf(Math.max(...sides));
  const centreOf = ({ form }: Member): number => centreAlong(form.extent, axis) as number;
  return members.toSorted((a, b) => centreOf(a) - centreOf(b));
}

export function writeGuarded({ group, band, linker, sampling, sampleOf }: GuardedGroup, p: Expr, folded: Ref): void {
  const b = p.builder;
  const [influence, width, horizon] = linker.lower(b, [group.influence, group.width, add(band, group.influence)]);
  const [isSharp, canSkip] = [group.joint === "sharp", !group.isNegated];

  const guarded = (extent: Extent, write: () => void): void => {
    const gap = gapToBox(p, linker.value(b, ...extent.min), linker.value(b, ...extent.max));
    const bound = (extent.slack === 1 ? gap : gap.div(linker.value(b, extent.slack))).named("bound");
    const relevant = sampling
      .distanceOf(folded.get())
      .add(influence)
      .min(horizon.add(TUNING.guardMargin * Math.max(...halfSidesOf(extent))))
      .max(0);
    // Members that are passed by must still keep a ray from stepping over them.
    const skip = (): void =>
      folded.set(sampling.mapDistance(folded.get(), (distance) => distance.min(bound.sub(width))));
    b.if(bound.le(relevant.add(width)), write, skip);
  };

  const writeAll = (members: readonly Placed[], outerVolume: number): void => {
    const extent =
      canSkip && members.every(({ form }) => isStill(form.extent)) && hull(members.map(({ form }) => form.extent));
    const leaves = members.reduce((sum, { form }) => sum + form.leaves, 0);
    const isWorthTesting =
      extent && leaves >= TUNING.guardedLeaves && volumeOf(extent) < TUNING.guardShrink * outerVolume;
    const write = (): void => {
      if (members.length === 1) {
        const [{ form, width, firstLeaf }] = members;
        const sample = renumbered(sampling, sampleOf(form), firstLeaf);
        folded.set(join(sampling, group.joint, folded.get(), sample, linker.value(b, width)));
        return;
      }
      const ordered = isSharp && extent ? alongLongestAxis(members, extent) : members;
      const volume = isWorthTesting ? volumeOf(extent) : outerVolume;
      writeAll(ordered.slice(0, members.length >> 1), volume);
      writeAll(ordered.slice(members.length >> 1), volume);
    };
    if (isWorthTesting) guarded(extent, write);
    else write();
  };

  let leaves = 0;
  const placed = group.members.map((member) => {
    leaves += member.form.leaves;
    return { ...member, firstLeaf: leaves - member.form.leaves };
  });
  writeAll(placed, Infinity);
}
