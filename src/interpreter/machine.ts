import { primitiveFormOf } from "../builtins/arithmetic.ts";
import { definitionOf } from "../builtins/definitions.ts";
import { fail } from "../diagnostics/diagnostic.ts";
import { loopLimitReached } from "../diagnostics/messages/interpreter.ts";
import type { Block, Call, IrFunction, Loop, Operation, Place, Sample, Statement } from "../ir/nodes.ts";
import { sizeOf } from "../ir/types.ts";
import { blocksOf, isJump } from "../ir/walk.ts";
import { axisOf, construct, derivative, primitive } from "./instructions.ts";
import { loadElement, type Part, read, storeElement, write } from "./memory.ts";
import type { InterpreterOptions, Observer, WordsOf } from "./options.ts";
import {
  type Action,
  assign,
  type Cell,
  Cells,
  clear,
  copy,
  inTurn,
  isActive,
  jump,
  lanesWhere,
  type Mask,
} from "./quad.ts";

const DEFAULT_LOOP_LIMIT = 2 ** 22;

/** A function made ready to run, once its parameters' cells are filled. */
interface Routine {
  /** Gives the lanes that were not discarded. */
  readonly run: Action;
  readonly result: Cell;
}

/** Where a statement stands. */
interface Scope {
  readonly result: Cell;
  readonly observer?: Observer;
  /** The lanes that have left the innermost loop's body early, in this turn. */
  readonly exits: Record<"break" | "continue", Mask>;
}

/** Turns each statement into a closure over its cells, once, so that running it looks nothing up. */
export class Machine {
  readonly cells: Cells;
  private readonly options: InterpreterOptions;
  private readonly routines = new Map<IrFunction, Routine>();
  private readonly turnCounts = new Map<Loop, number>();
  private turns = 0;
  private discarded: Mask = 0;
  /** The lanes that may store to buffers. The others only serve their neighbours' derivatives. */
  private covered: Mask = 0;
  private observedLane = 0;

  constructor(laneCount: number, options: InterpreterOptions) {
    this.cells = new Cells(laneCount);
    this.options = options;
  }

  /** Runs a function whose parameters and globals are set. Where a lane is discarded, its result is zero. */
  run(fn: IrFunction, covered: Mask): Cell {
    this.turnCounts.clear();
    this.turns = 0;
    this.discarded = 0;
    this.covered = covered;
    this.observedLane = 31 - Math.clz32(covered & -covered);
    const { run, result } = this.routineOf(fn, this.options.observer);
    run((1 << this.cells.laneCount) - 1);
    return result;
  }

  private readonly wordsOf: WordsOf = (value) => [...this.cells.of(value)[this.observedLane]];

  private routineOf(fn: IrFunction, observer?: Observer): Routine {
    let routine = this.routines.get(fn);
    if (!routine) {
      const result = this.cells.create(Array(sizeOf(fn.result)).fill(0));
      const body = this.block(fn.body, { result, observer, exits: { break: 0, continue: 0 } });
      const run: Action = (mask) => {
        clear(result);
        body(mask);
        return mask & ~this.discarded;
      };
      routine = { run, result };
      this.routines.set(fn, routine);
    }
    return routine;
  }

  private block(block: Block, scope: Scope): Action {
    return inTurn(block.flatMap((statement) => this.observed(statement, this.statement(statement, scope), scope)));
  }

  private observed(statement: Statement, action: Action, { observer }: Scope): Action[] {
    if (!observer) return [action];
    const show = this.notify(() => observer.statement?.(statement, this.wordsOf));
    if (isJump(statement) || blocksOf(statement).length > 0) return [show, action];
    if (statement.kind !== "call") return [action, show];
    const enter = this.notify(() => observer.enter?.(statement, this.wordsOf));
    return [enter, action, this.notify(() => observer.leave?.(statement, this.wordsOf)), show];
  }

  private notify(tell: () => void): Action {
    return (mask) => {
      if (isActive(mask, this.observedLane)) tell();
      return mask;
    };
  }

