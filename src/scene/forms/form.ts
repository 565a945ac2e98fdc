import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/scene.ts";
import type { Builder } from "../../ir/builder.ts";
import type { Expr } from "../../ir/expr.ts";
import type { IrFunction } from "../../ir/nodes.ts";
import type { Input, ProgramParameter } from "../../ir/program.ts";
import { moves, type Scalar } from "../formula/formula.ts";
import type { Routine } from "../formula/routine.ts";
import type { Extent } from "./extent.ts";
import type { Group } from "./group.ts";
import type { Sampling, TraitName } from "./sampling.ts";

/** Where a form's code is being written. */
export interface Site {
  readonly b: Builder;
  readonly sampling: Sampling;
  /** Writes a child's sample at a point. */
  child(p: Expr, index?: number): Expr;
  /** Writes a recorded function, given its arguments and then what it captured. */
  run(routine: Routine, inputs: readonly Expr[]): Expr[];
  /** Folds a group's members into a sample. */
  group(group: Group, p: Expr, start: Expr): Expr;
  /** Calls a function that came with uniforms of its own. */
  foreign(foreign: Foreign, p: Expr): Expr;
}

/** A distance function from elsewhere. */
export interface Foreign {
  readonly distance: IrFunction;
  readonly inputs: readonly Input[];
  readonly parameters: readonly ProgramParameter[];
}

export type Matrix<Entry = Scalar> = readonly (readonly Entry[])[];

/** Scales, then rotates, then moves. */
export interface Placement {
  readonly factor: number;
  readonly rows: Matrix<number>;
  readonly offset: readonly number[];
}

export interface FormSpec {
  /** Forms of one kind run the same code, on their own numbers and children. */
  readonly kind: string;
  readonly numbers?: readonly Scalar[];
  readonly children?: readonly Form[];
  readonly groups?: readonly Group[];
  readonly extent: Extent;
  /** Its own work, in spheres, if that is well over one. */
  readonly cost?: number;
  /** The traits that it gives a value other than the default. */
  readonly paints?: readonly TraitName[];
  /** Set if its field is just that of its child. */
  readonly isPaint?: boolean;
  /** Set if all that it does is give one trait its numbers, the same all over. */
  readonly evenTrait?: TraitName;
  /** Set if all that it does is place its child, in a way that keeps angles and does not change with time. */
  readonly placement?: Partial<Placement>;
  /** Set if all that it does is turn its child about the origin, whether or not that changes with time. */
  readonly isRotation?: boolean;
  /** Set if its extent is just that of some of its parts, grown by a margin. */
  readonly within?: { readonly parts: readonly Form[]; readonly margin: Scalar };
  /** Set on a flat surface, which rays need not march to: its normal and its height along that. */
  readonly plane?: readonly Scalar[];
  /** For this field to be exact below `band`, below what must its children be? The same, unless it says. */
  innerBand?(band: Scalar): Scalar;
  write(site: Site, p: Expr, numbers: Expr[]): Expr;
}

/** The meaning of a shape: an immutable tree of fields. */
export interface Form extends Required<Pick<FormSpec, "numbers" | "children" | "groups" | "paints">> {
  readonly spec: FormSpec;
  readonly extent: Extent;
  /** How many primitives it holds. They are numbered in order, and a ray cast gives that number. */
  readonly leaves: number;
  readonly depth: number;
  /** The work of the whole tree, roughly, in spheres. */
  readonly cost: number;
  readonly hasGroups: boolean;
  /** The user's value for it. */
  owner?: object;
}

/** Walks over the tree recurse, and a float must hold the number of every leaf. */
const MOST_DEPTH = 500;
export const MOST_LEAVES = 2 ** 22;

const NONE: readonly never[] = [];

export function createForm(spec: FormSpec): Form {
  const { extent, numbers = NONE, children = NONE, groups = NONE } = spec;
  let { paints = NONE } = spec;
  let leaves = 0;
  let depth = 0;
  let hasGroups = groups.length > 0;
  let cost = spec.cost ?? (children.length === 0 ? 1 : 0);
  const include = (part: Form): void => {
    leaves += part.leaves;
    cost += part.cost;
    depth = Math.max(depth, part.depth + 1);
    hasGroups ||= part.hasGroups;
    if (part.paints.some((trait) => !paints.includes(trait))) paints = [...new Set([...paints, ...part.paints])];
  };
  children.forEach(include);
  for (const group of groups) for (const member of group.members) include(member.form);
  if (depth > MOST_DEPTH) fail(messages.tooDeep(MOST_DEPTH));
  if (leaves > MOST_LEAVES) fail(messages.tooMany(MOST_LEAVES));
  if (numbers.some((number) => moves(number) && number.level > 0)) fail(messages.escapedVariable());
  return {
    spec,
    extent,
    numbers,
    children,
    groups,
    paints,
    leaves: leaves || 1,
    depth,
    cost,
    hasGroups,
    owner: undefined,
  };
}

/** A form with no children. */
export const primitive = (
  kind: string,
  numbers: readonly Scalar[],
  extent: Extent,
  distance: (p: Expr, numbers: Expr[], b: Builder) => Expr,
  cost = 1,
): Form =>
  createForm({ kind, cost, numbers, extent, write: ({ b, sampling }, p, given) => sampling.of(distance(p, given, b)) });
