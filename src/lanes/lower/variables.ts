import type { Variable } from "../../ir/nodes.ts";
import { sizeOf } from "../../ir/types.ts";
import type { Cell } from "../cells.ts";
import type { Emitter } from "../emitter.ts";
import { isFloating, PACKET, type PrivateArray, type Value } from "../nodes.ts";
import { type Access, candidateCountOf, candidatesOf, displacementOf } from "./access.ts";
import type { Context } from "./context.ts";

/** Up to this many candidates, a chain of selects beats a trip through memory. */
const MOST_SELECTED = 4;
/** A longer array is cleared by a loop. */
const MOST_CLEARED_INLINE = 16;

/**
 * The variables of one lane function. Each is a cell per scalar, unless it is indexed at run time and too long to
 * select from: then it is a table if no lane or packet changes it, and otherwise a private array.
 */
export class Variables {
  private readonly context: Context;
  private readonly emitter: Emitter;
  private readonly cellsByVariable = new Map<Variable, Cell[]>();

  constructor(context: Context, emitter: Emitter) {
    this.context = context;
    this.emitter = emitter;
  }

  /** Empty for a variable that lives in memory. */
  cellsOf(variable: Variable): readonly Cell[] {
    return this.cellsByVariable.get(variable) ?? [];
  }

  /** Starts a variable afresh, at zero unless `initial` is given. */
  declare(variable: Variable, initial?: readonly Value[]): void {
    const { values } = this.emitter;
    const array = this.context.arrays.get(variable);
    if (array && !initial && array.length > MOST_CLEARED_INLINE) {
      this.adopt(variable, []);
      this.clear(array);
      return;
    }
    const scalars = initial ?? new Array<Value>(sizeOf(variable.type)).fill(values.constant(0));
    if (array) for (const [offset, scalar] of scalars.entries()) this.store(array, values.constant(0), offset, scalar);
    this.adopt(variable, array ? [] : scalars);
  }

  /** Takes over a variable whose cells, if it has any, hold `scalars`. */
  adopt(variable: Variable, scalars: readonly Value[]): void {
    this.cellsByVariable.set(
      variable,
      scalars.map((scalar) => this.emitter.cells.create(scalar)),
    );
  }

  read(variable: Variable, access: Access): Value[] {
    const { values } = this.emitter;
    if (variable.space === "uniform") return this.readScratch(this.context.scratch.uniform(variable), access);
    const cells = this.cellsOf(variable);
    if (cells.length > 0) {
      if (access.choices.length === 0) return access.offsets.map((offset) => cells[offset].value);
      const scalars = cells.map((cell) => cell.value);
      if (candidateCountOf(access) <= MOST_SELECTED || scalars.every(isFloating)) return this.pick(scalars, access);
    }
    const [array, displacement] = [this.arrayOf(variable), displacementOf(values, access)];
    return access.offsets.map((offset) => this.emitter.ordered("load", [displacement], offset, array));
  }

  write(variable: Variable, access: Access, scalars: readonly Value[]): void {
    const { values, cells } = this.emitter;
    const held = this.cellsOf(variable);
    if (held.length === 0 || candidateCountOf(access) > MOST_SELECTED) {
      const [array, displacement] = [this.arrayOf(variable), displacementOf(values, access)];
      for (const [i, offset] of access.offsets.entries()) this.store(array, displacement, offset, scalars[i]);
    } else if (access.choices.length === 0) {
      for (let i = 0; i < scalars.length; i++) cells.set(held[access.offsets[i]], scalars[i]);
    } else {
      for (const { displacement, holds } of candidatesOf(values, access)) {
        access.offsets.forEach((offset, i) => {
          const cell = held[displacement + offset];
          cells.set(cell, values.apply("select", holds, scalars[i], cell.value));
        });
      }
    }
  }

  /** Reads part of a value. */
  pick(scalars: readonly Value[], access: Access): Value[] {
    const { values } = this.emitter;
    if (access.choices.length === 0) return access.offsets.map((offset) => scalars[offset]);
    if (candidateCountOf(access) > MOST_SELECTED && scalars.every(isFloating)) {
      return this.readScratch(this.context.scratch.table(scalars), access);
    }
    const candidates = candidatesOf(values, access);
    return access.offsets.map((offset) =>
      candidates.reduce(
        (other, { displacement, holds }) => values.apply("select", holds, scalars[displacement + offset], other),
        values.unset,
      ),
    );
  }

  private readScratch(start: number, access: Access): Value[] {
    const { values } = this.emitter;
    const displacement = displacementOf(values, access);
    return access.offsets.map((offset) => values.pure("load", [displacement], start + offset, "scratch"));
  }

  /** Asking moves a variable to memory. If it had cells, this lowering is void and `lowerEntry` starts again. */
  private arrayOf(variable: Variable): PrivateArray {
    const array = this.context.arrays.get(variable) ?? { length: sizeOf(variable.type), uniformity: PACKET };
    this.context.arrays.set(variable, array);
    return array;
  }

  private store(array: PrivateArray, displacement: Value, offset: number, scalar: Value): void {
    this.emitter.ordered("store", [displacement, this.emitter.values.constant(-1), scalar], offset, array);
  }

  private clear(array: PrivateArray): void {
    const { emitter } = this;
    const { values, cells } = emitter;
    const index = cells.create(values.constant(0));
    emitter.scope((done) =>
      emitter.loop([index], {}, () => {
        this.store(array, index.value, 0, values.constant(0));
        cells.set(index, values.apply("iadd", index.value, values.constant(1)));
        emitter.branch(values.apply("ieq", index.value, values.constant(array.length)), () => emitter.jump(done));
      }),
    );
  }
}
