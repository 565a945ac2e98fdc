/** Checks of what users pass. Each names the argument, and is thrown while their own line is still on the stack. */
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/scene.ts";
import { div, hypot, max } from "./formula/arithmetic.ts";
import { apply, type Scalar, scalar } from "./formula/formula.ts";
import { vector } from "./formula/vector.ts";

/** Keeps a moving divisor off zero. */
export const TINY = 1e-6;

/** Zero or more. A formula is held there. */
export function size(what: string, given: unknown): Scalar {
  const value = scalar(what, given);
  return typeof value === "number" && value < 0 ? fail(messages.negative(what, value)) : max(value, 0);
}

export function positive(what: string, given: unknown): Scalar {
  const value = scalar(what, given);
  if (typeof value !== "number") return max(value, TINY);
  return value > 0 ? value : fail(messages.notPositive(what, value));
}

export function between(what: string, given: unknown, low: number, high: number): Scalar {
  const value = scalar(what, given);
  if (typeof value === "number" && (value < low || value > high)) fail(messages.notBetween(what, value, low, high));
  return apply("clamp", value, low, high);
}

export const fixed = (what: string, given: unknown): number =>
  Number.isFinite(given) ? (given as number) : fail(messages.notFixed(what, given));

export function whole(what: string, given: unknown, low: number, high: number): number {
  const fits = typeof given === "number" && Number.isInteger(given) && given >= low && given <= high;
  return fits ? given : fail(messages.notWhole(what, given, low, high));
}

export const flag = (what: string, given: unknown): boolean =>
  typeof given === "boolean" ? given : fail(messages.notBoolean(what, given));

export const oneOf = <Choice extends string>(what: string, given: unknown, choices: readonly Choice[]): Choice =>
  choices.find((choice) => choice === given) ?? fail(messages.notOneOf(what, given, choices));

export const callable = <Fn>(what: string, given: Fn): Fn =>
  typeof given === "function" ? given : fail(messages.notFunction(what, given));

/** Comes back with a length of one. */
export function direction(what: string, given: unknown): Scalar[] {
  const parts = vector(what, given);
  const length = hypot(...parts);
  if (length === 0) fail(messages.notDirection(what, given));
  return parts.map((part) => div(part, typeof length === "number" ? length : max(length, TINY)));
}

/** Refuses a misspelt option, which would otherwise be ignored in silence. */
export function options<Options extends object>(
  owner: string,
  given: Options,
  known: readonly (keyof Options & string)[],
): Options {
  if (typeof given !== "object" || given === null || Array.isArray(given)) {
    fail(messages.notOptions(`The options of ${owner}`, given));
  }
  for (const name in given) if (!known.includes(name)) fail(messages.unknownOption(owner, name, known));
  return given;
}

/** `box(1, 2, 3)` must not pass for a cube. `sizes.map(box)` may, and is told by the list that it passes last. */
export function noSurplus(usage: string, surplus: readonly unknown[]): void {
  if (surplus.length > 0 && !Array.isArray(surplus[1])) fail(messages.surplus(usage));
}
