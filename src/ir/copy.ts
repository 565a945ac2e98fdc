import type { Builder } from "./builder.ts";
import type { Block, Call, IrFunction, Place, Statement, Step, Value, Variable } from "./nodes.ts";

type Node = Statement | Value | Variable | IrFunction;

/** What stands for each node that was copied or replaced. Copiers that share one see each other's functions. */
export type Copies = Map<Node, Node>;

interface Edits {
  /** May write more statements before the one at `index`. It is also called for the end of the block. */
  insert?(block: Block, index: number): void;
  omits?(statement: Statement): boolean;
  /** Gives the call to copy in place of this one. */
  redirect?(call: Call): Call;
}

/** Copies statements into a builder, so that each copy refers to the copies of what its original referred to. */
export class Copier {
  private readonly builder: Builder;
  private readonly edits: Edits;
  private readonly copies: Copies;

  constructor(builder: Builder, edits: Edits = {}, copies: Copies = new Map()) {
    this.builder = builder;
    this.edits = edits;
    this.copies = copies;
  }

  replace<T extends Node>(original: T, copy: T): void {
    this.copies.set(original, copy);
  }

  /** What stands for a node in the copy: itself, unless it was copied or replaced. */
  readonly of = <T extends Node>(original: T): T => (this.copies.get(original) ?? original) as T;

  write(block: Block): void {
    block.forEach((statement, index) => {
      this.edits.insert?.(block, index);
      if (this.edits.omits?.(statement)) return;
      const copy = this.copy(statement);
      this.replace(statement, copy);
      this.builder.append(copy);
    });
    this.edits.insert?.(block, block.length);
  }

  /** Later copies of calls to `fn` call this copy of it. */
  copyFunction(fn: IrFunction): void {
    this.replace(fn, { ...fn, body: this.block(fn.body) });
  }

  private block(block: Block, into?: Statement[]): Block {
    return this.builder.block(() => this.write(block), into);
  }

  private readonly step = (step: Step): Step =>
    step.kind === "index" ? { ...step, index: this.of(step.index) } : step;

  private place(place: Place): Place {
    return { ...place, variable: this.of(place.variable), path: place.path.map(this.step) };
  }

  private copy(node: Statement): Statement {
    const { of } = this;
    switch (node.kind) {
      case "operation":
      case "construct":
      case "sample":
        return { ...node, operands: node.operands.map(of) };
      case "extract":
        return { ...node, base: of(node.base), step: this.step(node.step) };
      case "load":
        return { ...node, place: this.place(node.place) };
      case "call": {
        const call = this.edits.redirect?.(node) ?? node;
        const operands = call.operands.map((operand) => (operand.kind === "place" ? this.place(operand) : of(operand)));
        return { ...call, callee: of(call.callee), operands };
      }
      case "bufferLoad":
        return { ...node, index: of(node.index) };
      case "distinct": {
        const body: Statement[] = [];
        const copy = { ...node, operand: of(node.operand), body };
        this.replace(node, copy);
        this.block(node.body, body);
        return copy;
      }
      case "declare":
        this.replace(node.variable, { ...node.variable });
        return { ...node, variable: of(node.variable), initial: node.initial && of(node.initial) };
      case "store":
        return { ...node, place: this.place(node.place), value: of(node.value) };
      case "bufferStore":
        return { ...node, index: of(node.index), value: of(node.value) };
      case "if":
        return {
          ...node,
          condition: of(node.condition),
          accept: this.block(node.accept),
          reject: this.block(node.reject),
        };
      case "loop": {
        const test = this.block(node.test);
        return {
          ...node,
          test,
          condition: of(node.condition),
          body: this.block(node.body),
          step: this.block(node.step),
        };
      }
      case "return":
        return { ...node, value: node.value && of(node.value) };
      default:
        return { ...node };
    }
  }
}
