import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/glsl.ts";
import { describeSpan } from "../../diagnostics/span.ts";
import { markHashes } from "../../ir/hashes.ts";
import { markDoubtfulOperands } from "../../ir/nans.ts";
import type { Block } from "../../ir/nodes.ts";
import { VOID } from "../../ir/types.ts";
import { blocksOf } from "../../ir/walk.ts";
import { LIMITS } from "../limits.ts";
import type { FunctionSyntax, ParameterSyntax } from "../parse/ast.ts";
import { bindParameters, findBuiltin, findOverload, instanceOf, signatureOf } from "./calls.ts";
import { Context, type UnitState } from "./context.ts";
import { lowerStatements } from "./statements.ts";
import type { FunctionParameter, Instance, Meaning, Overload } from "./symbols.ts";
import { allowQualifiers, elementTypeOf, variableType, withBrackets } from "./type-syntax.ts";
import { isOpaque, spell } from "./types.ts";

function parameterOf(
  context: Context,
  { type: syntax, name = syntax.name, brackets }: ParameterSyntax,
): FunctionParameter {
  const { isConst, storage } = syntax.qualifiers;
  allowQualifiers(syntax.qualifiers, isConst ? ["const", "in"] : ["in", "out", "inout"]);
  const direction = (storage?.text ?? "in") as FunctionParameter["direction"];
  const type = variableType(context, elementTypeOf(context, syntax), [syntax.brackets, brackets], name);
  if (isOpaque(type) && direction !== "in") fail(messages.misplacedSampler(spell(type)), name);
  return { type, direction, isConst };
}

/** GLSL ES 3.00 forbids overloading any built-in, but ANGLE lets these through, and real shaders do it. */
const OVERLOADABLE = ["mix", "texture", "textureLod", "textureGrad", "textureSize", "texelFetch"];

function functionNamed(context: Context, { name }: FunctionSyntax): Extract<Meaning, { kind: "function" }> {
  const named = context.find(name.text);
  if (named?.kind === "function") return named;
  const isTaken = findBuiltin(name.text, { version: 300, isMixed: false }) && !OVERLOADABLE.includes(name.text);
  if (context.language.version === 300 && isTaken) fail(messages.builtinRedefined(name.text), name);
  const meaning = { kind: "function" as const, overloads: new Map(), outputs: new Set<number>() };
  context.scope.declare(name, meaning);
  return meaning;
}

function declareOverload(context: Context, syntax: FunctionSyntax): Overload {
  const { name } = syntax;
  allowQualifiers(syntax.result.qualifiers, []);
  const result = withBrackets(context, elementTypeOf(context, syntax.result, true), [syntax.result.brackets]);
  if (isOpaque(result)) fail(messages.misplacedSampler(spell(result)), syntax.result.name);
  if (syntax.parameters.length > LIMITS.parameters) fail(messages.tooManyParameters(LIMITS.parameters), name);
  const parameters = syntax.parameters.map((parameter) => parameterOf(context, parameter));
  if (name.text === "main" && (result !== VOID || parameters.length > 0)) fail(messages.badMain(), name);

  const { overloads, outputs } = functionNamed(context, syntax);
  const earlier = findOverload(overloads, parameters);
  if (earlier) {
    const agrees = earlier.parameters.every(
      ({ direction, isConst }, i) => direction === parameters[i].direction && isConst === parameters[i].isConst,
    );
    if (!agrees || earlier.result !== result)
      fail(messages.prototypeMismatch(name.text, describeSpan(earlier.name)), name);
    return earlier;
  }
  const overload: Overload = { name, parameters, result, instances: new Map(), calls: new Map(), depth: 0 };
  const signature = signatureOf(parameters);
  overloads.set(signature, [...(overloads.get(signature) ?? []), overload]);
  for (const [i, { direction }] of parameters.entries()) if (direction !== "in") outputs.add(i);
  context.unit.overloads.push(overload);
  return overload;
}

/** Stops counting just past the limit, which keeps its own recursion within it. */
function depthOf(block: Block, depth = 1): number {
  let deepest = depth;
  if (depth > LIMITS.depth) return depth;
  for (const inner of block.flatMap(blocksOf)) deepest = Math.max(deepest, depthOf(inner, depth + 1));
  return deepest;
}

export function lowerInstance(unit: UnitState, instance: Instance, syntax: FunctionSyntax): void {
  const { overload, textures, fn } = instance;
  const context = new Context(unit, overload);
  const { parameters, bindings } = bindParameters(overload, textures);
  syntax.parameters.forEach(({ name }, i) => {
    const readOnlyAs = overload.parameters[i].isConst ? "const" : undefined;
    if (name) context.scope.declare(name, { kind: "variable", binding: bindings[i], readOnlyAs });
  });
  instance.isLowered = true;
  fn.span = syntax.span;
  fn.parameters = parameters;
  fn.body = context.block(() => lowerStatements(context, syntax.body ?? []));
  markHashes(fn.body);
  markDoubtfulOperands(fn);
  overload.depth = depthOf(fn.body);
  if (fn.result !== VOID && !context.hasReturn && !context.hasFailed) {
    fail(messages.neverReturns(fn.name, spell(fn.result)), syntax.name);
  }
}

export function lowerFunction(context: Context, syntax: FunctionSyntax): void {
  const { unit } = context;
  const overload = declareOverload(context, syntax);
  if (!syntax.body) return;
  if (overload.definition) {
    fail(messages.functionRedefined(syntax.name.text, describeSpan(overload.definition.syntax.name)), syntax.name);
  }
  overload.definition = { syntax, horizon: Infinity };
  lowerInstance(unit, instanceOf(unit, overload, [], syntax.name), syntax);
  overload.definition = { syntax, horizon: unit.globals.names.size };
}

/** Refuses calls to undefined functions, recursion, and call chains too deep for the passes that follow. */
export function checkCalls({ overloads, globalCalls }: UnitState): void {
  const depths = new Map<Overload, number>();
  const path: Overload[] = [];
  const depthBelow = (calls: Overload["calls"]): number => {
    let deepest = 0;
    for (const [callee, span] of calls) {
      if (!callee.definition) fail(messages.neverDefined(callee.name.text), span);
      if (path.includes(callee)) {
        fail(messages.recursion([...path.slice(path.indexOf(callee)), callee].map(({ name }) => name.text)), span);
      }
      if (path.length > LIMITS.depth) fail(messages.callsTooDeep(LIMITS.depth), span);
      deepest = Math.max(deepest, depthFrom(callee));
    }
    return deepest;
  };
  const depthFrom = (overload: Overload): number => {
    if (!depths.has(overload)) {
      path.push(overload);
      depths.set(overload, overload.depth + depthBelow(overload.calls));
      path.pop();
    }
    const depth = depths.get(overload) as number;
    return depth > LIMITS.depth ? fail(messages.callsTooDeep(LIMITS.depth), overload.name) : depth;
  };
  depthBelow(globalCalls);
  overloads.forEach(depthFrom);
}
