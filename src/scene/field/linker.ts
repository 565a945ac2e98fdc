import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/scene.ts";
import { type Builder, defineFunction } from "../../ir/builder.ts";
import type { Expr } from "../../ir/expr.ts";
import type { IrFunction, Variable } from "../../ir/nodes.ts";
import type { Input, InputSource, ProgramParameter } from "../../ir/program.ts";
import { FLOAT, type Type } from "../../ir/types.ts";
import type { Foreign } from "../forms/form.ts";
import { FAR } from "../forms/functions.ts";
import { Formula, type Rule, type Scalar } from "../formula/formula.ts";
import { isTrue, operatorOf } from "../formula/operators.ts";
import { type Meaning, pick, type Routine, routineOf, run } from "../formula/routine.ts";

type HostedRule = Extract<Rule, { kind: "hosted" }>;

/** A uniform whose value the host works out in each frame. */
interface HostedUniform {
  readonly name: string;
  readonly value: Scalar;
}

/** Gives constants that can take the place of hosted bounds, if it finds any. */
export type StandIn = (rule: HostedRule) => readonly number[] | undefined;

/** No shading language can spell an infinity. */
export const finite = (value: number): number => Math.min(Math.max(value, -FAR), FAR);

/** Turns formulas into IR, and keeps account of the uniforms and parameters that they need. */
export class Linker {
  readonly hosted: HostedUniform[] = [];
  readonly hasHost: boolean;
  private readonly inputsByKey = new Map<unknown, Input>();
  private readonly parametersByName = new Map<string, ProgramParameter>();
  private readonly hostedUniforms = new Map<Routine, Variable[]>();
  private readonly functions = new Map<Routine, IrFunction>();
  private readonly standIn: StandIn | undefined;

  /** Without a host, the shader works out whatever has no `standIn`. */
  constructor(hasHost: boolean, standIn?: StandIn) {
    this.standIn = standIn;
    this.hasHost = hasHost;
  }

  get inputs(): Input[] {
    return [...this.inputsByKey.values()];
  }

  get parameters(): ProgramParameter[] {
    return [...this.parametersByName.values()];
  }

  input(b: Builder, name: string, type: Type, source: InputSource): Expr {
    const input = this.inputsByKey.get(name) ?? { uniform: { name, type, space: "uniform" }, source };
    this.inputsByKey.set(name, input);
    return b.ref(input.uniform).get();
  }

  lower(b: Builder, values: readonly Scalar[]): Expr[] {
    if (values.every((value) => typeof value === "number")) return values.map((value) => b.expr(finite(value)));
    return this.run(b, routineOf(values), []);
  }

  /** As one float or vector. */
  value(b: Builder, ...parts: readonly Scalar[]): Expr {
    return b.vector(...this.lower(b, parts));
  }

  run(b: Builder, routine: Routine, inputs: readonly Expr[]): Expr[] {
    return run(routine, inputs, this.meaningIn(b));
  }

  adopt({ inputs, parameters }: Foreign): void {
    for (const input of inputs) this.inputsByKey.set(input.uniform, input);
    for (const parameter of parameters) this.declare(parameter);
  }

  /** Declares the parameters of a routine that only the host runs. */
  declareAll({ steps }: Routine): void {
    for (const { rule } of steps) {
      if (rule.kind === "parameter") this.declare(rule.parameter);
      else if (rule.kind === "hosted") this.declareAll(rule.body);
    }
  }

  private declare(parameter: ProgramParameter): void {
    const known = this.parametersByName.get(parameter.name) ?? parameter;
    if (known !== parameter && JSON.stringify(known) !== JSON.stringify(parameter)) {
      fail(messages.parameterClash(parameter.name));
    }
    this.parametersByName.set(parameter.name, known);
  }

  private meaningIn(b: Builder): Meaning<Expr> {
    return (rule, operands) => {
      switch (rule.kind) {
        case "operator":
          return operatorOf(rule.name).write(...operands);
        case "constant":
          return b.expr(finite(rule.value));
        case "time":
          return this.input(b, "sceneTime", FLOAT, { kind: "time" });
        case "parameter":
          return this.parameter(b, rule.parameter).parts()[rule.component];
        case "call":
          return b.call(this.functionOf(rule), ...operands.slice(0, rule.body.arity));
        case "loop":
          return this.loop(b, rule, operands);
        case "hosted":
          if (this.hasHost) return this.uniformsOf(rule).map((uniform) => b.ref(uniform).get());
          return this.standIn?.(rule)?.map((bound) => b.expr(bound)) ?? this.run(b, rule.body, []);
        case "variable":
          return fail(messages.escapedVariable());
      }
    };
  }

  private parameter(b: Builder, parameter: ProgramParameter): Expr {
    this.declare(parameter);
    const { name, type } = parameter;
    const identifier = name.replace(/[^a-z\d]/gi, (letter) => `_${letter.charCodeAt(0).toString(36)}`);
    return this.input(b, `param_${identifier}`, type, { kind: "parameter", name });
  }

  private functionOf({ name, body }: Extract<Rule, { kind: "call" }>): IrFunction {
    const fn =
      this.functions.get(body) ??
      defineFunction(name, { x: FLOAT, y: FLOAT, z: FLOAT }, FLOAT, (b, ...position) => {
        return this.run(b, body, [...position, ...this.lower(b, body.captured)])[0];
      });
    this.functions.set(body, fn);
    return fn;
  }

  private loop(b: Builder, { turns, body }: Extract<Rule, { kind: "loop" }>, operands: Expr[]): Expr[] {
    const state = operands.slice(0, body.arity - 1).map((start) => b.variable("state", start));
    const current = (): Expr[] => state.map((variable) => variable.get());
    b.range(0, turns, (turn) => {
      const [goesOn, ...next] = this.run(b, body, [turn.toFloat(), ...current(), ...operands.slice(state.length)]);
      b.if(isTrue(goesOn).not(), () => b.break());
      for (const [i, variable] of state.entries()) variable.set(next[i]);
    });
    return current();
  }

  private uniformsOf(rule: HostedRule): Variable[] {
    const results = new Formula(rule);
    const uniforms = this.hostedUniforms.get(rule.body) ?? rule.body.results.map((_, i) => this.host(pick(results, i)));
    this.hostedUniforms.set(rule.body, uniforms);
    return uniforms;
  }

  private host(value: Scalar): Variable {
    const name = `hosted${this.hosted.length}`;
    this.hosted.push({ name, value });
    return { name, type: FLOAT, space: "uniform" };
  }
}
