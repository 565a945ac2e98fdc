/** The tables of a program's groups, in one buffer. */
import type { DataBuffer } from "../../ir/nodes.ts";
import { VEC4 } from "../../ir/types.ts";
import type { Group } from "../forms/group.ts";
import type { Scalar } from "../formula/formula.ts";
import { finite } from "./linker.ts";
import { describe, type Table, tableOf } from "./table.ts";
import type { Folding } from "./writer.ts";

/** The rows of every group, one after another. */
export const MEMBERS: DataBuffer = { name: "sceneMembers", element: VEC4 };

export interface StoredTable extends Table {
  /** In elements of `MEMBERS`. */
  readonly start: number;
  readonly end: number;
}

export function storedTableOf(group: Group, start: number): StoredTable {
  const layout = tableOf(group, describe, true);
  const end = start + layout.stride * layout.rows.length;
  return { ...layout, start, end, load: (index) => index.builder.bufferLoad(MEMBERS, index.add(start)) };
}

/** Whether a group's field reads any of these words. Members with groups of their own read other tables too. */
export const dependsOn = ({ start, end, group }: StoredTable, words: readonly number[]): boolean =>
  words.some((word) => word >= 4 * start && word < 4 * end) ||
  (words.length > 0 && group.members.some(({ form }) => form.hasGroups));

export function foldEveryRow(folding: Folding, table: Table): void {
  folding.p.builder.range(0, table.rows.length, (member) => folding.writer.foldRow(folding, table, member), "member");
}

/** The words of `MEMBERS` that stay still, and the formulas and places of those that move. */
export function wordsOf(tables: readonly StoredTable[]): {
  members: Float32Array;
  values: Scalar[];
  movingWords: number[];
} {
  const members = new Float32Array(4 * (tables.at(-1)?.end ?? 1));
  const values: Scalar[] = [];
  const movingWords: number[] = [];
  for (const { rows, start, stride } of tables) {
    rows.forEach((row, i) => {
      row.forEach((value, column) => {
        const word = 4 * (start + i * stride) + column;
        if (typeof value === "number") members[word] = finite(value);
        else movingWords[values.push(value) - 1] = word;
      });
    });
  }
  return { members, values, movingWords };
}
