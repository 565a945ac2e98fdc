import type { Expr } from "../ir/expr.ts";
import { matrixOf, sizeOf } from "../ir/types.ts";
import { type Formula, reciprocal, sumOfProducts } from "./formula.ts";

/** A matrix's entries, column by column. */
type Entries = readonly (readonly Expr[])[];

const entriesOf = (matrix: Expr): Entries => matrix.parts().map((column) => column.parts());

const matrixOfColumns = (columns: readonly Expr[]): Expr =>
  columns[0].builder.construct(matrixOf(columns.length, sizeOf(columns[0].type)), columns);

const matrixOfEntries = (entries: Entries): Expr =>
  matrixOfColumns(entries.map((column) => column[0].builder.vector(...column)));

function matmul(a: Expr, b: Expr): Expr {
  if (a.type.kind === "vector") return a.builder.vector(...b.parts().map((column) => a.dot(column)));
  if (b.type.kind === "vector") return sumOfProducts(a.parts(), b.parts());
  return matrixOfColumns(b.parts().map((column) => matmul(a, column)));
}

function transpose(matrix: Expr): Expr {
  const entries = entriesOf(matrix);
  return matrixOfEntries(entries[0].map((_, row) => entries.map((column) => column[row])));
}

const without = (entries: Entries, column: number, row: number): Entries =>
  entries.toSpliced(column, 1).map((rest) => rest.toSpliced(row, 1));

/** Expands along the first column. The compiler shares the minors that recur. */
function determinantOf(entries: Entries): Expr {
  if (entries.length === 1) return entries[0][0];
  const terms = entries[0].map((entry, row) => entry.mul(determinantOf(without(entries, 0, row))));
  return terms.reduce((sum, term, row) => (row % 2 === 0 ? sum.add(term) : sum.sub(term)));
}

function inverse(matrix: Expr): Expr {
  const entries = entriesOf(matrix);
  const scale = reciprocal(determinantOf(entries));
  const signedScales = [scale, scale.neg()];
  const entryAt = (column: number, row: number): Expr =>
    determinantOf(without(entries, row, column)).mul(signedScales[(column + row) % 2]);
  return matrixOfEntries(entries.map((_, column) => entries.map((_, row) => entryAt(column, row))));
}

export const MATRICES = {
  matmul,
  outerProduct: (column, row) => matrixOfColumns(row.parts().map((factor) => column.mul(factor))),
  transpose,
  determinant: (matrix) => determinantOf(entriesOf(matrix)),
  inverse,
} satisfies Record<string, Formula>;
