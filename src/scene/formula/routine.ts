import { Formula, formulaOf, moves, type Rule, type Scalar } from "./formula.ts";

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

function capturedBy(roots: readonly Formula[], level: number): Formula[] {
  const reached = new Set(roots);
  for (const formula of reached)
    if (formula.level >= level) for (const operand of formula.operands) reached.add(operand);
  return [...reached].filter((formula) => formula.level < level);
}

/** Counts through all routines, so that no earlier one's `place` can pass for one in the present routine. */
let nextPlace = 0;

/** Puts each formula after its operands. A chain of them may be far too long to recurse over. */
function layOut(variables: readonly Formula[], results: readonly Scalar[], level: number): Routine {
  const roots = results.map(formulaOf);
  const captured = level > 0 ? capturedBy(roots, level) : [];
  const first = nextPlace;
  const isUnplaced = ({ place }: Formula): boolean => place < first;
  const placeOf = ({ place }: Formula): number => place - first;
  for (const input of [...variables, ...captured]) input.place = nextPlace++;
  const steps: Routine["steps"][number][] = [];
  const pending = roots.toReversed();
  for (let formula = pending.pop(); formula; formula = pending.pop()) {
    const unplaced = isUnplaced(formula) && formula.operands.find(isUnplaced);
    if (unplaced) pending.push(formula, unplaced);
    else if (isUnplaced(formula)) {
      formula.place = nextPlace++;
      steps.push({ rule: formula.rule, operands: formula.operands.map(placeOf) });
    }
  }
  return { arity: variables.length, captured, steps, results: roots.map(placeOf) };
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

/** What is still stays out of the routine, since a large scene has many thousands of such numbers. */
export function mapMoving<T>(values: readonly Scalar[], compute: (routine: Routine) => T[]): (T | number)[] {
  const computed = compute(routineOf(values.filter(moves)));
  let taken = 0;
  return values.map((value) => (moves(value) ? computed[taken++] : value));
}

/** The same bounds, with those that move left to the host. */
export const hosted = (lower: readonly Scalar[], upper: readonly Scalar[]): Scalar[] =>
  mapMoving([...lower, ...upper], (body) => {
    const results = new Formula({ kind: "hosted", body, lowerCount: lower.filter(moves).length });
    return body.results.map((_, i) => pick(results, i));
  });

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
