import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/render.ts";
import { didYouMean } from "../diagnostics/suggest.ts";
import type { ProgramParameter } from "../ir/program.ts";
import { nameOf, scalarKindsOf } from "../ir/types.ts";
import type { ParameterValues } from "./state.ts";

/** A number, a truth value, a list of them, or text such as `0.5`, `1,0,0`, `true` or `#ff8800`. */
export type ParameterValue = number | boolean | string | ArrayLike<number | boolean>;

const WORDS: Readonly<Record<string, number>> = { true: 1, false: 0, "": Number.NaN };

function parse(text: string, count: number): number[] {
  const digits = /^#((?:[\da-f]{3,4}){1,2})$/i.exec(text)?.[1];
  if (!digits) return text.split(",").map((part) => Number(WORDS[part.trim()] ?? part));
  const pairs = (digits.length > 4 ? digits : digits.replace(/./g, "$&$&")).match(/../g) ?? [];
  const color = pairs.map((pair) => Number.parseInt(pair, 16) / 255);
  return color.length === 3 && count === 4 ? [...color, 1] : color;
}

function numbersFor({ name, type }: ProgramParameter, value: ParameterValue): number[] {
  const kinds = scalarKindsOf(type);
  const list = typeof value === "string" ? parse(value, kinds.length) : typeof value === "object" ? value : [value];
  const given = Array.from(list ?? [], Number);
  const numbers = given.length === 1 && type.kind === "vector" ? kinds.map(() => given[0]) : given;
  if (numbers.length !== kinds.length || !numbers.every(Number.isFinite)) {
    fail(messages.badParameter(name, nameOf(type), kinds.length, String(value)));
  }
  const fits = (n: number, i: number): boolean =>
    kinds[i] === "int" ? n === (n | 0) : kinds[i] !== "uint" || n === n >>> 0;
  return numbers.every(fits) ? numbers : fail(messages.notAnInteger(name, nameOf(type), String(value)));
}

/** Checks the user's settings against a program's parameters. One number fills a vector. */
export function resolveParameters(
  parameters: readonly ProgramParameter[],
  settings: Readonly<Record<string, ParameterValue>> = {},
): ParameterValues {
  const names = parameters.map(({ name }) => name);
  return new Map(
    Object.entries(settings).map(([name, value]) => {
      const parameter = parameters[names.indexOf(name)];
      if (!parameter) fail(messages.unknownParameter(name, names, didYouMean(name, names)));
      return [name, numbersFor(parameter, value)];
    }),
  );
}
