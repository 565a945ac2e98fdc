import { definitionOf } from "../builtins/definitions.ts";
import { fail } from "../diagnostics/diagnostic.ts";
import { loopLimitReached } from "../diagnostics/messages/interpreter.ts";
import type { Block, Call, IrFunction, Loop, Operation, Place, Sample, Statement } from "../ir/nodes.ts";
import { sizeOf } from "../ir/types.ts";
import { blocksOf, isJump } from "../ir/walk.ts";
import { type Exits, follow, type Link, type Linker, linkBranch, linkLoop, linkOf, passOn } from "./flow.ts";
import { construct, operation } from "./instructions.ts";
import { loadElement, type Part, read, storeElement, write } from "./memory.ts";
import type { InterpreterOptions, Observer, WordsOf } from "./options.ts";
import { type Action, assign, type Cell, Cells, copy, isActive, jump, type Mask } from "./quad.ts";

const DEFAULT_LOOP_LIMIT = 2 ** 22;

/** A function made ready to run, once its parameters' cells are filled. */
interface Routine {
  readonly parameters: IrFunction["parameters"];
  readonly entry: Link;
  /** Each call points it at what follows that call. */
  readonly exit: Link;
  readonly result: Cell;
}

/** Where a statement stands. */
interface Scope {
  readonly result: Cell;
  readonly observer?: Observer;
  /** Those of the innermost loop. */
  readonly exits: Exits;
}

/** A statement that neither calls nor holds others. */
type Simple = Exclude<Statement, { kind: "operation" | "sample" | "call" | "distinct" | "if" | "loop" }>;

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
  *run(fn: IrFunction, covered: Mask): Generator<void, Cell> {
    this.turnCounts.clear();
    this.turns = 0;
    this.discarded = 0;
    this.covered = covered;
    this.observedLane = 31 - Math.clz32(covered & -covered);
    const { entry, result } = this.routineOf(fn, this.options.observer);
    yield* follow(entry, (1 << this.cells.laneCount) - 1);
    return result;
  }

  private readonly wordsOf: WordsOf = (value) => [...this.cells.of(value)[this.observedLane]];

  private routineOf(fn: IrFunction, observer?: Observer): Routine {
    let routine = this.routines.get(fn);
    if (!routine) {
      const result = this.cells.create(Array(sizeOf(fn.result)).fill(0));
      const exit = linkOf(passOn);
      const body = this.block(fn.body, { result, observer, exits: { break: 0, continue: 0 } }, exit);
      routine = { parameters: fn.parameters, entry: linkOf(assign(undefined, result), body), exit, result };
      this.routines.set(fn, routine);
    }
    return routine;
  }

  private block(block: Block, scope: Scope, end: Link): Link {
    return block.reduceRight((next, statement) => this.observed(statement, scope, next, end), end);
  }

  private observed(statement: Statement, scope: Scope, next: Link, skip: Link): Link {
    const { observer } = scope;
    const before = (after: Link): Link => this.statement(statement, scope, after, skip);
    if (!observer) return before(next);
    const show = (after: Link): Link => this.notify(() => observer.statement?.(statement, this.wordsOf), after);
    if (isJump(statement) || blocksOf(statement).length > 0) return show(before(next));
    if (statement.kind !== "call") return before(show(next));
    const leave = this.notify(() => observer.leave?.(statement, this.wordsOf), show(next));
    return this.notify(() => observer.enter?.(statement, this.wordsOf), before(leave));
  }

  private notify(tell: () => void, next: Link): Link {
    return linkOf((mask) => {
      if (isActive(mask, this.observedLane)) tell();
      return mask;
    }, next);
  }

  private statement(statement: Statement, scope: Scope, next: Link, skip: Link): Link {
    const { cells } = this;
    const blocksIn = (inner: Scope): Linker[] =>
      blocksOf(statement).map((block) => (end) => this.block(block, inner, end));
    switch (statement.kind) {
      case "operation": {
        const action = operation(cells, statement, this.options.arithmetic ?? "portable");
        return action
          ? linkOf(action, next)
          : this.call(statement, this.routineOf(definitionOf(statement)), next, skip);
      }
      case "sample":
        return this.call(statement, this.routineOf(definitionOf(statement)), next, skip);
      case "call":
        return this.call(statement, this.routineOf(statement.callee, scope.observer), next, skip);
      case "distinct": {
        const body = this.block(statement.body, scope, linkOf(passOn, next, skip));
        return linkOf(assign(cells.of(statement.operand), cells.of(statement)), body);
      }
      case "if":
        return linkBranch(cells.of(statement.condition), blocksIn(scope), next, skip);
      case "loop": {
        const exits = { break: 0, continue: 0 };
        const onTurn = (turning: Mask, turn: number): void => {
          this.countTurn(statement);
          if (isActive(turning, this.observedLane)) scope.observer?.turn?.(statement, turn);
        };
        const blocks = blocksIn({ ...scope, exits });
        return linkLoop({ condition: cells.of(statement.condition), blocks, exits, onTurn }, next, skip);
      }
      default:
        return linkOf(this.action(statement, scope), next, skip);
    }
  }

  private action(statement: Simple, scope: Scope): Action {
    const { cells } = this;
    switch (statement.kind) {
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

  private call(instruction: Call | Operation | Sample, routine: Routine, next: Link, skip: Link): Link {
    const { cells } = this;
    const { parameters, entry, exit, result } = routine;
    const copiesIn: Action[] = [];
    const copiesOut: Action[] = [];
    parameters.forEach((parameter, i) => {
      const [operand, cell] = [instruction.operands[i], cells.of(parameter)];
      if (operand.kind !== "place") {
        copiesIn.push(assign(cells.of(operand), cell));
        return;
      }
      const part = this.partOf(operand);
      copiesIn.push(parameter.direction === "out" ? assign(undefined, cell) : read(cells, part, cell));
      copiesOut.push(write(cells, part, cell));
    });
    const linked = (actions: readonly Action[], last: Link): Link =>
      actions.reduceRight((after, run) => linkOf(run, after), last);
    let calling: Mask = 0;
    const finish = linked([...copiesOut, assign(result, cells.of(instruction))], next);
    const back = linkOf(() => calling & ~this.discarded, finish, skip);
    const begin: Action = (mask) => {
      exit.next = exit.skip = back;
      calling = mask;
      return mask;
    };
    return linked([...copiesIn, begin], entry);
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
