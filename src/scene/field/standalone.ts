/** Fields that need nothing of a host. Tests against boxes let a point pass most of a group's members by. */
import type { Expr } from "../../ir/expr.ts";
import { VEC3 } from "../../ir/types.ts";
import { isBounded } from "../forms/extent.ts";
import type { Form } from "../forms/form.ts";
import { gapToBox, greatest, shared } from "../forms/functions.ts";
import type { Group } from "../forms/group.ts";
import { add } from "../formula/arithmetic.ts";
import type { Scalar } from "../formula/formula.ts";
import { type Range, rangesOfRoutine, type Setting } from "../formula/range.ts";
import type { Routine } from "../formula/routine.ts";
import * as tuning from "../tuning.ts";
import { bandsOf, Fields } from "./fields.ts";
import { Linker, type StandIn } from "./linker.ts";
import { type Packed, pack } from "./packing.ts";
import type { Folding } from "./writer.ts";

const marginOf = shared("boxMargin", { low: VEC3, high: VEC3 }, (_, low, high) =>
  greatest(high.sub(low).named("sides")).mul(tuning.guardMargin),
);

/** Runs `write` unless all that is in the box is too far away to matter. */
function guard({ writer, group, p, folded }: Folding, band: Scalar, box: readonly Expr[], write: () => void): void {
  const { linker, sampling } = writer;
  const [low, high, slack] = box;
  const [reach, width] = linker.lower(p.builder, [add(band, group.influence), group.width]);
  const gap = gapToBox(p, low, high).div(slack);
  const bound = (group.width === 0 ? gap : gap.sub(width)).named("bound");
  const distance = sampling.distanceOf(folded.get());
  const nearest = group.width === 0 ? distance : distance.add(linker.value(p.builder, group.influence));
  // Members that are passed by must still keep a ray from stepping over them.
  const skip = (): void => folded.set(sampling.mapDistance(folded.get(), (distance) => distance.min(bound)));
  p.builder.if(bound.le(nearest.min(marginOf(low, high).add(reach)).max(0)), write, skip);
}

function writeAsCode(folding: Folding, band: Scalar): void {
  const { writer, group, p } = folding;
  const value = (...parts: readonly Scalar[]): Expr => writer.linker.value(p.builder, ...parts);
  for (const member of group.members) {
    const { cost, extent } = member.form;
    const write = (): void => writer.foldMember(folding, member);
    if (group.isNegated || cost < tuning.guardedCost || !isBounded(extent)) write();
    else guard(folding, band, [value(...extent.min), value(...extent.max), value(extent.slack)], write);
  }
}

/** A loop for each level of the tree. */
function writeAsLoops(folding: Folding, band: Scalar, { table, lengthAt, levels }: Packed): void {
  const b = folding.p.builder;
  const foldRows = (first: Expr, end: Expr): void => {
    const row = b.variable("row", first);
    b.loop(
      () => row.get().lt(end),
      () => folding.writer.foldRow(folding, table, row.get()),
      () => row.set(row.get().add(lengthAt(row.get()))),
    );
  };
  const visit = (depth: number, box: Expr): void => {
    const read = (vector: number): Expr => levels[depth](box.mul(2).add(vector));
    const [low, high] = [read(0).named("low"), read(1).named("high")];
    const enter = (): void => {
      const [first, end] = [high.w.toInt(), read(3).w.toInt().named("end")];
      if (depth + 1 === levels.length) foldRows(first, end);
      else b.range(first, end, (inner) => visit(depth + 1, inner), "box");
    };
    if (folding.group.isNegated) enter();
    else guard(folding, band, [low.swizzle("xyz"), high.swizzle("xyz"), low.w], enter);
  };
  visit(0, b.expr(0, "int"));
}

/** Spares each pixel from working out the bounds of every member. It finds none if some wander off for ever. */
function boundsForAllTime(settingOf: Setting): StandIn {
  const known = new Map<Routine, Range[]>();
  return ({ body, lowerCount }) => {
    const ranges = known.get(body) ?? rangesOfRoutine(body, settingOf);
    known.set(body, ranges);
    const bounds = ranges.map(([low, high], i) => (i < lowerCount ? low : high));
    return bounds.every(Number.isFinite) ? bounds : undefined;
  };
}

export class StandaloneFields extends Fields {
  private readonly packed = new Map<Group, Packed | undefined>();
  /** Absent if the scene is small enough to be all code. */
  private readonly settingOf: Setting | undefined;

  constructor(whole: Form, settingOf: Setting) {
    const isLarge = whole.leaves > tuning.mostLeavesAsCode;
    super(new Linker(false, isLarge ? boundsForAllTime(settingOf) : undefined));
    this.settingOf = isLarge ? settingOf : undefined;
  }

  protected override groupWriterOf(form: Form, band: Scalar): (folding: Folding) => void {
    const bands = bandsOf(form, band);
    return (folding) => {
      const { group } = folding;
      if (!this.packed.has(group)) this.packed.set(group, this.settingOf && pack(group, this.settingOf));
      const [packed, own] = [this.packed.get(group), bands.get(group) as Scalar];
      if (packed) writeAsLoops(folding, own, packed);
      else writeAsCode(folding, own);
    };
  }
}
