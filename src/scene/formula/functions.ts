/** The free functions of the formula language. */
import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/scene.ts";
import type { ProgramParameter } from "../../ir/program.ts";
import { FLOAT, VEC3 } from "../../ir/types.ts";
import { callable, fixed, options, whole } from "../arguments.ts";
import { type Color, color, decodeSrgb, parseHex } from "../color.ts";
import { chain, Formula, formulaOf, type Scalar, scalar } from "./formula.ts";
import { pick, record } from "./routine.ts";
import { Vector, vector } from "./vector.ts";

export interface ParamOptions {
  readonly min?: number;
  readonly max?: number;
  readonly step?: number;
}

/** A named value that can be changed without recompiling: a number, a vector or a colour. */
export function param(name: string, initial: number, range?: ParamOptions): Formula;
export function param(name: string, initial: readonly [number, number, number] | string, range?: ParamOptions): Vector;
export function param(name: string, given: unknown, range: ParamOptions = {}): Formula | Vector {
  if (typeof name !== "string" || !name) fail(messages.notName("The name of a parameter", name));
  const what = `The initial value of \`${name}\``;
  const { min, max, step } = options("param", range, ["min", "max", "step"]);
  for (const [key, value] of Object.entries(range)) if (value !== undefined) fixed(`The ${key} of \`${name}\``, value);
  const isColor = typeof given === "string";
  const parts = isColor ? parseHex(what, given) : Array.isArray(given) ? vector(what, given) : [given];
  const initial = parts.map((part) => fixed(what, part));
  const [low, high] = [min ?? -Infinity, max ?? Infinity];
  if (initial.some((part) => part < low || part > high)) fail(messages.notBetween(what, given, low, high));

  const filled = (value?: number): number[] | undefined => (value === undefined ? value : initial.map(() => value));
  const type = initial.length === 1 ? FLOAT : VEC3;
  const parameter: ProgramParameter = { name, type, initial, min: filled(min), max: filled(max), step, isColor };
  const components = initial.map((_, component) => new Formula({ kind: "parameter", parameter, component }));
  return type === FLOAT ? components[0] : new Vector(isColor ? components.map(decodeSrgb) : components);
}

/** `from` when `share` is 0, and `to` when it is 1. Colours mix in linear light. */
export function mix(from: Scalar, to: Scalar, share: Scalar): Formula;
export function mix(from: Color, to: Color, share: Scalar): Vector;
export function mix(from: unknown, to: unknown, share: Scalar): Formula | Vector {
  const what = "An end of mix";
  if (typeof from === "number" || from instanceof Formula)
    return formulaOf(scalar(what, to)).sub(from).mul(share).add(from);
  const [a, b] = [from, to].map((end) => new Vector(typeof end === "string" ? color(what, end) : vector(what, end)));
  return b.sub(a).mul(share).add(a);
}

/** The length of (a, b). */
export const hypot = (a: Scalar, b: Scalar): Formula => chain("hypot", a, b);

type State = readonly (Scalar | Vector)[];
type Current<Start extends State> = { -readonly [K in keyof Start]: Start[K] extends Vector ? Vector : Formula };
type Next<Start extends State> = { readonly [K in keyof Start]: Start[K] extends Vector ? Vector : Scalar };

export interface Iteration<Start extends State> {
  readonly start: Start;
  /** The most turns that it takes. */
  readonly times: number;
  /** Tested before each turn. */
  readonly while?: (state: Current<Start>) => Formula;
  readonly next: (state: Current<Start>, turn: Formula) => Next<Start>;
}

const MOST_TURNS = 10_000;

/** A loop that runs on the device, so that where it ends may depend on the position. It gives the last state. */
export function iterate<const Start extends State>(iteration: Iteration<Start>): Current<Start> {
  const { start, times, while: holds, next } = options("iterate", iteration, ["start", "times", "while", "next"]);
  const flatten = (what: string, state: unknown): Scalar[] =>
    Array.isArray(state) && state.length === start.length
      ? start.flatMap((part, i) => (part instanceof Vector ? vector(what, state[i]) : scalar(what, state[i])))
      : fail(messages.notState(what, state));
  const gather = (flat: Formula[]): Current<Start> => {
    const rest = [...flat];
    return start.map((part) =>
      part instanceof Vector ? new Vector(rest.splice(0, 3)) : rest.shift(),
    ) as Current<Start>;
  };

  const first = flatten("The start of iterate", start).map(formulaOf);
  const body = record(first.length + 1, ([turn, ...state]) => [
    holds ? scalar("What `while` returns", callable("The `while` of iterate", holds)(gather(state))) : 1,
    ...flatten("What `next` returns", callable("The `next` of iterate", next)(gather(state), turn)),
  ]);
  const turns = whole("The times of iterate", times, 0, MOST_TURNS);
  const last = new Formula({ kind: "loop", turns, body }, [...first, ...body.captured]);
  return gather(first.map((_, index) => pick(last, index)));
}
