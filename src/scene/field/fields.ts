import type { Expr } from "../../ir/expr.ts";
import type { IrFunction } from "../../ir/nodes.ts";

import type { Input } from "../../ir/program.ts";
import { swollen } from "../forms/extent.ts";
import type { Form } from "../forms/form.ts";
import type { Group } from "../forms/group.ts";
import { Sampling } from "../forms/sampling.ts";
import { add, div, max } from "../formula/arithmetic.ts";
import type { Scalar } from "../formula/formula.ts";
import { type Routine, routineOf } from "../formula/routine.ts";
import { type GridUniforms, gridUniforms } from "./grid.ts";
import { finite, Linker } from "./linker.ts";

import { endOf, type Table, tableOf } from "./table.ts";
import { BAND_SHARE, FieldWriter } from "./writer.ts";

/**
 * How large unions are evaluated.
 * - `lists`: from buffers, with only the members that matter in each cell of a grid.
 * - `none`: from buffers, with every member.
 * - `bounds`: as code with bounding tests, which needs nothing of the host.
 */
export type Pruning = "lists" | "none" | "bounds";

export interface FieldRequest {
  readonly name: string;
  /** The field is exact wherever it is below this. Above, it may be any safe step that is also above. */
  readonly band: Scalar;
  /** A distance alone, by default. */
  readonly sampling?: Sampling;
}

export interface GridData {
  readonly uniforms: GridUniforms;
  readonly table: Table;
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
  readonly tables: ReadonlyMap<Group, Table>;
  readonly inputs: readonly Input[];
}

/** Finds how far out each group must be exact, for a form to be exact within a band. */
function bandsOf(root: Form, rootBand: Scalar): Map<Group, Scalar> {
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

/** The fields of one program, which share its uniforms, tables and grids. */
export class Fields {
  readonly linker: Linker;
  private readonly pruning: Pruning;
  private readonly tables = new Map<Group, Table>();
  private readonly grids = new Map<Group, { readonly uniforms: GridUniforms; readonly band: Scalar }>();
  private end = 0;

  constructor(pruning: Pruning) {
    this.pruning = pruning;
    this.linker = new Linker(pruning !== "bounds");
  }

  /** A function from a `vec3` to a sample. */
  define(form: Form, { name, band, sampling = new Sampling() }: FieldRequest): IrFunction {
    return this.writerOf(sampling, bandsOf(form, band)).functionOf(form, name);
  }

  /** Writes a distance that is exact only within the band that each call asks for, up to the request's. */
  defineAdjustable(form: Form, { name, band }: FieldRequest): (p: Expr, band: Expr) => Expr {
    const isPruned = this.pruning === "lists" && form.hasGroups;
    const fn = this.writerOf(new Sampling(), bandsOf(form, band), bandsOf(form, 0)).functionOf(form, name);
    return (p, wanted) => {
      const b = p.builder;
      if (isPruned) b.ref(BAND_SHARE).set(wanted.mul(this.linker.value(b, div(1, band))));
      return b.call(fn, p);
    };
  }

  /** Call it after all other IR is written. It gives nothing if the host has nothing to do. */
  finish(): SceneData | undefined {
    const { linker } = this;
    if (this.tables.size === 0 && linker.hosted.length === 0) return undefined;

    const members = new Float32Array(4 * Math.max(this.end, 1));
    const values: Scalar[] = [];
    const movingWords: number[] = [];
    for (const { rows, start, stride } of this.tables.values()) {
      rows.forEach((row, i) => {
        row.forEach((value, column) => {
          const word = 4 * (start + i * stride) + column;
          if (typeof value === "number") members[word] = finite(value);
          else {
            values.push(value);
            movingWords.push(word);
          }
        });
      });
    }
    values.push(...linker.hosted.map(({ value }) => value));

    const grids = Array.from(this.grids, ([group, { uniforms, band }]): GridData => {
      const { slack, min, max } = swollen(group.extent, group.width);
      return { uniforms, table: this.tableOf(group), bounds: values.push(band, slack, ...min, ...max) - 8 };
    });
    const routine = routineOf(values);
    linker.declareAll(routine);
    return {
      values: routine,
      members,
      movingWords,
      hosted: linker.hosted.map(({ name }) => name),
      grids,
      tables: this.tables,
      inputs: linker.inputs,
    };
  }

  private writerOf(sampling: Sampling, bands: Map<Group, Scalar>, leastBands?: Map<Group, Scalar>): FieldWriter {
    return new FieldWriter(this.linker, sampling, (group) => {
      const band = bands.get(group) as Scalar;
      if (this.pruning === "bounds") return { band };
      const canPrune = this.pruning === "lists" && !group.isNegated && band !== Infinity;
      const grid = canPrune ? this.gridOf(group, band) : undefined;
      return { band, leastBand: leastBands?.get(group), table: this.tableOf(group), grid };
    });
  }

  private tableOf(group: Group): Table {
    const table = this.tables.get(group) ?? tableOf(group, this.end);
    this.tables.set(group, table);
    this.end = Math.max(this.end, endOf(table));
    return table;
  }

  private gridOf(group: Group, band: Scalar): GridUniforms {
    const known = this.grids.get(group) ?? { uniforms: gridUniforms(`grid${this.grids.size}`), band };
    this.grids.set(group, { ...known, band: max(known.band, band) });
    return known.uniforms;
  }
}
