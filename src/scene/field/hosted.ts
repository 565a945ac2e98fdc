/** Fields whose groups are data, which the host supplies and prunes before each frame. */
import type { Expr } from "../../ir/expr.ts";
import type { Variable } from "../../ir/nodes.ts";
import type { Input } from "../../ir/program.ts";
import { FLOAT } from "../../ir/types.ts";
import { swollen } from "../forms/extent.ts";
import type { Form } from "../forms/form.ts";
import type { Group } from "../forms/group.ts";
import { Sampling } from "../forms/sampling.ts";
import { div, max, sub } from "../formula/arithmetic.ts";
import type { Scalar } from "../formula/formula.ts";
import { type Routine, routineOf } from "../formula/routine.ts";
import { bandsOf, type FieldRequest, Fields } from "./fields.ts";
import { forEachListed, type GridUniforms, gridUniforms, lookUp } from "./grid.ts";
import { foldEveryRow, type StoredTable, storedTableOf, wordsOf } from "./members.ts";
import { FieldWriter, type Folding } from "./writer.ts";

/** With `lists`, a point meets only the members that matter in its cell of a grid. With `none`, it meets them all. */
export const PRUNINGS = ["lists", "none"] as const;
export type Pruning = (typeof PRUNINGS)[number];

/** How much of an adjustable field's band is wanted, from 0 to 1. */
const BAND_SHARE: Variable = { name: "bandShare", type: FLOAT, space: "global" };

export interface GridData {
  readonly uniforms: GridUniforms;
  readonly table: StoredTable;
  /** Where in `values` it has its band, the slack of its bounds, and their least and greatest corners. */
  readonly bounds: number;
}

/** What the host must supply before each frame, for fields that read buffers. */
export interface SceneData {
  /** Everything that changes between frames. */
  readonly values: Routine;
  /** The words of `MEMBERS`. The first of the values go in at `movingWords`. */
  readonly members: Float32Array;
  readonly movingWords: readonly number[];
  /** The names of float uniforms, which take the next values. */
  readonly hosted: readonly string[];
  readonly grids: readonly GridData[];
  readonly tables: ReadonlyMap<Group, StoredTable>;
  readonly inputs: readonly Input[];
}

export class HostedFields extends Fields {
  private readonly isPruned: boolean;
  private readonly tables = new Map<Group, StoredTable>();
  private readonly grids = new Map<Group, { readonly uniforms: GridUniforms; readonly band: Scalar }>();
  private end = 0;

  constructor(pruning: Pruning = "lists") {
    super();
    this.isPruned = pruning === "lists";
  }

  override defineAdjustable(form: Form, { name, band }: FieldRequest): (p: Expr, band: Expr) => Expr {
    const fn = new FieldWriter(this.linker, new Sampling(), this.groupWriterOf(form, band, true)).functionOf(
      form,
      name,
    );
    return (p, wanted) => {
      const b = p.builder;
      if (this.isPruned && form.hasGroups) b.ref(BAND_SHARE).set(wanted.mul(this.linker.value(b, div(1, band))));
      return b.call(fn, p);
    };
  }

  /** Call it after all other IR is written. It gives nothing if the host has nothing to do. */
  finish(): SceneData | undefined {
    const { linker, tables } = this;
    if (tables.size === 0 && linker.hosted.length === 0) return undefined;
    const { members, values, movingWords } = wordsOf([...tables.values()]);
    values.push(...linker.hosted.map(({ value }) => value));
    const grids = Array.from(this.grids, ([group, { uniforms, band }]): GridData => {
      const { slack, min, max } = swollen(group.extent, group.width);
      return { uniforms, table: this.tableOf(group), bounds: values.push(band, slack, ...min, ...max) - 8 };
    });
    const routine = routineOf(values);
    linker.declareAll(routine);
    const hosted = linker.hosted.map(({ name }) => name);
    return { values: routine, members, movingWords, hosted, grids, tables, inputs: linker.inputs };
  }

  protected override groupWriterOf(form: Form, band: Scalar, isAdjustable = false): (folding: Folding) => void {
    const [bands, leastBands] = [bandsOf(form, band), isAdjustable ? bandsOf(form, 0) : undefined];
    return (folding) => {
      const { group } = folding;
      const own = bands.get(group) as Scalar;
      if (this.isPruned && !group.isNegated && own !== Infinity) this.foldListed(folding, own, leastBands?.get(group));
      else foldEveryRow(folding, this.tableOf(group));
    };
  }

  /** With a `leastBand`, the band goes from that up to `band` as `BAND_SHARE` goes from 0 to 1. */
  private foldListed(folding: Folding, band: Scalar, leastBand?: Scalar): void {
    const { writer, group, p, folded } = folding;
    const b = p.builder;
    const [grid, table] = [this.gridOf(group, band), this.tableOf(group)];
    const [widest, narrowest, leeway] = this.linker.lower(b, [
      band,
      leastBand ?? band,
      sub(group.influence, group.width),
    ]);
    lookUp(b, grid, p, {
      band: leastBand === undefined ? widest : narrowest.mix(widest, b.ref(BAND_SHARE).get()),
      leeway,
      onLimit: (limit) => folded.set(writer.sampling.mapDistance(folded.get(), (distance) => distance.min(limit))),
      onList: (list) => {
        // A variable of the list's own needs no mask inside the loop.
        const inList = b.variable("inList", folded.get());
        forEachListed(b, list, (member) => writer.foldRow({ ...folding, folded: inList }, table, member));
        folded.set(inList.get());
      },
    });
  }

  private tableOf(group: Group): StoredTable {
    const table = this.tables.get(group) ?? storedTableOf(group, this.end);
    this.tables.set(group, table);
    this.end = Math.max(this.end, table.end);
    return table;
  }

  private gridOf(group: Group, band: Scalar): GridUniforms {
    const known = this.grids.get(group) ?? { uniforms: gridUniforms(`grid${this.grids.size}`), band };
    this.grids.set(group, { ...known, band: max(known.band, band) });
    return known.uniforms;
  }
}
