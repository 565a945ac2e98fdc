import { fail, warning } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/glsl.ts";
import { joinSpans } from "../../diagnostics/span.ts";
import { isConstant } from "../../ir/constants.ts";
import type { Constant, Statement, Texture, Variable } from "../../ir/nodes.ts";
import { isBasic, scalarKindsOf, type Type } from "../../ir/types.ts";
import { walk } from "../../ir/walk.ts";
import { HOST_FILE } from "../host.ts";
import { has, requireVersion300 } from "../language.ts";
import { LIMITS } from "../limits.ts";
import type { Declarator, Qualifiers, UniformBlock, Variables } from "../parse/ast.ts";
import type { Token } from "../preprocess/lexer.ts";
import { structType } from "./aggregates.ts";
import { type Context, expectType } from "./context.ts";
import { lowerAside } from "./expressions.ts";
import { bind } from "./symbols.ts";
import { allowQualifiers, elementTypeOf, membersOf, variableType, withBrackets } from "./type-syntax.ts";
import { type GlslType, isOpaque, type SamplerType, scalarsIn, spell } from "./types.ts";

type Initial = ReturnType<typeof lowerAside>;

/** What may stand beside each storage qualifier. */
const COMPANIONS: Readonly<Record<string, readonly string[] | undefined>> = {
  uniform: ["uniform"],
  varying: ["varying", "invariant", "flat", "centroid"],
  in: ["in", "flat", "smooth", "centroid"],
  out: ["out", "layout", "invariant"],
};

function checkQualifiers(context: Context, qualifiers: Qualifiers): void {
  const { storage } = qualifiers;
  allowQualifiers(qualifiers, (!context.overload && storage && COMPANIONS[storage.text]) || ["const"]);
  if (!storage || storage.text === "uniform" || storage.file.name === HOST_FILE) return;
  if (storage.text !== "varying") requireVersion300(context.language, storage.text, storage);
  else if (!has(context.language, 100)) fail(messages.varyingIn300(), storage);
}

function declareUniform(context: Context, name: Token, type: GlslType, initial?: Constant): void {
  const { host, uniforms, errors } = context.unit;
  context.unit.uniformCount += isOpaque(type) ? scalarsIn(type) : 1;
  if (context.unit.uniformCount > LIMITS.uniforms) errors.failOnce(messages.tooManyUniforms(LIMITS.uniforms), name);
  const variableOf = (path: string, type: Type): Variable => {
    const variable: Variable = { name: path, type, space: "uniform", span: name };
    uniforms.push({ variable, initial });
    return variable;
  };
  const textureOf = (path: string, { dimension, scalar, isShadow, name: kind }: SamplerType): Texture | undefined => {
    if (dimension !== "layers" && scalar === "float" && !isShadow) return host.textureOf(path, dimension, name);
    context.unit.warnings.push(warning(messages.unbindableSampler(path, kind), name));
    return undefined;
  };
  const binding = bind(name.text, type, variableOf, textureOf);
  context.scope.declare(name, { kind: "variable", binding, readOnlyAs: "uniform" });
}

function declareInterface(context: Context, name: Token, type: Type, { storage, all, location = 0 }: Qualifiers): void {
  const direction = storage?.text as string;
  const kinds = scalarKindsOf(type);
  const element = type.kind === "array" ? type.element : type;
  const mustBePlain = direction === "out" || !has(context.language, 300);
  if (
    kinds.includes("bool") ||
    (mustBePlain && !isBasic(element)) ||
    (direction === "out" && element.kind === "matrix")
  ) {
    fail(messages.badInterfaceType(direction, spell(type)), name);
  }
  const variable: Variable = { name: name.text, type, space: "global", span: name };
  if (direction === "out") {
    context.unit.outputs.push({ variable, location });
  } else {
    if (kinds.some((kind) => kind !== "float") && !all.some(({ text }) => text === "flat"))
      fail(messages.needsFlat(), name);
    context.unit.varyings.push(variable);
  }
  context.scope.declare(name, {
    kind: "variable",
    binding: variable,
    readOnlyAs: direction === "out" ? undefined : direction,
  });
}

