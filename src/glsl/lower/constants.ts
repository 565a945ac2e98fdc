import { interpret } from "../../interpreter/interpret.ts";
import { defineFunction } from "../../ir/builder.ts";
import { constantOfWords, isConstant } from "../../ir/constants.ts";
import { isDerivative } from "../../ir/effects.ts";
import type { Block, Constant, Value, Variable } from "../../ir/nodes.ts";

/** A value and the statements that compute it. */
export interface Computation {
  readonly block: Block;
  readonly value: Value;
}

/**
 * The `const` variables that the builder did not fold. They stay variables, so that a target computes them with the
 * same bits as any other use of the same functions, and are evaluated here only where the language needs a number.
 */
export class Constants {
  private readonly pending = new Map<Variable, Computation>();
  private readonly evaluated = new Map<Variable, Constant>();

  define(variable: Variable, computation: Computation): void {
    this.pending.set(variable, computation);
  }

  /** Whether a block computes a constant expression. */
  admits(block: Block): boolean {
    return block.every((statement) => {
      if (statement.kind === "operation") return !isDerivative(statement);
      if (statement.kind !== "load") return statement.kind === "construct" || statement.kind === "extract";
      return this.pending.has(statement.place.variable) || this.evaluated.has(statement.place.variable);
    });
  }

  evaluate(computation: Computation): Constant {
    if (isConstant(computation.value)) return computation.value;
    if (computation.block.some(({ kind }) => kind === "load")) {
      // In the order of definition, so that a long chain of constants needs no recursion.
      for (const [variable, definition] of this.pending) this.evaluated.set(variable, this.run(definition));
      this.pending.clear();
    }
    return this.run(computation);
  }

  private run({ block, value }: Computation): Constant {
    const variables = new Set(
      block.flatMap((statement) => (statement.kind === "load" ? statement.place.variable : [])),
    );
    const fn = defineFunction("constant", {}, value.type, (builder) => {
      for (const variable of variables) {
        const initial = this.evaluated.get(variable) as Constant;
        if (variable.space === "local") builder.append({ kind: "declare", variable, initial });
        else builder.ref(variable).set(initial);
      }
      for (const statement of block) builder.append(statement);
      return value;
    });
    return constantOfWords(value.type, interpret(fn, []));
  }
}