  private statement(statement: Statement, scope: Scope): Action {
    const { cells } = this;
    switch (statement.kind) {
      case "operation":
        return this.operation(statement);
      case "sample":
        return this.call(definitionOf(statement), statement);
      case "call":
        return this.call(statement.callee, statement, scope.observer);
      case "construct":
        return construct(cells, statement, cells.of(statement));
      case "extract": {
        const { base, step } = statement;
        return read(cells, { cell: cells.of(base), type: base.type, path: [step] }, cells.of(statement));
      }
      case "load":
        return read(cells, this.partOf(statement.place), cells.of(statement));
      case "store":
        return write(cells, this.partOf(statement.place), cells.of(statement.value));
      case "declare":
        return assign(statement.initial && cells.of(statement.initial), cells.of(statement.variable));
      case "bufferLoad":
        return loadElement(cells, statement, this.options.buffers);
      case "bufferStore": {
        const store = storeElement(cells, statement, this.options.buffers);
        return (mask) => {
          store(mask & this.covered);
          return mask;
        };
      }
      case "distinct":
        return inTurn([assign(cells.of(statement.operand), cells.of(statement)), this.block(statement.body, scope)]);
      case "if": {
        const condition = cells.of(statement.condition);
        const [accept, reject] = blocksOf(statement).map((block) => this.block(block, scope));
        return (mask) => {
          const holds = lanesWhere(condition);
          return accept(mask & holds) | reject(mask & ~holds);
        };
      }
      case "loop":
        return this.loop(statement, { ...scope, exits: { break: 0, continue: 0 } });
      case "return": {
        const value = statement.value && cells.of(statement.value);
        return jump((mask) => value && copy(value, scope.result, mask));
      }
      case "discard":
        return jump((mask) => {
          this.discarded |= mask;
        });
      default: {
        const { kind } = statement;
        return jump((mask) => {
          scope.exits[kind] |= mask;
        });
      }
    }
  }

  private operation(operation: Operation): Action {
    const { cells } = this;
    const axis = axisOf(operation);
    if (axis) return derivative(cells.of(operation.operands[0]), axis, cells.of(operation));
    const form = primitiveFormOf(operation, this.options.arithmetic ?? "portable");
    return form ? primitive(cells, form, cells.of(operation)) : this.call(definitionOf(operation), operation);
  }

  private call(callee: IrFunction, instruction: Call | Operation | Sample, observer?: Observer): Action {
    const { cells } = this;
    const copiesIn: Action[] = [];
    const copiesOut: Action[] = [];
    callee.parameters.forEach((parameter, i) => {
      const [operand, cell] = [instruction.operands[i], cells.of(parameter)];
      if (operand.kind !== "place") {
        copiesIn.push(assign(cells.of(operand), cell));
        return;
      }
      const part = this.partOf(operand);
      copiesIn.push(parameter.direction === "out" ? assign(undefined, cell) : read(cells, part, cell));
      copiesOut.push(write(cells, part, cell));
    });
    const { run, result } = this.routineOf(callee, observer);
    return inTurn([...copiesIn, run, ...copiesOut, assign(result, cells.of(instruction))]);
  }

  private loop(loop: Loop, scope: Scope): Action {
    const { exits, observer } = scope;
    const condition = this.cells.of(loop.condition);
    const [test, body, step] = blocksOf(loop).map((block) => this.block(block, scope));
    return (entering) => {
      let finished: Mask = 0;
      for (let mask = test(entering), turn = 0; mask !== 0; turn++) {
        const turning = mask & lanesWhere(condition);
        finished |= mask & ~turning;
        if (turning === 0) break;
        this.countTurn(loop);
        if (isActive(turning, this.observedLane)) observer?.turn?.(loop, turn);
        exits.break = exits.continue = 0;
        mask = test(step(body(turning) | exits.continue));
        finished |= exits.break;
      }
      return finished;
    };
  }

  /** At the limit, the loop to blame is the one that has turned most often. */
  private countTurn(loop: Loop): void {
    const { loopLimit = DEFAULT_LOOP_LIMIT } = this.options;
    this.turnCounts.set(loop, (this.turnCounts.get(loop) ?? 0) + 1);
    if (++this.turns <= loopLimit) return;
    const [busiest] = [...this.turnCounts].reduce((most, entry) => (entry[1] > most[1] ? entry : most));
    fail(loopLimitReached(loopLimit), busiest.span);
  }

  private partOf({ variable, path }: Place): Part {
    return { cell: this.cells.of(variable), type: variable.type, path };
  }
}
