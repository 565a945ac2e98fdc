import { Formula, formulaOf, type Rule, type Scalar } from "./formula.ts";

/**
 * Formulas laid out as a list of steps, so that running them takes no recursion and repeats no shared part. Values are
 * numbered: the variables, then what was captured, then the steps.
 */
export interface Routine {
  readonly arity: number;
  /** The parts that depend on none of the variables. They are worked out beforehand and passed after them. */
  readonly captured: readonly Formula[];
  readonly steps: readonly { readonly rule: Rule; readonly operands: readonly number[] }[];
  readonly results: readonly number[];
}

function layOut(variables: readonly Formula[], results: readonly Scalar[], level: number): Routine {
  const roots = results.map(formulaOf);
  const captured: Formula[] = [];
  const ordered: Formula[] = [];
  const seen = new Set(variables);
  const pending = roots.toReversed();
  for (let formula = pending.at(-1); formula; formula = pending.at(-1)) {
    const isCaptured = formula.level < level;
    const unseen = isCaptured ? undefined : formula.operands.find((operand) => !seen.has(operand));
    if (unseen) {
      pending.push(unseen);
      continue;
    }
    pending.pop();
    if (!seen.has(formula)) (isCaptured ? captured : ordered).push(formula);
    seen.add(formula);
  }
  const numbers = new Map([...variables, ...captured, ...ordered].map((formula, i) => [formula, i]));
  const numberOf = (formula: Formula): number => numbers.get(formula) as number;
  const steps = ordered.map(({ rule, operands }) => ({ rule, operands: operands.map(numberOf) }));
  return { arity: variables.length, captured, steps, results: roots.map(numberOf) };
}

/** A routine of no variables, which captures nothing. */
export const routineOf = (results: readonly Scalar[]): Routine => layOut([], results, 0);

let depth = 0;

/** Runs a JavaScript function once on stand-ins for its arguments, to learn what it computes. */
export function record(arity: number, compute: (variables: Formula[]) => readonly Scalar[]): Routine {
  const level = ++depth;
  try {
    const variables = Array.from({ length: arity }, () => new Formula({ kind: "variable" }, [], level));
    return layOut(variables, compute(variables), level);
  } finally {
    depth--;
  }
}

/** What each rule means for one kind of value: numbers, IR, or bounds. */
export type Meaning<T> = (rule: Exclude<Rule, { kind: "pick" }>, operands: T[]) => T | T[];

export function run<T>({ steps, results }: Routine, inputs: readonly T[], meaning: Meaning<T>): T[] {
  const values: (T | T[])[] = [...inputs];
  const valueAt = (index: number): T => values[index] as T;
  for (const { rule, operands } of steps) {
    values.push(rule.kind === "pick" ? (values[operands[0]] as T[])[rule.index] : meaning(rule, operands.map(valueAt)));
  }
  return results.map(valueAt);
}

export const pick = (results: Formula, index: number): Formula => new Formula({ kind: "pick", index }, [results]);

/** The same bounds, with those that move left to the host. */
export function hosted(lower: readonly Scalar[], upper: readonly Scalar[]): Scalar[] {
  const moves = (value: Scalar): boolean => typeof value !== "number";
  const values = [...lower, ...upper];
  const body = routineOf(values.filter(moves));
  const results = new Formula({ kind: "hosted", body, lowerCount: lower.filter(moves).length });
  let picked = 0;
  return values.map((value) => (moves(value) ? pick(results, picked++) : value));
}

const identities = new WeakMap<object, number>();
let identityCount = 0;

/** Text that stands for one object, and no other. */
export function identityOf(thing: object): string {
  if (!identities.has(thing)) identities.set(thing, identityCount++);
  return `#${identities.get(thing)}`;
}

/** Equal for routines that differ only in their inputs. */
export function structureOf({ captured, steps, results }: Routine): string {
  const spell = (rule: Rule): string | number => {
    if (rule.kind === "loop") return `${rule.turns}{${structureOf(rule.body)}}`;
    if (rule.kind === "hosted") return identityOf(rule);
    if (rule.kind === "parameter") return JSON.stringify(rule);
    return "name" in rule ? rule.name : "index" in rule ? rule.index : rule.kind;
  };
  return `${captured.length}:${steps.map(({ rule, operands }) => `${spell(rule)}(${operands})`).join("")}${results}`;
}
