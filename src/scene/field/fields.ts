import type { Expr } from "../../ir/expr.ts";
import type { IrFunction } from "../../ir/nodes.ts";
import type { Form } from "../forms/form.ts";
import type { Group } from "../forms/group.ts";
import { Sampling } from "../forms/sampling.ts";
import { add, max } from "../formula/arithmetic.ts";
import type { Scalar } from "../formula/formula.ts";
import { Linker } from "./linker.ts";
import { FieldWriter, type Folding } from "./writer.ts";

export interface FieldRequest {
  readonly name: string;
  /** The field is exact wherever it is below this. Above, it may be any safe step that is also above. */
  readonly band: Scalar;
  /** A distance alone, by default. */
  readonly sampling?: Sampling;
}

/** Writes the fields of one program, which share its uniforms. A scene with groups needs a subclass. */
export class Fields {
  readonly linker: Linker;

  constructor(linker = new Linker(true)) {
    this.linker = linker;
  }

  /** A function from a `vec3` to a sample. */
  define(form: Form, { name, band, sampling = new Sampling() }: FieldRequest): IrFunction {
    return new FieldWriter(this.linker, sampling, this.groupWriterOf(form, band)).functionOf(form, name);
  }

  /** Writes a distance that need be exact only within the band that each call asks for, up to the request's. */
  defineAdjustable(form: Form, request: FieldRequest): (p: Expr, band: Expr) => Expr {
    const fn = this.define(form, request);
    return (p) => p.builder.call(fn, p);
  }

  protected groupWriterOf(_form: Form, _band: Scalar): (folding: Folding) => void {
    return () => {
      throw new TypeError("Plain fields have no groups");
    };
  }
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
