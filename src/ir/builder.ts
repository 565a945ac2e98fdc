import type { Span } from "../diagnostics/span.ts";
import { constantOf, constantOfWords, fold, isConstant, numbersOf } from "./constants.ts";
import { Expr, type Operand, Ref } from "./expr.ts";
import type {
  Block,
  DataBuffer,
  Distinct,
  Instruction,
  IrFunction,
  Parameter,
  Place,
  Sample,
  Statement,
  Step,
  Texture,
  Value,
  Variable,
} from "./nodes.ts";
import { type OperationName, resultTypeOf } from "./operations.ts";
import {
  type BasicType,
  BOOL,
  INT,
  isBasic,
  nameOf,
  partCountOf,
  partTypeOf,
  type ScalarKind,
  sizeOf,
  type Type,
  VOID,
  vectorOf,
} from "./types.ts";
import { canConstruct, pick, sampleTypeOf, typeAfter } from "./typing.ts";
import { isJump } from "./walk.ts";

const scalarKindOf = (type: Type): ScalarKind => (isBasic(type) ? type.scalar : "float");

function mistyped(what: string, values: readonly { type: Type }[]): never {
  throw new TypeError(`IR: no ${what} of (${values.map(({ type }) => nameOf(type)).join(", ")})`);
}

/**
 * Writes the body of one function, statement by statement, checking types and folding constants as it goes.
 * A plain number takes the scalar kind that its context asks for.
 */
export class Builder {
  /** Given to every statement written while it is set. */
  span: Span | undefined;
  private readonly result: Type;
  private statements: Statement[] = [];

  constructor(result: Type = VOID) {
    this.result = result;
  }

  toValue(operand: Operand, kind: ScalarKind = "float"): Value {
    if (typeof operand === "number") return constantOf(vectorOf(kind, 1), operand);
    if (typeof operand === "boolean") return constantOf(BOOL, operand);
    return operand instanceof Expr ? operand.value : operand;
  }

  expr(operand: Operand, kind?: ScalarKind): Expr {
    return new Expr(this, this.toValue(operand, kind));
  }

  constant(type: BasicType, ...components: (number | boolean)[]): Expr {
    return this.expr(constantOf(type, ...components));
  }

  apply(operation: OperationName, ...given: Operand[]): Expr {
    const typed = given.slice(operation === "select" ? 1 : 0).find((operand) => typeof operand === "object");
    const operands = given.map((operand) => this.toValue(operand, typed && scalarKindOf(typed.type)));
    const types = operands.map((operand) => operand.type);
    const type = resultTypeOf(operation, types) ?? mistyped(operation, operands);
    const folded = operands.every(isConstant) && fold(operation, type, operands);
    return folded ? this.expr(folded) : this.compute({ kind: "operation", type, operation, operands, span: this.span });
  }

  construct(type: Type, given: readonly Operand[]): Expr {
    const operands = given.map((part, i) =>
      this.toValue(part, scalarKindOf(isBasic(type) ? type : partTypeOf(type, i))),
    );
    if (operands.length === 1 && operands[0].type === type) return this.expr(operands[0]);
    const types = operands.map((operand) => operand.type);
    if (!canConstruct(type, types)) mistyped(nameOf(type), operands);
    if (!operands.every(isConstant)) return this.compute({ kind: "construct", type, operands, span: this.span });
    const words = operands.flatMap((operand) => operand.words);
    return this.expr(constantOfWords(type, words.length === 1 ? Array(sizeOf(type)).fill(words[0]) : words));
  }

  /** A vector as long as its parts together, of their kind. */
  vector(...parts: Operand[]): Expr {
    const typed = parts.find((part) => typeof part === "object");
    const length = parts.reduce((sum: number, part) => sum + (typeof part === "object" ? sizeOf(part.type) : 1), 0);
    return this.construct(vectorOf(typed ? scalarKindOf(typed.type) : "float", length), parts);
  }

  /** The step to a part of a `type`: a fixed one where the index is constant. */
  stepTo(type: Type, operand: Operand): Step {
    const index = this.toValue(operand, "int");
    if (!isConstant(index)) return { kind: "index", index };
    return { kind: "part", part: Math.min(Math.max(numbersOf(index)[0], 0), partCountOf(type) - 1) };
  }

  extract(base: Value, step: Step): Expr {
    const type = typeAfter(base.type, step) ?? mistyped(step.kind, [base]);
    if (isConstant(base) && step.kind !== "index") {
      return this.expr(constantOfWords(type, pick(base.words, base.type, step)));
    }
    return this.compute({ kind: "extract", type, base, step, span: this.span });
  }

  /** A parameter, global or uniform, or a local that is already declared. */
  ref(variable: Variable): Ref {
    return new Ref(this, { kind: "place", type: variable.type, variable, path: [] });
  }

  /** Declares a local that starts at zero. */
  declare(name: string, type: Type, initial?: Operand): Ref {
    const variable: Variable = { name, type, space: "local", span: this.span };
    const value = initial === undefined ? undefined : this.toTypedValue(initial, type);
    this.append({ kind: "declare", variable, initial: value, span: this.span });
    return this.ref(variable);
  }

