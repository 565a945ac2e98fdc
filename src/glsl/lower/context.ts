import { type Diagnostic, fail } from "../../diagnostics/diagnostic.ts";
import type { ErrorList } from "../../diagnostics/errors.ts";
import * as messages from "../../diagnostics/messages/glsl.ts";
import type { Span } from "../../diagnostics/span.ts";
import { Builder } from "../../ir/builder.ts";
import { Expr, Ref } from "../../ir/expr.ts";
import type { Block, Statement, Variable } from "../../ir/nodes.ts";
import { sizeOf, type Type } from "../../ir/types.ts";
import type { Host, Unit } from "../host.ts";
import { has, type Language, RESERVED_WORDS } from "../language.ts";
import { LIMITS } from "../limits.ts";
import type { Token } from "../preprocess/lexer.ts";
import type { Constants } from "./constants.ts";
import { type Binding, type Instance, type Named, type Overload, Scope, type Term } from "./symbols.ts";
import { BUILTIN_TYPES, type GlslType, spell } from "./types.ts";

/** What all of a unit's functions share. */
export interface UnitState {
  readonly host: Host;
  readonly globals: Scope;
  readonly constants: Constants;
  readonly overloads: Overload[];
  readonly instances: Instance[];
  readonly globalCalls: Overload["calls"];
  readonly uniforms: Unit["uniforms"][number][];
  readonly varyings: Variable[];
  readonly warnings: Diagnostic[];
  readonly errors: ErrorList;
  readonly outputs: { readonly variable: Variable; readonly location: number }[];
  /** The names that the host can declare. */
  readonly suppliable: readonly string[];
  supply(name: string): void;
  uniformCount: number;
  work: number;
}

/** How `break` and `continue` are written where they stand. */
interface Jumps {
  readonly break?: () => void;
  readonly continue?: () => void;
}

/** Writes one function's body, in the scopes that its source has. */
export class Context extends Builder {
  readonly unit: UnitState;
  /** Absent outside functions. */
  readonly overload: Overload | undefined;
  scope: Scope;
  jumps: Jumps = {};
  hasReturn = false;
  hasFailed = false;
  /** A comma leaves no trace in the IR, but keeps an expression from being constant. */
  commas = 0;
  private depth = 0;
  private readonly horizon: number;

  constructor(unit: UnitState, overload?: Overload) {
    super(overload?.result);
    this.unit = unit;
    this.overload = overload;
    this.scope = overload ? new Scope(unit.globals) : unit.globals;
    this.horizon = overload?.definition?.horizon ?? Infinity;
  }

  get language(): Language {
    return this.unit.host.language;
  }

  override block(write?: () => void, into?: Statement[]): Block {
    if (++this.depth > LIMITS.depth) this.unit.errors.failOnce(messages.callsTooDeep(LIMITS.depth), this.span);
    const block = super.block(write, into);
    this.depth--;
    return block;
  }

  /**
   * Goes on after an error, to find others. The names that the work would have declared are then spoilt, so that their
   * uses add no errors of their own.
   */
  attempt(write: () => void, declared: () => readonly Token[] = () => []): void {
    const { scope, jumps, depth } = this;
    const isDone = this.unit.errors.attempt(() => {
      write();
      return true;
    });
    if (isDone) return;
    [this.scope, this.jumps, this.depth, this.hasFailed] = [scope, jumps, depth, true];
    for (const name of declared()) scope.spoil(name.text);
  }

  /** Lowers something on the side, to look at it before deciding where it goes. */
  aside<Result>(write: () => Result): { block: Block; result: Result } {
    let result: Result | undefined;
    const block = this.block(() => {
      result = write();
    });
    return { block, result: result as Result };
  }

  appendAll(block: Block): void {
    for (const statement of block) this.append(statement);
  }

  scoped(write: () => void): void {
    const outer = this.scope;
    this.scope = new Scope(outer);
    write();
    this.scope = outer;
  }

  jumping(jumps: Jumps, write: () => void): void {
    const outer = this.jumps;
    this.jumps = jumps;
    write();
    this.jumps = outer;
  }

  spend(scalars: number, span = this.span): void {
    this.unit.work += scalars;
    if (this.unit.work > LIMITS.work) this.unit.errors.failOnce(messages.shaderTooLarge(LIMITS.work), span);
  }

  find(name: string): Named | undefined {
    return this.scope.find(name, this.horizon);
  }

  findOrSupply(name: string): Named | undefined {
    if (!this.find(name)) this.unit.supply(name);
    return this.find(name);
  }

  /** The type that a name stands for, if it stands for one. */
  findType(name: string): GlslType | undefined {
    const named = this.findOrSupply(name);
    if (named) return named.kind === "type" ? named.type : undefined;
    const type = BUILTIN_TYPES.get(name);
    const isIn100 = RESERVED_WORDS[100].has(name) && !/3D|Shadow/.test(name);
    return isIn100 || has(this.language, 300) ? type : undefined;
  }

  undeclared(name: Token, others: Iterable<string> = []): never {
    this.unit.errors.meetOnce(name.text);
    return fail(
      messages.undeclared(name.text, [...this.scope.visibleNames(), ...this.unit.suppliable, ...others]),
      name,
    );
  }

  termOf(binding: Binding): Term {
    if ("space" in binding) return this.ref(binding);
    return "words" in binding ? this.expr(binding) : binding;
  }

  /** Reads a term. */
  read(term: Term, span: Span): Expr {
    if (!(term instanceof Expr || term instanceof Ref)) fail(messages.samplerAsValue(spell(term.type)), span);
    this.spend(sizeOf(term.type), span);
    this.span = span;
    return term instanceof Ref ? term.get() : term;
  }
}

export function expectType(value: Expr, type: Type, span: Span): Expr {
  return value.type === type ? value : fail(messages.typeMismatch(spell(type), spell(value.type)), span);
}
