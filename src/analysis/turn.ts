import { accessesOf } from "../ir/effects.ts";
import type { Block, Loop, Statement, Variable } from "../ir/nodes.ts";
import { blocksOf, operandsOf } from "../ir/walk.ts";
import { type Holder, isVariable } from "./holders.ts";

/** Where a statement stands in a loop. */
interface Home {
  readonly block: Block;
  readonly index: number;
  /** Its place among all the statements of the turn. */
  readonly order: number;
  /** The `if`, inner loop or `distinct` around it. */
  readonly parent?: Statement;
}

/** One turn of a loop: its statements in order, and how data flows among them and on to the next turn. */
export class Turn {
  readonly loop: Loop;
  readonly statements: Statement[] = [];
  private readonly homes = new Map<Holder | Statement, Home>();
  private readonly writers = new Map<Variable, Statement[]>();

  constructor(loop: Loop) {
    this.loop = loop;
    const visit = (block: Block, parent?: Statement): void =>
      block.forEach((statement, index) => {
        this.homes.set(statement, { block, index, order: this.statements.length, parent });
        this.statements.push(statement);
        for (const variable of accessesOf(statement).writes) {
          const writers = this.writers.get(variable) ?? [];
          writers.push(statement);
          this.writers.set(variable, writers);
        }
        for (const inner of blocksOf(statement)) visit(inner, statement);
      });
    for (const block of blocksOf(loop)) visit(block);
  }

  homeOf(node: Holder | Statement): Home | undefined {
    return this.homes.get(node);
  }

  /** A statement and those around it in this loop, from the inside out. */
  nestingOf(statement: Statement): Statement[] {
    const parent = this.homeOf(statement)?.parent;
    return parent ? [statement, ...this.nestingOf(parent)] : [statement];
  }

  /** The outermost inner loop that a statement stands in. */
  innerLoopOf(statement: Statement): Statement | undefined {
    return this.nestingOf(statement).findLast(({ kind }) => kind === "loop");
  }

  writersOf(variable: Variable): readonly Statement[] {
    return this.writers.get(variable) ?? [];
  }

  /** The statements that write a variable, going back in time from `reader` and on into the turn before. */
  writersBefore(variable: Variable, reader: Statement): Statement[] {
    const orderOf = (statement: Statement): number => (this.homeOf(statement) as Home).order;
    const now = orderOf(reader);
    const writers = this.writersOf(variable).toReversed();
    const isEarlier = (writer: Statement): boolean => orderOf(writer) < now;
    return [...writers.filter(isEarlier), ...writers.filter((writer) => !isEarlier(writer))];
  }

  /** Whether one turn hands the variable on to the next. */
  carries(holder: Holder | Statement): boolean {
    const writers = isVariable(holder) ? this.writersOf(holder) : [];
    return writers.length > 0 && writers.every(({ kind }) => kind !== "declare");
  }

  /** All that data may flow from into a holder within the loop, in any number of turns. */
  sourcesOf(holder: Holder | Statement): Set<Holder | Statement> {
    const sources = new Set([holder]);
    for (const source of sources) {
      if (isVariable(source)) for (const writer of this.writersOf(source)) sources.add(writer);
      else if (source.kind !== "constant" && this.homes.has(source)) {
        for (const used of [...operandsOf(source), ...accessesOf(source).reads]) sources.add(used);
      }
    }
    return sources;
  }

  /** Whether a holder may differ from one turn to the next. */
  varies(holder: Holder): boolean {
    return [...this.sourcesOf(holder)].some((source) => this.carries(source));
  }
}
