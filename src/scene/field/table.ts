/** A group as data: one row of numbers for each member, and one piece of code for each structure among them. */
import type { Expr } from "../../ir/expr.ts";
import type { Form } from "../forms/form.ts";
import type { Group } from "../forms/group.ts";
import type { Scalar } from "../formula/formula.ts";
import type { Routine } from "../formula/routine.ts";

/** Where code finds a number: in its member's row, or in the code itself if all such members agree on it. */
export type Slot = { readonly column: number } | { readonly value: Scalar };

export interface Description {
  /** Equal for members that can run the same code. */
  readonly structure: string;
  readonly numbers: Scalar[];
  /** If given, the form's own numbers are what this makes of `numbers`. */
  readonly formulas?: Routine;
}

/** The members that share a structure. */
export interface Template extends Pick<Description, "formulas"> {
  readonly form: Form;
  readonly slots: readonly Slot[];
  readonly firstLeaf: Slot;
}

interface Layout {
  readonly group: Group;
  readonly templates: readonly Template[];
  /** Which of the templates a member has. */
  readonly tag: Slot;
  readonly width: Slot;
  /** In vectors of four. */
  readonly stride: number;
  /** A row for each member, with nothing in the columns that it does not use. */
  readonly rows: readonly (readonly Scalar[])[];
}

/** Reads the `vec4` at an index. */
export type Load = (index: Expr) => Expr;

export interface Table extends Layout {
  readonly load: Load;
}

/** The numbers come children first. */
export function describe(root: Form): Description {
  const numbers: Scalar[] = [];
  const visit = (form: Form): string => {
    let inner = "";
    for (const child of form.children) inner += visit(child);
    for (const number of form.numbers) numbers.push(number);
    return `${form.spec.kind}(${inner})`;
  };
  return { structure: visit(root), numbers };
}

/** Puts one value for each row in the rows' next column, unless they are all alike or some column holds them already. */
function slotFor(rows: Scalar[][], valueIn: (row: number) => Scalar): Slot {
  const first = valueIn(0);
  if (rows.every((_, i) => valueIn(i) === first)) return { value: first };
  const column = rows[0].findIndex((_, column) => rows.every((row, i) => row[column] === valueIn(i)));
  if (column >= 0) return { column };
  rows.forEach((row, i) => void row.push(valueIn(i)));
  return { column: rows[0].length - 1 };
}

/** Only ray casts ask which primitive is nearest, and `numbersLeaves` gives that a column. */
export function tableOf(group: Group, descriptionOf: (form: Form) => Description, numbersLeaves = false): Layout {
  const { members } = group;
  const byStructure = new Map<string, { readonly tag: number; readonly indices: number[] }>();
  let leaves = 0;
  const described = members.map(({ form }, index) => {
    const { structure, numbers, formulas } = descriptionOf(form);
    const alike = byStructure.get(structure) ?? { tag: byStructure.size, indices: [] };
    if (alike.indices.push(index) === 1) byStructure.set(structure, alike);
    leaves += form.leaves;
    return { tag: alike.tag, numbers, formulas, firstLeaf: numbersLeaves ? leaves - form.leaves : 0 };
  });
  const rows = members.map((): Scalar[] => []);
  const tag = slotFor(rows, (i) => described[i].tag);
  const width = slotFor(rows, (i) => members[i].width);
  const templates = Array.from(byStructure.values(), ({ indices }): Template => {
    const ownRows = indices.map((index) => rows[index]);
    const { numbers, formulas } = described[indices[0]];
    const slots = numbers.map((_, slot) => slotFor(ownRows, (i) => described[indices[i]].numbers[slot]));
    const firstLeaf = slotFor(ownRows, (i) => described[indices[i]].firstLeaf);
    return { form: members[indices[0]].form, formulas, slots, firstLeaf };
  });
  const stride = Math.ceil(rows.reduce((most, row) => Math.max(most, row.length), 1) / 4);
  return { group, templates, tag, width, stride, rows };
}
