import type { Expr } from "../../ir/expr.ts";
import type { IrFunction } from "../../ir/nodes.ts";
import type { Form } from "../forms/form.ts";
import type { Group } from "../forms/group.ts";
import type { Sampling } from "../forms/sampling.ts";
import { add, max } from "../formula/arithmetic.ts";
import type { Scalar } from "../formula/formula.ts";
import type { SceneData } from "./hosted.ts";
import type { Linker } from "./linker.ts";

export interface FieldRequest {
  readonly name: string;
  /** The field is exact wherever it is below this. Above, it may be any safe step that is also above. */
  readonly band: Scalar;
  /** A distance alone, by default. */
  readonly sampling?: Sampling;
}

/** Writes the fields of one program, which share its uniforms and data. */
export interface Fields {
  readonly linker: Linker;
  /** A function from a `vec3` to a sample. */
  define(form: Form, request: FieldRequest): IrFunction;
  /** Writes a distance that is exact only within the band that each call asks for, up to the request's. */
  defineAdjustable(form: Form, request: FieldRequest): (p: Expr, band: Expr) => Expr;
  /** Gives what the host must supply, if there is a host, once all other IR is written. */
  finish?(): SceneData | undefined;
}

/** Finds how far out each group must be exact, for a form to be exact within a band. */
export function bandsOf(root: Form, rootBand: Scalar): Map<Group, Scalar> {
  const bands = new Map<Group, Scalar>();
  const visit = (form: Form, band: Scalar): void => {
    if (!form.hasGroups) return;
    const inner = form.spec.innerBand?.(band) ?? band;
    for (const child of form.children) visit(child, inner);
    for (const group of form.groups) {
      const known = bands.get(group) ?? -Infinity;
      bands.set(group, max(known, inner));
      if (bands.get(group) !== known)
        for (const member of group.members) visit(member.form, add(inner, group.influence));
    }
  };
  visit(root, rootBand);
  return bands;
}