  /** Declares a local with the type and value of `initial`. */
  variable(name: string, initial: Operand): Ref {
    const value = this.toValue(initial);
    return this.declare(name, value.type, value);
  }

  load(place: Place): Expr {
    return this.compute({ kind: "load", type: place.type, place, span: this.span });
  }

  store(place: Place, operand: Operand): void {
    this.append({ kind: "store", place, value: this.toTypedValue(operand, place.type), span: this.span });
  }

  call(callee: IrFunction, ...given: (Operand | Ref)[]): Expr {
    const operands = callee.parameters.map(({ direction, type }, i) => {
      const operand = given[i];
      if (!(operand instanceof Ref)) return this.toTypedValue(operand, type);
      return direction === "in" ? this.toTypedValue(operand.get(), type) : operand.place;
    });
    return this.compute({ kind: "call", type: callee.result, callee, operands, span: this.span });
  }

  bufferLoad(buffer: DataBuffer, at: Operand): Expr {
    const index = this.toTypedValue(at, INT);
    return this.compute({ kind: "bufferLoad", type: buffer.element, buffer, index, span: this.span });
  }

  bufferStore(buffer: DataBuffer, at: Operand, operand: Operand): void {
    const [index, value] = [this.toTypedValue(at, INT), this.toTypedValue(operand, buffer.element)];
    this.append({ kind: "bufferStore", buffer, index, value, span: this.span });
  }

  sample(texture: Texture, mode: Sample["mode"], given: readonly Operand[], offset?: readonly number[]): Expr {
    const operands = given.map((operand) =>
      this.toValue(operand, mode === "fetch" || mode === "size" ? "int" : "float"),
    );
    const types = operands.map((operand) => operand.type);
    const type = sampleTypeOf(texture, mode, types) ?? mistyped(`${mode} lookup`, operands);
    return this.compute({ kind: "sample", type, texture, mode, operands, offset, span: this.span });
  }

  if(test: Operand, accept: () => void, reject?: () => void): void {
    const { span } = this;
    const condition = this.toTypedValue(test, BOOL);
    this.append({ kind: "if", condition, accept: this.block(accept), reject: this.block(reject), span });
  }

  loop(holds: () => Operand, body: () => void, step?: () => void, renewsLimit?: boolean): void {
    const { span } = this;
    let condition: Value = constantOf(BOOL, true);
    const test = this.block(() => {
      condition = this.toTypedValue(holds(), BOOL);
    });
    this.append({ kind: "loop", test, condition, body: this.block(body), step: this.block(step), span, renewsLimit });
  }

  /** Counts an int from `start` up to, and not including, `end`. */
  range(start: Operand, end: Operand, body: (index: Expr) => void, name = "i", renewsLimit?: boolean): void {
    const counter = this.declare(name, INT, start);
    this.loop(
      () => counter.get().lt(end),
      () => body(counter.get()),
      () => counter.set(counter.get().add(1)),
      renewsLimit,
    );
  }

  distinct(operand: Operand, write: (value: Expr) => void): void {
    const body: Statement[] = [];
    const node: Distinct = {
      kind: "distinct",
      type: INT,
      operand: this.toTypedValue(operand, INT),
      body,
      span: this.span,
    };
    this.block(() => write(this.expr(node)), body);
    this.append(node);
  }

  break(): void {
    this.append({ kind: "break", span: this.span });
  }

  continue(): void {
    this.append({ kind: "continue", span: this.span });
  }

  discard(): void {
    this.append({ kind: "discard", span: this.span });
  }

  return(operand?: Operand): void {
    const value = operand === undefined ? undefined : this.toTypedValue(operand, this.result);
    this.append({ kind: "return", value, span: this.span });
  }

  /** Collects what `write` writes, without adding it to the current block. */
  block(write?: () => void, into: Statement[] = []): Block {
    const outer = this.statements;
    this.statements = into;
    try {
      write?.();
    } finally {
      this.statements = outer;
    }
    return into;
  }

  /** Adds a statement to the current block, unless that has already ended in a jump. */
  append(statement: Statement): void {
    const last = this.statements.at(-1);
    if (!last || !isJump(last)) this.statements.push(statement);
  }

  private compute(instruction: Instruction): Expr {
    this.append(instruction);
    return new Expr(this, instruction);
  }

  private toTypedValue(operand: Operand, type: Type): Value {
    const value = this.toValue(operand, scalarKindOf(type));
    return value.type === type ? value : mistyped(nameOf(type), [value]);
  }
}

/** Builds a function whose parameters are all `in`. What `write` returns, the function returns. */
export function defineFunction(
  name: string,
  parameterTypes: Readonly<Record<string, Type>>,
  result: Type,
  write: (builder: Builder, ...parameters: Expr[]) => unknown,
): IrFunction {
  const builder = new Builder(result);
  const parameters = Object.entries(parameterTypes).map(
    ([name, type]): Parameter => ({ name, type, space: "local", direction: "in" }),
  );
  const body = builder.block(() => {
    const returned = write(builder, ...parameters.map((parameter) => builder.ref(parameter).get()));
    if (result !== VOID && returned !== undefined) builder.return(returned as Operand);
  });
  return { name, parameters, result, body };
}
