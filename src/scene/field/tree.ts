/** Boxes around runs of a group's members, boxes around runs of those, and so on. They hold at every moment. */
import { AXES, cornersOf } from "../forms/extent.ts";
import type { Group, Member } from "../forms/group.ts";
import { rangesOf, type Setting } from "../formula/range.ts";
import { treeBranching } from "../tuning.ts";

/** The least corner, the greatest, and the slack. */
type Bound = readonly number[];

interface Tree {
  /** A sharp fold's members are put with their neighbours. Any other keeps its order. */
  readonly members: readonly Member[];
  /** From the root down to a bound for each member. Bound n covers the nth run of the next level. */
  readonly levels: readonly (readonly Bound[])[];
}

interface Bounded {
  readonly member: Member;
  readonly bound: Bound;
}

const hullOf = (bounds: readonly Bound[]): Bound =>
  bounds.reduce((hull, bound) => hull.map((side, i) => (i < 3 ? Math.min : Math.max)(side, bound[i])));

/** Cuts across the axis along which they spread most, at a place where a run ends. */
function withNeighbours(items: Bounded[]): Bounded[] {
  if (items.length <= treeBranching) return items;
  const centreOf = ({ bound }: Bounded, axis: number): number => bound[axis] + bound[axis + 3] || 0;
  const spreads = AXES.map((axis) => {
    const centres = items.map((item) => centreOf(item, axis));
    return centres.reduce((a, b) => Math.max(a, b)) - centres.reduce((a, b) => Math.min(a, b)) || 0;
  });
  const axis = spreads.indexOf(Math.max(...spreads));
  items.sort((a, b) => centreOf(a, axis) - centreOf(b, axis));
  let run = 1;
  while (run * treeBranching < items.length) run *= treeBranching;
  const cut = run * Math.round(items.length / run / 2);
  return withNeighbours(items.slice(0, cut)).concat(withNeighbours(items.slice(cut)));
}

export function treeOf({ members, joint }: Group, settingOf: Setting): Tree {
  const ranges = rangesOf(
    members.flatMap(({ form: { extent } }) => [...cornersOf(extent), extent.slack]),
    settingOf,
  );
  const given = members.map((member, i) => ({
    member,
    bound: ranges.slice(7 * i, 7 * i + 7).map(([low, high], side) => (side < 3 ? low : high)),
  }));
  const items = joint === "sharp" ? withNeighbours(given) : given;
  const levels = [items.map(({ bound }) => bound)];
  for (let [below] = levels; below.length > 1; [below] = levels) {
    const length = Math.ceil(below.length / treeBranching);
    levels.unshift(Array.from({ length }, (_, i) => hullOf(below.slice(i * treeBranching, (i + 1) * treeBranching))));
  }
  return { members: items.map(({ member }) => member), levels };
}
