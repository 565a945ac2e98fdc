import { defineFunction } from "../../ir/builder.ts";
import type { Expr, Ref } from "../../ir/expr.ts";
import type { IrFunction } from "../../ir/nodes.ts";
import { VEC3 } from "../../ir/types.ts";
import { foldOf, negated, renumbered } from "../forms/fold.ts";
import type { Form, Site } from "../forms/form.ts";
import type { Group, Member } from "../forms/group.ts";
import { join } from "../forms/joint.ts";
import type { Sampling } from "../forms/sampling.ts";
import type { Linker } from "./linker.ts";
import type { Slot, Table, Template } from "./table.ts";

/** A group whose members are being joined to `folded`, at `p`. */
export interface Folding {
  readonly writer: FieldWriter;
  readonly group: Group;
  readonly p: Expr;
  readonly folded: Ref;
}

/** A fold this large gets a function, so that a shape that is used twice is written once. */
const LEAVES_OF_A_FUNCTION = 6;

const countOfNumbers = (form: Form): number =>
  form.children.reduce((count, child) => count + countOfNumbers(child), form.numbers.length);

/** Writes forms as IR, for one kind of sample. */
export class FieldWriter {
  readonly linker: Linker;
  readonly sampling: Sampling;
  private readonly writeGroup: (folding: Folding) => void;
  private readonly functions = new Map<Form | Group, IrFunction>();

  constructor(linker: Linker, sampling: Sampling, writeGroup: (folding: Folding) => void) {
    this.linker = linker;
    this.sampling = sampling;
    this.writeGroup = writeGroup;
  }

  functionOf(form: Form, name: string): IrFunction {
    const fn =
      this.functions.get(form) ?? defineFunction(name, { p: VEC3 }, this.sampling.type, (_, p) => this.write(form, p));
    this.functions.set(form, fn);
    return fn;
  }

  /** One member's sample, and the width of its joint. It is cheap where `member` is the same across the packet. */
  row(table: Table, member: Expr, p: Expr): { sample: Expr; width: Expr } {
    const b = p.builder;
    const row = table.stride === 1 ? member : member.mul(table.stride).named("row");
    const valuesOf = (slots: readonly Slot[]): Expr[] => {
      const loaded: Expr[] = [];
      const shared = this.linker.lower(
        b,
        slots.flatMap((slot) => ("value" in slot ? slot.value : [])),
      );
      return slots.map((slot) => {
        if ("value" in slot) return shared.shift() as Expr;
        loaded[slot.column >> 2] ??= table.load(slot.column < 4 ? row : row.add(slot.column >> 2)).named("numbers");
        return loaded[slot.column >> 2].at(slot.column & 3);
      });
    };
    const sampleOf = ({ form, formulas, slots, firstLeaf }: Template): Expr => {
      const [leaf, ...stored] = valuesOf([firstLeaf, ...slots]);
      const numbers = formulas ? this.linker.run(b, formulas, stored) : stored;
      return renumbered(this.sampling, this.write(form, p, numbers), leaf);
    };
    const [tag, width] = valuesOf([table.tag, table.width]);
    const branch = (first: number, end: number): Expr => {
      const middle = (first + end) >> 1;
      if (middle === first) return sampleOf(table.templates[first]);
      const chosen = b.declare("member", this.sampling.type);
      b.if(
        tag.lt(middle),
        () => chosen.set(branch(first, middle)),
        () => chosen.set(branch(middle, end)),
      );
      return chosen.get();
    };
    return { sample: branch(0, table.templates.length), width };
  }

  foldRow(folding: Folding, table: Table, member: Expr): void {
    const { sample, width } = this.row(table, member, folding.p);
    this.fold(folding, sample, width);
  }

  /** Leaves its primitives unnumbered. */
  foldMember(folding: Folding, { form, width }: Member): void {
    this.fold(folding, this.part(form, folding.p), this.linker.value(folding.p.builder, width));
  }

  private fold({ group, folded }: Folding, sample: Expr, width: Expr): void {
    const signed = group.isNegated ? negated(this.sampling, sample) : sample;
    folded.set(join(this.sampling, group.joint, folded.get(), signed, width));
  }

  /** `given` stands in for the numbers of the whole form, in the order of `describe`. */
  private write(form: Form, p: Expr, given?: readonly Expr[]): Expr {
    const { linker, sampling } = this;
    const b = p.builder;
    const rest = given && [...given];
    const shares = rest && form.children.map((child) => rest.splice(0, countOfNumbers(child)));
    const site: Site = {
      b,
      sampling,
      child: (at, index = 0) =>
        shares ? this.write(form.children[index], at, shares[index]) : this.part(form.children[index], at),
      run: (routine, inputs) => linker.run(b, routine, inputs),
      group: (group, at, folded) => b.call(this.groupFunction(group), at, folded),
      foreign: (foreign, at) => {
        linker.adopt(foreign);
        return b.call(foreign.distance, at);
      },
    };
    return form.spec.write(site, p, rest ?? linker.lower(b, form.numbers));
  }

  private part(form: Form, p: Expr): Expr {
    const isLarge = form.leaves >= LEAVES_OF_A_FUNCTION && form.groups.length === 0 && foldOf(form);
    return isLarge ? p.builder.call(this.functionOf(form, "part"), p) : this.write(form, p);
  }

  private groupFunction(group: Group): IrFunction {
    const { type } = this.sampling;
    const fn =
      this.functions.get(group) ??
      defineFunction("group", { p: VEC3, start: type }, type, (b, p, start) => {
        const folded = b.variable("folded", start);
        this.writeGroup({ writer: this, group, p, folded });
        return folded.get();
      });
    this.functions.set(group, fn);
    return fn;
  }
}
