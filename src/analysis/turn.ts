import { accessesOf } from "../ir/effects.ts";
import type { Block, Loop, Statement, Variable } from "../ir/nodes.ts";
import { blocksOf, operandsOf } from "../ir/walk.ts";
import { type Holder, isVariable } from "./holders.ts";
import { addTo } from "./lists.ts";

/** What data flows through. */
type Node = Holder | Statement;

function closureOf(start: readonly Node[], next: (node: Node) => readonly Node[]): Set<Node> {
  const reached = new Set(start);
  for (const node of reached) for (const each of next(node)) reached.add(each);
  return reached;
}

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
  private readonly homes = new Map<Node, Home>();
  private readonly writers = new Map<Variable, Statement[]>();
  private readonly users = new Map<Node, Node[]>();
  private readonly fed = new Map<Statement, Set<Node>>();
  private varying: Set<Node> | undefined;

  constructor(loop: Loop) {
    this.loop = loop;
    const visit = (block: Block, parent?: Statement): void =>
      block.forEach((statement, index) => {
        this.homes.set(statement, { block, index, order: this.statements.length, parent });
        this.statements.push(statement);
        for (const variable of accessesOf(statement).writes) addTo(this.writers, variable, statement);
        for (const inner of blocksOf(statement)) visit(inner, statement);
      });
    for (const block of blocksOf(loop)) visit(block);
    for (const node of [...this.statements, ...this.writers.keys()]) {
      for (const input of this.inputsOf(node)) addTo(this.users, input, node);
    }
  }

  homeOf(node: Node): Home | undefined {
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
  carries(variable: Variable): boolean {
    const writers = this.writersOf(variable);
    return writers.length > 0 && writers.every(({ kind }) => kind !== "declare");
  }

  /** All that data may flow from into a holder within the loop, in any number of turns. */
  sourcesOf(holder: Holder): Set<Node> {
    return closureOf([holder], (node) => this.inputsOf(node));
  }

  /** Whether data may flow from a statement into a holder. */
  feeds(source: Statement, holder: Holder): boolean {
    const fed = this.fed.get(source) ?? this.fedBy([source]);
    this.fed.set(source, fed);
    return fed.has(holder);
  }

  /** Whether a holder may differ from one turn to the next. */
  varies(holder: Holder): boolean {
    this.varying ??= this.fedBy([...this.writers.keys()].filter((variable) => this.carries(variable)));
    return this.varying.has(holder);
  }

  private inputsOf(node: Node): readonly Node[] {
    if (isVariable(node)) return this.writersOf(node);
    return node.kind !== "constant" && this.homes.has(node) ? [...operandsOf(node), ...accessesOf(node).reads] : [];
  }

  private fedBy(sources: readonly Node[]): Set<Node> {
    return closureOf(sources, (node) => this.users.get(node) ?? []);
  }
}
