import { primitiveFormOf } from "../../builtins/arithmetic.ts";
import { definitionOf } from "../../builtins/definitions.ts";
import type * as ir from "../../ir/nodes.ts";
import { sizeOf } from "../../ir/types.ts";
import { strideOf } from "../../ir/typing.ts";
import type { Cell } from "../cells.ts";
import type { Emitter, Label } from "../emitter.ts";
import type { Value } from "../nodes.ts";
import { type Access, accessOf, clampIndex } from "./access.ts";
import type { Context, EntryState } from "./context.ts";
import { lowerDistinct, lowerLoop } from "./loops.ts";
import { readsNeighbours } from "./summaries.ts";
import type { Variables } from "./variables.ts";

export type Scalars = readonly Value[];

/** The lane function being written, into which any number of IR functions are inlined. */
export interface Host {
  readonly context: Context;
  readonly emitter: Emitter;
  readonly variables: Variables;
  entry: EntryState | undefined;
  /** How many loops enclose the code being written. */
  loopDepth: number;
  /** Gives the result, then the final value of each `out` and `inout` parameter. */
  invoke(callee: ir.IrFunction, args: readonly (Scalars | undefined)[]): Scalars[];
}

/** The jump that running off the end of a block amounts to. */
type Tail = "return" | "continue" | undefined;

/** Past this many, early exits stay jumps, so that a long list of them does not nest deeply. */
const MOST_NESTED_TAILS = 24;

const endsIn = (block: ir.Block, tail: Tail): boolean => tail !== undefined && block.at(-1)?.kind === tail;

/** Lowers the body of one IR function, for one call of it, to scalars. */
export class Activation {
  readonly host: Host;
  readonly result: readonly Cell[];
  /** Where each jump goes from the code being written. */
  labels: Readonly<Partial<Record<"return" | "break" | "continue", Label>>> = {};
  private readonly scalars = new Map<ir.Value, Scalars>();
  private nestedTails = 0;

  constructor(host: Host, result: readonly Cell[]) {
    this.host = host;
    this.result = result;
  }

  scalarsOf(value: ir.Value): Scalars {
    if (value.kind !== "constant") return this.scalars.get(value) as Scalars;
    const { context, emitter } = this.host;
    const scalars = context.constants.get(value) ?? value.words.map((word) => emitter.values.constant(word));
    context.constants.set(value, scalars);
    return scalars;
  }

  define(value: ir.Value, scalars: Scalars): void {
    this.scalars.set(value, scalars);
  }

  lowerBlock(block: ir.Block, tail?: Tail, start = 0): void {
    const { emitter } = this.host;
    for (let i = start; i < block.length && emitter.isReachable; i++) {
      const statement = block[i];
      const isLast = i === block.length - 1;
      if (statement.kind !== "if") this.lowerStatement(statement, tail);
      else if (isLast || !this.isEarlyExit(statement, tail)) this.lowerIf(statement, isLast ? tail : undefined);
      else {
        this.lowerEarlyExit(statement, tail, block, i + 1);
        return;
      }
    }
  }

  private isEarlyExit({ accept, reject }: ir.If, tail: Tail): boolean {
    return this.nestedTails < MOST_NESTED_TAILS && (endsIn(accept, tail) || endsIn(reject, tail));
  }

  private lowerIf({ condition, accept, reject }: ir.If, tail: Tail): void {
    this.host.emitter.branch(
      this.scalarsOf(condition)[0],
      () => this.lowerBlock(accept, tail),
      () => this.lowerBlock(reject, tail),
    );
  }

  /**
   * Moves the rest of the block into the arm that goes on. `if (c) return a; return b;` is then an if-else, which can
   * become a select or float out of the program altogether.
   */
  private lowerEarlyExit({ condition, accept, reject }: ir.If, tail: Tail, block: ir.Block, rest: number): void {
    const lowerArm = (arm: ir.Block) => (): void => {
      const goesOn = !endsIn(arm, tail);
      this.lowerBlock(arm, goesOn ? undefined : tail);
      if (goesOn) this.lowerBlock(block, tail, rest);
    };
    this.nestedTails++;
    this.host.emitter.branch(this.scalarsOf(condition)[0], lowerArm(accept), lowerArm(reject));
    this.nestedTails--;
  }

