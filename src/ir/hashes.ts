import { isConstant, numbersOf } from "./constants.ts";
import type { Block, Operation, Value, Variable } from "./nodes.ts";
import type { OperationName } from "./operations.ts";
import { operandsOf, walk } from "./walk.ts";

/** The operations that a hash can end in, and those that carry a rounding towards its end. */
const ENDS = new Set<OperationName>(["fract", "floatBitsToInt", "floatBitsToUint"]);
const CARRIERS = new Set<OperationName>(["add", "sub", "mul", "dot", "fract"]);

/** Each is traced through its whole function, so this keeps the time in step with the size. */
const MOST_HASHES = 256;

const is = (value: Value, name: OperationName): value is Operation =>
  value.kind === "operation" && value.operation === name;

const isCarrier = (value: Value): value is Operation => value.kind === "operation" && CARRIERS.has(value.operation);
const isWave = (value: Value): value is Operation => is(value, "sin") || is(value, "cos") || is(value, "tan");
const isLarge = (value: Value): boolean => isConstant(value) && Math.abs(numbersOf(value)[0]) >= 100;

/** Every value that a function stores to each variable. */
type Stores = ReadonlyMap<Variable, readonly Value[]>;

/** The given values, and all that flows into them through variables and carriers. */
function sourcesOf(values: readonly Value[], stores: Stores): Value[] {
  const sources = new Set(values);
  const expanded = new Set<Variable>();
  for (const value of sources) {
    if (value.kind === "extract" || value.kind === "construct" || isCarrier(value)) {
      for (const operand of operandsOf(value)) sources.add(operand);
    } else if (value.kind === "load" && !expanded.has(value.place.variable)) {
      expanded.add(value.place.variable);
      for (const stored of stores.get(value.place.variable) ?? []) sources.add(stored);
    }
  }
  return [...sources];
}

/** What a hash that ends in this operation is computed from, if one does. */
function hashedBy({ operation, operands }: Operation, stores: Stores): readonly Value[] {
  const [product] = operands;
  if (operation !== "fract") return operands;
  if (!is(product, "mul")) return [];
  const isFraction = (factor: Value): boolean => sourcesOf([factor], stores).some((source) => is(source, "fract"));
  if (product.operands.every(isFraction)) return operands;
  if (!product.operands.some(isLarge)) return [];
  return sourcesOf(operands, stores)
    .filter(isWave)
    .flatMap((wave) => wave.operands);
}

/**
 * Keeps the arithmetic of a function's hashes from being fused. A hash takes the fraction of a product of fractions or of
 * a magnified sine, or the bits of a float, and so turns one rounding into different noise.
 * Unfused, every CPU draws the same noise.
 */
export function markHashes(body: Block): void {
  const stores = new Map<Variable, Value[]>();
  const ends: Operation[] = [];
  const record = (variable: Variable, value: Value): void => {
    const earlier = stores.get(variable);
    if (earlier) earlier.push(value);
    else stores.set(variable, [value]);
  };
  walk(body, (statement) => {
    if (statement.kind === "store") record(statement.place.variable, statement.value);
    else if (statement.kind === "declare" && statement.initial) record(statement.variable, statement.initial);
    else if (statement.kind === "operation" && ENDS.has(statement.operation)) ends.push(statement);
  });
  for (const end of ends.slice(0, MOST_HASHES)) {
    for (const source of sourcesOf(hashedBy(end, stores), stores)) if (isCarrier(source)) source.isUnfused = true;
  }
}