/** GLSL ES 1.00 in WebGL lets a global start from uniforms and other globals, and desktop GLSL from anything. */
function mayStartGlobal({ language, unit }: Context, { block }: Initial): boolean {
  if (language.version === 300) return unit.constants.admits(block);
  let isPure = true;
  walk(block, ({ kind }) => {
    isPure &&= kind !== "call" && kind !== "sample";
  });
  return isPure || language.isMixed;
}

function declareVariable(
  context: Context,
  name: Token,
  type: Type,
  isConst: boolean,
  initial?: Initial,
  hoisted?: Statement[],
): void {
  const { constants } = context.unit;
  const readOnlyAs = isConst ? "const" : undefined;
  // An integer or a bool has the same value on every target, and loops and indices gain from knowing it.
  if (isConst && initial && (isConstant(initial.value) || (isBasic(type) && type.scalar !== "float"))) {
    context.scope.declare(name, { kind: "variable", binding: constants.evaluate(initial), readOnlyAs });
    return;
  }
  const variable: Variable = { name: name.text, type, space: context.overload ? "local" : "global", span: name };
  const { span } = context;
  context.appendAll(initial?.block ?? []);
  if (context.overload && !hoisted) {
    context.append({ kind: "declare", variable, initial: initial?.value, span });
  } else {
    hoisted?.push({ kind: "declare", variable, span });
    if (initial) context.ref(variable).set(initial.value);
  }
  if (isConst && initial) constants.define(variable, initial);
  context.scope.declare(name, { kind: "variable", binding: variable, readOnlyAs });
}

function lowerDeclarator(
  context: Context,
  list: Variables,
  element: GlslType,
  declarator: Declarator,
  hoisted?: Statement[],
): void {
  const { name, brackets, initial: node } = declarator;
  const { qualifiers } = list.type;
  const { isConst, storage } = qualifiers;
  const initial = node && lowerAside(context, node);
  const type = variableType(context, element, [list.type.brackets, brackets], name, initial?.value.type);
  if (isOpaque(type) && (storage?.text !== "uniform" || initial)) fail(messages.misplacedSampler(spell(type)), name);
  if (isConst && !initial) fail(messages.constWithoutValue(name.text), name);
  if (initial) {
    // Desktop GLSL gives uniforms defaults, and glslViewer files use them.
    const mayHaveDefault = storage?.text === "uniform" && context.language.isMixed;
    if (storage && !mayHaveDefault) fail(messages.misplacedInitializer(storage.text), node.span);
    expectType(context.expr(initial.value), type as Type, node.span);
    if (type.kind === "array") requireVersion300(context.language, `${spell(type)} =`, name);
    if ((isConst || storage) && !initial.isConstant) fail(messages.notConstant(), node.span);
    if (!context.overload && !mayStartGlobal(context, initial)) fail(messages.globalNotConstant(), node.span);
  }
  context.span = node ? joinSpans(name, node.span) : name;
  context.spend(scalarsIn(type));
  if (storage?.text === "uniform")
    declareUniform(context, name, type, initial && context.unit.constants.evaluate(initial));
  else if (storage) declareInterface(context, name, type as Type, qualifiers);
  else declareVariable(context, name, type as Type, isConst, initial, hoisted);
}

/** With `hoisted`, locals are declared there, and only set where they stand. */
export function lowerVariables(context: Context, list: Variables, hoisted?: Statement[]): void {
  checkQualifiers(context, list.type.qualifiers);
  const element = elementTypeOf(context, list.type, true);
  for (const declarator of list.declarators) lowerDeclarator(context, list, element, declarator, hoisted);
}

/** A block's members are uniforms like any other. */
export function lowerUniformBlock(context: Context, { name, members: lists, instance }: UniformBlock): void {
  const members = membersOf(context, lists, ["layout", "uniform"]);
  const names = lists.flatMap(({ declarators }) => declarators.map((declarator) => declarator.name));
  members.forEach(({ type }, i) => {
    if (isOpaque(type)) fail(messages.misplacedSampler(spell(type)), names[i]);
    if (!instance) declareUniform(context, names[i], type);
  });
  if (!instance) return;
  if (instance.initial) fail(messages.misplacedInitializer("uniform"), instance.initial.span);
  const type = withBrackets(context, structType(name.text, members, name), [instance.brackets]);
  declareUniform(context, instance.name, type);
}
