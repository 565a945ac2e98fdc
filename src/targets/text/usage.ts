import { changesState, effectsOf } from "../../ir/effects.ts";
import type { Block, Declare, If, IrFunction, Statement, Store, Value, Variable } from "../../ir/nodes.ts";
import { blocksOf, operandsOf, placesOf } from "../../ir/walk.ts";

export interface Uses {
  count: number;
  /** The block that holds the first use. */
  block: Block;
}

/** An `if` whose arms both end by storing to a variable declared just before it: what `?:`, `&&` and `||` lower to. */
export interface Choice {
  readonly statement: If;
  readonly variable: Variable;
  readonly accept: Value;
  readonly reject: Value;
}

/** Whether every path through a block meets one of some jumps. */
export function alwaysReaches(block: Block, isWanted: (statement: Statement) => boolean): boolean {
  return block.some((statement) =>
    statement.kind === "if" || statement.kind === "distinct"
      ? blocksOf(statement).every((inner) => alwaysReaches(inner, isWanted))
      : isWanted(statement),
  );
}

function finalStore(block: Block): Store | undefined {
  const last = block.at(-1);
  return last?.kind === "store" && last.place.path.length === 0 ? last : undefined;
}

/** How one function uses its values and variables. Statements whose values nothing needs are not counted. */
export class Usage {
  /** The uses of each value, and the loads of each variable. */
  readonly uses = new Map<Value | Variable, Uses>();
  /** The stores to each variable, and the calls that it is passed out of. */
  readonly writes = new Map<Variable, number>();
  readonly declarations = new Map<Variable, { readonly statement: Declare; readonly block: Block }>();
  readonly choices = new Map<If | Variable, Choice>();

  constructor(fn: IrFunction) {
    this.count(fn.body);
  }

  isLive(statement: Statement): boolean {
    if (!("type" in statement) || statement.kind === "distinct" || this.uses.has(statement)) return true;
    return statement.kind === "call" && changesState(effectsOf([statement]));
  }

  private use(used: Value | Variable, block: Block): void {
    this.uses.set(used, { count: (this.uses.get(used)?.count ?? 0) + 1, block });
  }

  /** Goes backwards, so that a statement's own uses are known when it is met. */
  private count(block: Block): void {
    let following: Statement | undefined;
    for (const statement of block.toReversed()) {
      if (!this.isLive(statement)) continue;
      const { kind } = statement;
      for (const operand of operandsOf(statement)) this.use(operand, kind === "loop" ? statement.test : block);
      for (const inner of blocksOf(statement)) this.count(inner);
      for (const { variable } of placesOf(statement)) {
        if (kind === "load") this.use(variable, block);
        else this.writes.set(variable, (this.writes.get(variable) ?? 0) + 1);
      }
      if (kind === "declare") {
        this.declarations.set(statement.variable, { statement, block });
        if (following?.kind === "if" && !statement.initial) this.findChoice(statement.variable, following, block);
      }
      if (!("type" in statement) || kind === "distinct") following = statement;
    }
  }

  private findChoice(variable: Variable, statement: If, block: Block): void {
    const [accept, reject] = [statement.accept, statement.reject].map(finalStore);
    if (accept?.place.variable !== variable || reject?.place.variable !== variable) return;
    const loads = this.uses.get(variable);
    if (this.writes.get(variable) !== 2 || loads?.count !== 1 || loads.block !== block) return;
    const load = block.findIndex((other) => other.kind === "load" && other.place.variable === variable);
    if (load < block.indexOf(statement)) return;
    const choice = { statement, variable, accept: accept.value, reject: reject.value };
    this.choices.set(statement, choice).set(variable, choice);
  }
}
