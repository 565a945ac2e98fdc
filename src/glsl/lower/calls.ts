import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/glsl.ts";
import type { Span } from "../../diagnostics/span.ts";
import { Expr, Ref } from "../../ir/expr.ts";
import type { Parameter, Texture } from "../../ir/nodes.ts";
import { VOID } from "../../ir/types.ts";
import { has, type Language } from "../language.ts";
import { AGGREGATE_WEIGHT, LIMITS } from "../limits.ts";
import { BUILTINS, type Builtin } from "./builtins.ts";
import type { Context, UnitState } from "./context.ts";
import { type Binding, bind, type Instance, type Opaque, type Overload, type Term } from "./symbols.ts";
import { TEXTURE_BUILTINS } from "./textures.ts";
import { type GlslType, isSameType, spell } from "./types.ts";

export const builtinNames = (): string[] => [...BUILTINS.keys(), ...TEXTURE_BUILTINS.keys()];

export function findBuiltin(name: string, language: Language): Builtin | undefined {
  const builtin = BUILTINS.get(name) ?? TEXTURE_BUILTINS.get(name);
  return builtin?.only && !has(language, builtin.only) ? undefined : builtin;
}

export const signatureOf = (typed: readonly { readonly type: GlslType }[]): string =>
  `(${typed.map(({ type }) => spell(type)).join(", ")})`;

/** Two structs can have one name, so a signature may list several overloads. */
export function findOverload(
  overloads: ReadonlyMap<string, readonly Overload[]>,
  typed: readonly { readonly type: GlslType }[],
): Overload | undefined {
  const candidates = overloads.get(signatureOf(typed));
  return candidates?.find(({ parameters }) => parameters.every(({ type }, i) => isSameType(type, typed[i].type)));
}

/** The IR parameters of an instance, and what each of its source's parameters stands for. */
export function bindParameters(
  { parameters: declared, definition }: Overload,
  textures: Instance["textures"],
): { parameters: Parameter[]; bindings: Binding[] } {
  const parameters: Parameter[] = [];
  let texturesTaken = 0;
  const bindings = declared.map(({ type, direction }, i) => {
    const span = definition?.syntax.parameters[i].name;
    const add = (name: string, type: Parameter["type"]): Parameter =>
      parameters[parameters.push({ name: name.replace(/\W+/g, "_"), type, space: "local", direction, span }) - 1];
    return bind(span?.text ?? "unused", type, add, () => textures[texturesTaken++]);
  });
  return { parameters, bindings };
}

/** With no textures, the instance that is checked where the function is defined. */
export function instanceOf(unit: UnitState, overload: Overload, textures: Instance["textures"], span: Span): Instance {
  const key = textures.some(Boolean) ? textures.map((texture) => texture?.name).join() : "";
  let instance = overload.instances.get(key);
  if (!instance) {
    const copies = unit.instances.length - unit.overloads.length;
    if (copies > LIMITS.instances) unit.errors.failOnce(messages.tooManyInstances(LIMITS.instances), span);
    const { parameters } = bindParameters(overload, textures);
    const fn = { name: overload.name.text, parameters, result: overload.result, body: [] };
    instance = { overload, textures, fn, isLowered: false };
    overload.instances.set(key, instance);
    unit.instances.push(instance);
  }
  return instance;
}

export function callOverload(context: Context, overload: Overload, terms: readonly Term[], span: Span): Expr {
  const operands: (Expr | Ref)[] = [];
  const textures: (Texture | undefined)[] = [];
  const pass = (term: Term): void => {
    context.spend(1, span);
    if (term instanceof Expr || term instanceof Ref) operands.push(term);
    else if (term.type.kind === "sampler") textures.push(term.texture);
    else for (const part of term.parts) pass(context.termOf(part));
  };
  terms.forEach(pass);
  if (operands.length > LIMITS.parameters) fail(messages.tooManyParameters(LIMITS.parameters), span);
  // Globals' initial values count as one caller, which nothing calls.
  const calls = context.overload?.calls ?? context.unit.globalCalls;
  if (!calls.has(overload)) calls.set(overload, span);
  return context.call(instanceOf(context.unit, overload, textures, span).fn, ...operands);
}

/** Writes a call once for each sampler that an operand may turn out to be. */
export function withEachSampler(
  context: Context,
  operands: readonly Term[],
  call: (operands: readonly Term[]) => Expr | undefined,
): Expr | undefined {
  const position = operands.findIndex((operand) => "index" in operand);
  if (position < 0) return call(operands);
  const { parts, index } = operands[position] as Required<Opaque>;
  context.spend(parts.length * AGGREGATE_WEIGHT);
  const calls = parts.map((part) =>
    context.aside(() => withEachSampler(context, operands.with(position, part as Opaque), call)),
  );
  const [{ result: first }] = calls;
  if (!first) return undefined;
  const chosen = first.type === VOID ? undefined : context.declare("chosen", first.type);
  const clamped = index.clamp(0, parts.length - 1);
  calls.forEach(({ block, result }, i) => {
    context.if(clamped.eq(i), () => {
      context.appendAll(block);
      if (result) chosen?.set(result);
    });
  });
  return chosen?.get() ?? first;
}
