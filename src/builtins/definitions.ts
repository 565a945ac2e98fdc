import { defineFunction } from "../ir/builder.ts";
import { isConstant } from "../ir/constants.ts";
import type { Constant, IrFunction, Operation, Sample, Texture } from "../ir/nodes.ts";
import type { OperationName } from "../ir/operations.ts";
import { nameOf } from "../ir/types.ts";
import { COMMON } from "./common.ts";
import { EXPONENTIAL } from "./exponential.ts";
import { eachComponent, type Formula } from "./formula.ts";
import { INTEGERS } from "./integers.ts";
import { MATRICES } from "./matrices.ts";
import { PACKING } from "./packing.ts";
import { lookupOf } from "./textures/lookup.ts";
import { TRIGONOMETRY } from "./trigonometry.ts";
import { VECTORS } from "./vectors.ts";

/** The operations that are a primitive for every kind of operand, and the two that compare neighbouring pixels. */
type Intrinsic =
  | ("add" | "sub" | "mul" | "eq" | "and" | "or" | "xor" | "not" | "shl" | "shr" | "select")
  | ("floatBitsToInt" | "floatBitsToUint" | "intBitsToFloat" | "uintBitsToFloat")
  | ("abs" | "min" | "max" | "floor" | "ceil" | "trunc" | "round" | "sqrt" | "dFdx" | "dFdy");

function componentwise<Name extends string>(formulas: Record<Name, Formula>): Record<Name, Formula> {
  const entries = Object.entries<Formula>(formulas).map(([name, formula]) => [name, eachComponent(formula)]);
  return Object.fromEntries(entries);
}

const FORMULAS: Partial<Record<OperationName, Formula>> = {
  ...componentwise({ ...COMMON, ...INTEGERS, ...EXPONENTIAL, ...TRIGONOMETRY }),
  ...VECTORS,
  ...MATRICES,
  ...PACKING,
} satisfies Record<Exclude<OperationName, Intrinsic>, Formula>;

/** These are cheaper when their second operand is known. */
const SPECIALISED = new Set(["pow", "div", "rem", "level", "bias"]);

/** Constants would otherwise grow the table without end, in a server that compiles shader after shader. */
const MOST_REMEMBERED = 4096;

const operationDefinitions = new Map<string, IrFunction>();
const lookupDefinitions = new WeakMap<Texture, Map<string, IrFunction>>();

function define(name: string, { operands, type }: Operation | Sample, formula: Formula, known?: Constant): IrFunction {
  const parameters = Object.fromEntries(operands.map((operand, i) => ["abc"[i], operand.type]));
  return defineFunction(name, parameters, type, (builder, ...given) =>
    formula(...(known ? given.with(1, builder.expr(known)) : given)),
  );
}

function tableOf(instruction: Operation | Sample): Map<string, IrFunction> {
  if (instruction.kind === "operation") return operationDefinitions;
  const table = lookupDefinitions.get(instruction.texture) ?? new Map<string, IrFunction>();
  lookupDefinitions.set(instruction.texture, table);
  return table;
}

/**
 * The function that computes a texture lookup, or an operation that has no primitive, from the instruction's operands.
 * It may use other operations in turn. Every evaluator on the CPU gets its bits from here.
 */
export function definitionOf(instruction: Operation | Sample): IrFunction {
  const { operands } = instruction;
  const [name, offset] =
    instruction.kind === "sample" ? [instruction.mode, instruction.offset] : [instruction.operation];
  const known = SPECIALISED.has(name) && isConstant(operands[1]) ? operands[1] : undefined;
  const isUnfused = instruction.kind === "operation" && instruction.isUnfused;
  const key = `${name} ${operands.map(({ type }) => nameOf(type))} ${known?.words} ${offset} ${isUnfused}`;
  const table = tableOf(instruction);
  let definition = table.get(key);
  if (!definition) {
    const formula = instruction.kind === "sample" ? lookupOf(instruction) : FORMULAS[instruction.operation];
    if (!formula) throw new TypeError(`${name} is intrinsic, and has no definition`);
    definition = define(name, instruction, formula, known);
    if (isUnfused) for (const inner of definition.body) if (inner.kind === "operation") inner.isUnfused = true;
    if (table.size === MOST_REMEMBERED) table.clear();
    table.set(key, definition);
  }
  return definition;
}