  private lowerStatement(statement: Exclude<ir.Statement, ir.If>, tail: Tail): void {
    const { emitter, variables, entry } = this.host;
    switch (statement.kind) {
      case "declare":
        variables.declare(statement.variable, statement.initial && this.scalarsOf(statement.initial));
        break;
      case "store":
        variables.write(statement.place.variable, this.accessOf(statement.place), this.scalarsOf(statement.value));
        break;
      case "bufferStore": {
        const args = [this.addressOf(statement), (entry as EntryState).isInside, ...this.scalarsOf(statement.value)];
        emitter.ordered("store", args, 0, "heap");
        break;
      }
      case "loop":
        lowerLoop(this, statement);
        break;
      case "distinct":
        lowerDistinct(this, statement);
        break;
      case "discard":
        emitter.jump((entry as EntryState).end);
        break;
      case "return":
      case "break":
      case "continue":
        if (statement.kind === "return" && statement.value) {
          for (const [i, scalar] of this.scalarsOf(statement.value).entries())
            emitter.cells.set(this.result[i], scalar);
        }
        if (statement.kind !== tail) emitter.jump(this.labels[statement.kind] as Label);
        break;
      default:
        this.scalars.set(statement, this.compute(statement));
    }
  }

  private compute(instruction: ir.Instruction): Scalars {
    const { emitter, variables } = this.host;
    switch (instruction.kind) {
      case "operation":
        return this.operate(instruction);
      case "sample":
        return this.expand(instruction);
      case "construct": {
        const joined = instruction.operands.flatMap((operand) => this.scalarsOf(operand));
        return joined.length === 1 ? new Array(sizeOf(instruction.type)).fill(joined[0]) : joined;
      }
      case "extract": {
        const { base, step } = instruction;
        return variables.pick(this.scalarsOf(base), this.accessAlong(base.type, [step]));
      }
      case "load":
        if (this.host.context.unusedLoads.has(instruction)) return [];
        return variables.read(instruction.place.variable, this.accessOf(instruction.place));
      case "call":
        return this.call(instruction);
      case "bufferLoad": {
        const address = this.addressOf(instruction);
        const length = sizeOf(instruction.type);
        const op = length === 4 ? "loadOfFour" : "load";
        return Array.from({ length }, (_, i) => emitter.values.pure(op, [address], i, "heap"));
      }
    }
  }

  private operate(instruction: ir.Operation): Scalars {
    const { values } = this.host.emitter;
    const { operation } = instruction;
    if (readsNeighbours(operation))
      return this.scalarsOf(instruction.operands[0]).map((x) => values.pure(operation, [x]));
    const form = primitiveFormOf(instruction, this.host.context.arithmetic);
    if (!form) return this.expand(instruction);
    const operands = form.operands.map((operand) => this.scalarsOf(operand));
    const result = new Array<Value>(sizeOf(instruction.type));
    for (let i = 0; i < result.length; i++) {
      result[i] = values.apply(form.primitive, ...operands.map((scalars) => scalars[scalars.length > 1 ? i : 0]));
    }
    return result;
  }

  private expand(instruction: ir.Operation | ir.Sample): Scalars {
    const args = instruction.operands.map((operand) => this.scalarsOf(operand));
    return this.host.invoke(definitionOf(instruction), args)[0];
  }

  private call({ callee, operands }: ir.Call): Scalars {
    const { variables, emitter } = this.host;
    const outputs: [ir.Variable, Access][] = [];
    const args = operands.map((operand, i) => {
      if (operand.kind !== "place") return this.scalarsOf(operand);
      const access = this.accessOf(operand);
      outputs.push([operand.variable, access]);
      return callee.parameters[i].direction === "inout" ? variables.read(operand.variable, access) : undefined;
    });
    const [result, ...given] = this.host.invoke(callee, args);
    if (emitter.isReachable)
      for (const [i, [variable, access]] of outputs.entries()) variables.write(variable, access, given[i]);
    return result;
  }

  private accessOf({ variable, path }: ir.Place): Access {
    return this.accessAlong(variable.type, path);
  }

  private accessAlong(type: ir.Value["type"], path: readonly ir.Step[]): Access {
    return accessOf(this.host.emitter.values, type, path, (index) => this.scalarsOf(index)[0]);
  }

  private addressOf({ buffer, index }: ir.BufferLoad | ir.BufferStore): Value {
    const { values } = this.host.emitter;
    const binding = this.host.context.scratch.buffer(buffer);
    const [start, last] = [0, 1].map((word) => values.pure("load", [values.constant(0)], binding + word, "scratch"));
    const element = clampIndex(values, this.scalarsOf(index)[0], last);
    return values.apply("iadd", start, values.apply("imul", element, values.constant(strideOf(buffer))));
  }
}
