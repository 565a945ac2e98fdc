import { isConstant, zeroOf } from "../../ir/constants.ts";
import { effectsOf } from "../../ir/effects.ts";
import type { Block, If, Instruction, IrFunction, Parameter, Statement, Variable } from "../../ir/nodes.ts";
import { BOOL, isBasic, VOID } from "../../ir/types.ts";
import { isJump, operandsOf, placesOf, walk } from "../../ir/walk.ts";
import type { Body } from "./body.ts";
import { writeCall } from "./calls.ts";
import { binary, braced, type Code, not, primary, ternary } from "./code.ts";
import { Expressions } from "./expressions.ts";
import { belongsTo, writeLoop } from "./loops.ts";
import type { Module } from "./module.ts";
import type { Names } from "./names.ts";
import { alwaysReaches, type Choice, Usage } from "./usage.ts";

/** Whether an `out` parameter is stored to as a whole before anything could see its first value. */
function isSetFirst(parameter: Parameter, body: Block): boolean {
  for (const statement of body) {
    if (statement.kind === "store" && statement.place.variable === parameter) return statement.place.path.length === 0;
    let isSeen = false;
    walk([statement], (inner) => {
      isSeen ||= inner.kind === "return" || placesOf(inner).some(({ variable }) => variable === parameter);
    });
    if (isSeen) break;
  }
  return false;
}

/** An `if` statement. An `else` that holds only another `if` continues the chain. */
function conditional(condition: Code, accept: readonly string[], reject: readonly string[]): string[] {
  if (accept.length === 0 && reject.length > 0) return conditional(not(condition), reject, []);
  const lines = braced(`if (${condition.text})`, accept);
  if (reject.length === 0) return lines;
  const isChain = reject[0].startsWith("if (") && reject.indexOf("}") === reject.length - 1;
  return lines.slice(0, -1).concat(isChain ? reject.with(0, `} else ${reject[0]}`) : braced("} else", reject));
}

/** Writes one function's definition. */
export class FunctionWriter implements Body {
  readonly module: Module;
  readonly usage: Usage;
  readonly names: Names;
  readonly values: Expressions;
  iterations = 0;
  private readonly fn: IrFunction;

  constructor(module: Module, fn: IrFunction) {
    this.module = module;
    this.fn = fn;
    this.usage = new Usage(fn);
    this.names = module.names.inner();
    this.values = new Expressions(module, this.usage, this.names);
  }

  write(): string {
    const { module, fn, values } = this;
    const { head, parameters, prologue } = module.signature(fn, this.names, (given) => this.usage.writes.has(given));
    const lines = values.collect(() => {
      values.emit(prologue);
      fn.parameters.forEach((parameter, i) => {
        values.named.set(parameter, parameters[i]);
        if (parameter.direction !== "out" || isSetFirst(parameter, fn.body)) return;
        values.emit(`${parameters[i].text} = ${module.constant(zeroOf(parameter.type)).text};`);
      });
      this.block(fn.body);
      // GLSL wants a `return` in the text even where every path discards.
      const leaves = ({ kind }: Statement): boolean =>
        kind === "return" || (kind === "discard" && !!module.discardFlag());
      if (fn.result !== VOID && !alwaysReaches(fn.body, leaves)) values.emit(this.returnZero());
    });
    module.iterations.set(fn, this.iterations);
    return braced(head, lines).join("\n");
  }

  returnZero(): string {
    return this.fn.result === VOID ? "return;" : `return ${this.module.constant(zeroOf(this.fn.result)).text};`;
  }

  block(block: Block, end = block.length): void {
    const { usage, values } = this;
    const live = block.slice(0, end).filter((statement) => usage.isLive(statement));
    for (let i = 0; i < live.length; i++) {
      const [statement, next] = [live[i], live[i + 1]];
      if (statement.kind === "declare" && next?.kind === "loop" && belongsTo(statement.variable, next, usage)) {
        values.beforeWriting(effectsOf([next]).writes);
        this.names.scoped(() =>
          writeLoop(
            this,
            next,
            this.declaration(statement.variable, statement.initial && values.take(statement.initial)),
          ),
        );
        i++;
      } else {
        this.statement(statement, block, next);
        // What follows could never run, and compilers warn of it.
        if (alwaysReaches([statement], isJump)) return;
      }
    }
  }

