import { ErrorList } from "../diagnostics/errors.ts";
import type { IrFunction } from "../ir/nodes.ts";
import { VOID } from "../ir/types.ts";
import { builtinDeclarations, HOST_FILE, type Host, type Unit } from "./host.ts";
import { Constants } from "./lower/constants.ts";
import { Context, type UnitState } from "./lower/context.ts";
import { checkCalls, lowerFunction, lowerInstance } from "./lower/functions.ts";
import { Scope } from "./lower/symbols.ts";
import { lowerPrecision } from "./lower/type-syntax.ts";
import { isOpaque } from "./lower/types.ts";
import { lowerUniformBlock, lowerVariables } from "./lower/variables.ts";
import { type Declaration, namesDeclaredBy } from "./parse/ast.ts";
import { parse } from "./parse/parser.ts";
import { type Token, tokenize } from "./preprocess/lexer.ts";

function lowerDeclaration(context: Context, declaration: Declaration): void {
  if (declaration.kind === "function") lowerFunction(context, declaration);
  else if (declaration.kind === "variables") lowerVariables(context, declaration);
  else if (declaration.kind === "precision") lowerPrecision(context, declaration);
  else lowerUniformBlock(context, declaration);
}

function lowerDeclarations(context: Context, tokens: readonly Token[]): void {
  for (const declaration of parse(tokens, context.language)) {
    context.attempt(
      () => lowerDeclaration(context, declaration),
      () => namesDeclaredBy(declaration),
    );
  }
}

function functionsOf({ overloads }: UnitState): Unit["functions"] {
  const functions = new Map<string, IrFunction[]>();
  for (const { name, parameters, instances, definition } of overloads) {
    const instance = instances.get("");
    if (!instance || !definition || parameters.some(({ type }) => isOpaque(type))) continue;
    if (!functions.has(name.text)) functions.set(name.text, []);
    functions.get(name.text)?.push(instance.fn);
  }
  return functions;
}

/** Parses, checks and lowers preprocessed tokens. */
export function compile(tokens: readonly Token[], host: Host): Unit {
  const unsupplied = new Map([...Object.entries(builtinDeclarations(host.language)), ...host.declarations]);
  const unit: UnitState = {
    host,
    globals: new Scope(),
    constants: new Constants(),
    overloads: [],
    instances: [],
    globalCalls: new Map(),
    uniforms: [],
    varyings: [],
    outputs: [],
    warnings: [],
    errors: new ErrorList(),
    uniformCount: 0,
    work: 0,
    suppliable: [...unsupplied.keys()],
    supply(name) {
      const text = unsupplied.get(name);
      if (text === undefined || unit.globals.names.has(name)) return;
      unsupplied.delete(name);
      lowerDeclarations(new Context(unit), tokenize({ name: HOST_FILE, text }));
    },
  };
  const context = new Context(unit);
  const body = context.block(() => context.attempt(() => lowerDeclarations(context, tokens)));
  unit.errors.throwIfAny();
  checkCalls(unit);
  // Lowering one instance can ask for more, which join this list.
  for (const instance of unit.instances) {
    const { definition } = instance.overload;
    if (definition && !instance.isLowered) lowerInstance(unit, instance, definition.syntax);
    unit.errors.throwIfAny();
  }
  return {
    functions: functionsOf(unit),
    initialize: { name: "initializeGlobals", parameters: [], result: VOID, body },
    uniforms: unit.uniforms,
    varyings: unit.varyings,
    outputs: unit.outputs.sort((a, b) => a.location - b.location).map(({ variable }) => variable),
    warnings: unit.warnings,
  };
}
