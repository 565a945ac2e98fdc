import type { Value } from "./nodes.ts";

/** A variable while a program is being built: it holds whichever SSA value is current. */
export interface Cell {
  readonly serial: number;
  value: Value;
  /** Where it was last entered in the journal. That entry may since have been rolled back. */
  entry: number;
}

/** A moment to compare with, or go back to. Cells made after it are no concern of it. */
export interface Checkpoint {
  readonly length: number;
  readonly firstSerial: number;
  readonly outer: Checkpoint | undefined;
}

export type Changes = ReadonlyMap<Cell, Value>;

/** Cells, and a journal of writes to them, so that a join costs only as much as its paths changed. */
export class Cells {
  private serial = 0;
  private readonly written: Cell[] = [];
  private readonly overwritten: Value[] = [];
  private latest: Checkpoint | undefined;

  create(value: Value): Cell {
    return { serial: this.serial++, value, entry: -1 };
  }

  set(cell: Cell, value: Value): void {
    if (cell.value === value) return;
    if (this.needsEntry(cell)) {
      cell.entry = this.written.length;
      this.written.push(cell);
      this.overwritten.push(cell.value);
    }
    cell.value = value;
  }

  checkpoint(): Checkpoint {
    this.latest = { length: this.written.length, firstSerial: this.serial, outer: this.latest };
    return this.latest;
  }

  changesSince({ length, firstSerial }: Checkpoint): Changes {
    const changes = new Map<Cell, Value>();
    for (let i = length; i < this.written.length; i++) {
      const cell = this.written[i];
      if (cell.serial < firstSerial) changes.set(cell, cell.value);
    }
    return changes;
  }

  /** Undoes every write since the checkpoint, and forgets it. */
  rollBack({ length, outer }: Checkpoint): void {
    for (let i = this.written.length - 1; i >= length; i--) this.written[i].value = this.overwritten[i];
    this.written.length = this.overwritten.length = length;
    this.latest = outer;
  }

  /** Only a cell's first write after a checkpoint is needed to go back to it. */
  private needsEntry(cell: Cell): boolean {
    const { latest } = this;
    if (!latest || cell.serial >= latest.firstSerial) return false;
    return cell.entry < latest.length || this.written[cell.entry] !== cell;
  }
}