  private declaration(variable: Variable, initial?: Code): string {
    const name = this.names.claim(variable.name);
    this.values.named.set(variable, primary(name));
    return this.module.declare(this.usage.writes.has(variable) ? "variable" : "value", name, variable.type, initial);
  }

  private statement(statement: Statement, block: Block, next: Statement | undefined): void {
    const { module, values } = this;
    switch (statement.kind) {
      case "declare":
        if (this.usage.choices.has(statement.variable)) break;
        values.emit(`${this.declaration(statement.variable, statement.initial && values.take(statement.initial))};`);
        break;
      case "store": {
        const [place, value] = [values.place(statement.place), values.take(statement.value)];
        values.beforeWriting(new Set([statement.place.variable]));
        values.emit(module.store(statement.place, place, value, values));
        break;
      }
      case "bufferStore":
        values.emit(module.bufferStore(statement.buffer, values.take(statement.index), values.take(statement.value)));
        break;
      case "call":
        writeCall(this, statement, block, this.isSoleOperand(statement, next));
        break;
      case "if":
        this.branch(statement, block);
        break;
      case "loop":
        values.beforeWriting(effectsOf([statement]).writes);
        writeLoop(this, statement);
        break;
      case "distinct":
        values.settle(
          statement,
          block,
          values.track(() => values.take(statement.operand)),
          "now",
        );
        this.block(statement.body);
        break;
      case "return":
        values.emit(statement.value ? `return ${values.take(statement.value).text};` : "return;");
        break;
      case "break":
      case "continue":
      case "discard": {
        const flag = statement.kind === "discard" && module.discardFlag();
        values.emit(flag ? [`${flag.text} = true;`, this.returnZero()] : `${statement.kind};`);
        break;
      }
      default: {
        const unawaited = effectsOf([statement]).takesDerivatives ? "now" : undefined;
        const when = this.isSoleOperand(statement, next) ? "later" : unawaited;
        values.settle(
          statement,
          block,
          values.track(() => values.spell(statement)),
          when,
        );
      }
    }
  }

  /** Any value, even a long one or one with effects, can be written into the next statement if that does no more. */
  private isSoleOperand(value: Instruction, next: Statement | undefined): boolean {
    const isPlain =
      next?.kind === "if" ? !this.usage.choices.has(next) : /^(declare|store|return)$/.test(`${next?.kind}`);
    const operands = next && isPlain ? operandsOf(next) : [];
    return operands.length === 1 && operands[0] === value && this.usage.uses.get(value)?.count === 1;
  }

  private branch(statement: If, block: Block): void {
    const { values, names } = this;
    const choice = this.usage.choices.get(statement);
    const [condition, reads] = values.track(() => values.take(statement.condition));
    values.beforeWriting(effectsOf([statement]).writes);
    const arms = [statement.accept, statement.reject];
    if (!choice) {
      const [accept, reject] = arms.map((arm) => names.scoped(() => values.collect(() => this.block(arm))));
      values.emit(conditional(condition, accept, reject));
      return;
    }
    const { variable } = choice;
    const [written, armReads] = values.track(() =>
      [choice.accept, choice.reject].map((value, i) => {
        const lines = values.collect(() => this.block(arms[i], arms[i].length - 1));
        return { lines, code: values.take(value) };
      }),
    );
    const code =
      written.every(({ lines }) => lines.length === 0) &&
      this.choose(choice, condition, written[0].code, written[1].code);
    if (code) {
      values.settle(variable, block, [code, new Set([...reads, ...armReads])]);
      return;
    }
    values.emit(`${this.declaration(variable)};`);
    const [accept, reject] = written.map(({ lines, code }) => [
      ...lines,
      `${values.take(variable).text} = ${code.text};`,
    ]);
    values.emit(conditional(condition, accept, reject));
  }

  /** A choice as one expression, if the language has one for it. */
  private choose({ statement, variable }: Choice, condition: Code, accept: Code, reject: Code): Code | undefined {
    if (isConstant(statement.condition)) return undefined;
    if (variable.type === BOOL) {
      if (reject.text === "false") return binary(condition, "&&", accept);
      if (accept.text === "true") return binary(condition, "||", reject);
    }
    return this.module.hasCExpressions && isBasic(variable.type) ? ternary(condition, accept, reject) : undefined;
  }
}
