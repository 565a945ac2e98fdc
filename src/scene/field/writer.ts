import { type Builder, defineFunction } from "../../ir/builder.ts";
import type { Expr, Ref } from "../../ir/expr.ts";
import type { IrFunction, Variable } from "../../ir/nodes.ts";
import { FLOAT, VEC3 } from "../../ir/types.ts";

import { negated, operandsOf, renumbered } from "../forms/fold.ts";
import type { Form, Site } from "../forms/form.ts";
import type { Group } from "../forms/group.ts";
import { join } from "../forms/joint.ts";
import type { Sampling } from "../forms/sampling.ts";
import { sub } from "../formula/arithmetic.ts";
import type { Scalar } from "../formula/formula.ts";

import { forEachListed, type GridUniforms, lookUp } from "./grid.ts";
import { writeGuarded } from "./guards.ts";
import type { Linker } from "./linker.ts";
import { countOfNumbers, rowReader, type Slot, type Table, type Template } from "./table.ts";

/** How one group is to be evaluated. With a table and no grid, every member is. */
export interface GroupPlan {
  readonly band: Scalar;
  /** If given, the band goes from this up to `band` as `BAND_SHARE` goes from 0 to 1. */
  readonly leastBand?: Scalar;
  readonly table?: Table;
  readonly grid?: GridUniforms;
}

export const BAND_SHARE: Variable = { name: "bandShare", type: FLOAT, space: "global" };

/** Gives the numbers of a member's forms, by their place among all of its numbers. */
type Row = (start: number, count: number) => Expr[];

/** A fold this large gets a function, so that a shape that is used twice is written once. */
const LEAVES_OF_A_FUNCTION = 6;

/** Writes forms as IR, for one kind of sample. */
export class FieldWriter {
  private readonly linker: Linker;
  private readonly sampling: Sampling;
  private readonly planOf: (group: Group) => GroupPlan;
  private readonly functions = new Map<Form | Group, IrFunction>();

  constructor(linker: Linker, sampling: Sampling, planOf: (group: Group) => GroupPlan) {
    this.linker = linker;
    this.sampling = sampling;
    this.planOf = planOf;
  }

  functionOf(form: Form, name: string): IrFunction {
    const fn =
      this.functions.get(form) ?? defineFunction(name, { p: VEC3 }, this.sampling.type, (_, p) => this.write(form, p));
    this.functions.set(form, fn);
    return fn;
  }

  /** One member's sample, and the width of its joint. It is cheap where `member` is the same across the packet. */
  member(table: Table, member: Expr, p: Expr): { sample: Expr; width: Expr } {
    const b = p.builder;
    const read = rowReader(b, table, member);
    const valuesOf = (slots: readonly Slot[]): Expr[] => {
      const stored = read(slots.flatMap((slot) => ("column" in slot ? slot.column : [])));
      const shared = this.linker.lower(
        b,
        slots.flatMap((slot) => ("value" in slot ? slot.value : [])),
      );
      return slots.map((slot) => ("column" in slot ? stored : shared).shift() as Expr);
    };
    const sampleOf = ({ form, slots, firstLeaf }: Template): Expr => {
      const [leaf, ...numbers] = valuesOf([firstLeaf, ...slots]);
      const row: Row = (start, count) => numbers.slice(start, start + count);
      return renumbered(this.sampling, this.write(form, p, row), leaf);
    };
    const { templates } = table;
    const [tag] = read([0]);
    const branch = (first: number, end: number): Expr => {
      const middle = (first + end) >> 1;
      if (middle === first) return sampleOf(templates[first]);
      const chosen = b.declare("member", this.sampling.type);
      b.if(
        tag.lt(middle),
        () => chosen.set(branch(first, middle)),
        () => chosen.set(branch(middle, end)),
      );
      return chosen.get();
    };
    return { sample: this.signed(table.group, branch(0, templates.length)), width: valuesOf([table.width])[0] };
  }

  private signed({ isNegated }: Group, sample: Expr): Expr {
    return isNegated ? negated(this.sampling, sample) : sample;
  }

  private write(form: Form, p: Expr, row?: Row, start = 0): Expr {
    const { linker, sampling } = this;
    const b = p.builder;
    const starts = [start];
    if (row) for (const child of form.children) starts.push(starts[starts.length - 1] + countOfNumbers(child));
    const site: Site = {
      b,
      sampling,
      child: (at, index = 0) =>
        row ? this.write(form.children[index], at, row, starts[index]) : this.part(form.children[index], at),
      run: (routine, inputs) => linker.run(b, routine, inputs),
      group: (group, at, folded) => b.call(this.groupFunction(group), at, folded),
      foreign: (foreign, at) => {
        linker.adopt(foreign);
        return b.call(foreign.distance, at);
      },
    };
    return form.spec.write(
      site,
      p,
      row ? row(starts[starts.length - 1], form.numbers.length) : linker.lower(b, form.numbers),
    );
  }

  private part(form: Form, p: Expr): Expr {
    const isLarge = form.leaves >= LEAVES_OF_A_FUNCTION && form.groups.length === 0 && operandsOf(form);
    return isLarge ? p.builder.call(this.functionOf(form, "part"), p) : this.write(form, p);
  }

  private groupFunction(group: Group): IrFunction {
    const { type } = this.sampling;
    const fn =
      this.functions.get(group) ??
      defineFunction("group", { p: VEC3, start: type }, type, (b, p, start) => {
        const folded = b.variable("folded", start);
        this.writeGroup(b, group, p, folded);
        return folded.get();
      });
    this.functions.set(group, fn);
    return fn;
  }

  private writeGroup(b: Builder, group: Group, p: Expr, folded: Ref): void {
    const { linker, sampling } = this;
    const { band, leastBand, table, grid } = this.planOf(group);
    if (!table) {
      writeGuarded(
        { group, band, linker, sampling, sampleOf: (form) => this.signed(group, this.part(form, p)) },
        p,
        folded,
      );
      return;
    }
    const foldInto = (into: Ref, member: Expr): void => {
      const { sample, width } = this.member(table, member, p);
      into.set(join(sampling, group.joint, into.get(), sample, width));
    };
    if (!grid) {
      b.range(0, group.members.length, (member) => foldInto(folded, member), "member");
      return;
    }
    const [widest, narrowest, leeway] = linker.lower(b, [band, leastBand ?? band, sub(group.influence, group.width)]);
    lookUp(b, grid, p, {
      band: leastBand === undefined ? widest : narrowest.mix(widest, b.ref(BAND_SHARE).get()),
      leeway,
      onLimit: (limit) => folded.set(sampling.mapDistance(folded.get(), (distance) => distance.min(limit))),
      onList: (list) => {
        // A variable of the list's own needs no mask inside the loop.
        const inList = b.variable("inList", folded.get());
        forEachListed(b, list, (member) => foldInto(inList, member));
        folded.set(inList.get());
      },
    });
  }
}
