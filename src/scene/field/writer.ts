import { type Builder, defineFunction } from "../../ir/builder.ts";
import type { Expr, Ref } from "../../ir/expr.ts";
import type { IrFunction } from "../../ir/nodes.ts";
import { VEC3 } from "../../ir/types.ts";
import { negated, operandsOf, renumbered } from "../forms/fold.ts";
import type { Form, Site } from "../forms/form.ts";
import type { Group } from "../forms/group.ts";
import { join } from "../forms/joint.ts";
import type { Sampling } from "../forms/sampling.ts";
import type { Scalar } from "../formula/formula.ts";
import { TUNING } from "../tuning.ts";
import { forEachListed, type GridUniforms, lookUp } from "./grid.ts";
import { writeGuarded } from "./guards.ts";
import type { Linker } from "./linker.ts";
import { countOfNumbers, rowReader, type Slot, type Table } from "./table.ts";

/** How one group is to be evaluated. With a table and no grid, every member is. */
export interface GroupPlan {
  readonly band: Scalar;
  readonly table?: Table;
  readonly grid?: GridUniforms;
}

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
    const sample = b.declare("member", this.sampling.type);
    const [tag] = read([0]);
    const dispatch = (first: number, end: number): void => {
      const middle = (first + end) >> 1;
      if (middle > first)
        b.if(
          tag.lt(middle),
          () => dispatch(first, middle),
          () => dispatch(middle, end),
        );
      else {
        const { form, slots, firstLeaf } = table.templates[first];
        const [leaf, ...numbers] = valuesOf([firstLeaf, ...slots]);
        sample.set(
          renumbered(
            this.sampling,
            this.write(form, p, (start, count) => numbers.slice(start, start + count)),
            leaf,
          ),
        );
      }
    };
    dispatch(0, table.templates.length);
    return { sample: this.signed(table.group, sample.get()), width: valuesOf([table.width])[0] };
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
    const { band, table, grid } = this.planOf(group);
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
    lookUp(b, grid, p, {
      band: linker.value(b, band).max(b.ref(grid.frame).get().w.mul(TUNING.freeStep)),
      onBound: (bound) => folded.set(sampling.mapDistance(folded.get(), (distance) => distance.min(bound))),
      onCell: (index) => {
        // A variable of the cell's own needs no mask inside the loop.
        const inCell = b.variable("inCell", folded.get());
        forEachListed(b, index, (member) => foldInto(inCell, member));
        folded.set(inCell.get());
      },
    });
  }
}
