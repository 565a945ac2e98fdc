import { isConstant, numbersOf } from "./constants.ts";
import type { Block, Operation, Value, Variable } from "./nodes.ts";
import { operandsOf, walk } from "./walk.ts";

const CARRIERS: ReadonlySet<string> = new Set(["add", "sub", "mul", "dot", "fract"] satisfies Operation["operation"][]);

/** Each is traced through its whole function, so this keeps the time in step with the size. */
const MOST_HASHES = 256;

const is = (value: Value, name: Operation["operation"]): value is Operation =>
  value.kind === "operation" && value.operation === name;

const isWave = (value: Value): value is Operation => is(value, "sin") || is(value, "cos") || is(value, "tan");
const isLarge = (value: Value): boolean => isConstant(value) && Math.abs(numbersOf(value)[0]) >= 100;

/**
 * Keeps the arithmetic of a function's hashes from being fused. A hash takes the fraction of a product of fractions or of
 * a magnified sine, or the bits of a float, and so turns one rounding into different noise.
 * Unfused, every CPU draws the same noise.
 */
export function markHashes(body: Block): void {
  const stored = new Map<Variable, Value[]>();
  const ends: Operation[] = [];
  walk(body, (statement) => {
    const [variable, value] =
      statement.kind === "store"
        ? [statement.place.variable, statement.value]
        : statement.kind === "declare"
          ? [statement.variable, statement.initial]
          : [];
    if (variable && value) (stored.get(variable) ?? stored.set(variable, []).get(variable))?.push(value);
    if (statement.kind === "operation" && /^(fract|floatBitsTo)/.test(statement.operation)) ends.push(statement);
  });

  const sourcesOf = (start: readonly Value[]): Value[] => {
    const sources = new Set(start);
    const expanded = new Set<Variable>();
    for (const value of sources) {
      let next: readonly Value[] = [];
      if (value.kind === "load" && !expanded.has(value.place.variable)) {
        expanded.add(value.place.variable);
        next = stored.get(value.place.variable) ?? [];
      } else if (value.kind === "extract" || value.kind === "construct") next = operandsOf(value);
      else if (value.kind === "operation" && CARRIERS.has(value.operation)) next = value.operands;
      for (const source of next) sources.add(source);
    }
    return [...sources];
  };
  const isFraction = (value: Value): boolean => sourcesOf([value]).some((source) => is(source, "fract"));

  /** What a hash that ends in this operation is computed from, if one does. */
  const hashedBy = ({ operation, operands }: Operation): readonly Value[] => {
    const [product] = operands;
    if (operation !== "fract") return operands;
    if (!is(product, "mul")) return [];
    if (product.operands.every(isFraction)) return operands;
    const waves = sourcesOf(product.operands.some(isLarge) ? operands : []).filter(isWave);
    return waves.flatMap((wave) => wave.operands);
  };

  for (const end of ends.slice(0, MOST_HASHES)) {
    for (const source of sourcesOf(hashedBy(end))) {
      if (source.kind === "operation" && CARRIERS.has(source.operation)) source.isUnfused = true;
    }
  }
}
