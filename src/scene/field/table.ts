/** A group as data: one row of numbers for each member, and one piece of code for each structure among them. */
import type { Builder } from "../../ir/builder.ts";
import type { Expr } from "../../ir/expr.ts";
import type { DataBuffer } from "../../ir/nodes.ts";
import { VEC4 } from "../../ir/types.ts";
import type { Form } from "../forms/form.ts";
import type { Group } from "../forms/group.ts";
import type { Scalar } from "../formula/formula.ts";

/** The rows of every group, one after another. */
export const MEMBERS: DataBuffer = { name: "sceneMembers", element: VEC4 };

/** Where code finds a number: in its member's row, or in the code itself if all such members agree on it. */
export type Slot = { readonly column: number } | { readonly value: Scalar };

/** The members that share a structure. */
export interface Template {
  readonly form: Form;
  /** In the order of `flatten`. */
  readonly slots: readonly Slot[];
  readonly firstLeaf: Slot;
}

export interface Table {
  readonly group: Group;
  /** The first column says which of these a row is. */
  readonly templates: readonly Template[];
  readonly width: Slot;
  /** In elements of `MEMBERS`. */
  readonly start: number;
  readonly stride: number;
  /** A row for each member, with nothing in the columns that it does not use. */
  readonly rows: readonly (readonly Scalar[])[];
}

/** Adds a form's numbers to a list, children first, and gives a text that is equal for forms of equal structure. */
function flatten(form: Form, numbers: Scalar[]): string {
  let inner = "";
  for (const child of form.children) inner += flatten(child, numbers);
  for (const number of form.numbers) numbers.push(number);
  return `${form.spec.kind}(${inner})`;
}

export const countOfNumbers = (form: Form): number =>
  form.children.reduce((count, child) => count + countOfNumbers(child), form.numbers.length);

/** Puts one value for each row in the rows' next column, unless they are all alike or some column holds them already. */
function slotFor(rows: Scalar[][], valueIn: (row: number) => Scalar): Slot {
  const values = rows.map((_, i) => valueIn(i));
  if (values.every((value) => value === values[0])) return { value: values[0] };
  const column = rows[0].findIndex((_, column) => rows.every((row, i) => row[column] === values[i]));
  if (column >= 0) return { column };
  for (const [i, row] of rows.entries()) row.push(values[i]);
  return { column: rows[0].length - 1 };
}

export function tableOf(group: Group, start: number): Table {
  const byStructure = new Map<string, { tag: number; forms: Form[]; rows: Scalar[][]; numbers: Scalar[][] }>();
  let leaves = 0;
  const rows = group.members.map(({ form }) => {
    const numbers: Scalar[] = [];
    const structure = flatten(form, numbers);
    const alike = byStructure.get(structure) ?? { tag: byStructure.size, forms: [], rows: [], numbers: [] };
    const row: Scalar[] = [alike.tag];
    byStructure.set(structure, alike);
    alike.forms.push(form);
    alike.rows.push(row);
    alike.numbers.push([...numbers, leaves]);
    leaves += form.leaves;
    return row;
  });
  const width = slotFor(rows, (i) => group.members[i].width);
  const templates = Array.from(byStructure.values(), ({ forms, rows, numbers }): Template => {
    const slots = numbers[0].map((_, slot) => slotFor(rows, (i) => numbers[i][slot]));
    return { form: forms[0], slots: slots.slice(0, -1), firstLeaf: slots[slots.length - 1] };
  });
  const stride = Math.ceil(rows.reduce((most, row) => Math.max(most, row.length), 0) / 4);
  return { group, templates, width, start, stride, rows };
}

export const endOf = ({ start, stride, rows }: Table): number => start + stride * rows.length;

/** Reads the columns of one member's row. */
export function rowReader(b: Builder, { start, stride }: Table, member: Expr): (columns: readonly number[]) => Expr[] {
  const row = member.mul(stride).add(start).named("row");
  return (columns) => {
    const loaded: Expr[] = [];
    return columns.map((column) => {
      loaded[column >> 2] ??= b.bufferLoad(MEMBERS, row.add(column >> 2));
      return loaded[column >> 2].at(column & 3);
    });
  };
}
