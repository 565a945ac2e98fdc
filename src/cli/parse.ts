/** Parsers for options' values. Each gives the value, or tells commander what form was expected. */
import { InvalidArgumentError } from "commander";
import * as messages from "../diagnostics/messages/cli.ts";
import type { Size } from "../render/state.ts";

export function expected(form: string): never {
  throw new InvalidArgumentError(messages.expected(form));
}

export function parseNumber(text: string): number {
  return text.trim() && Number.isFinite(Number(text)) ? Number(text) : expected("a number");
}

/** Also takes a ratio such as 30000/1001. */
export function parsePositive(text: string): number {
  const [top, bottom = 1, ...rest] = text.split("/").map(parseNumber);
  return top > 0 && bottom > 0 && rest.length === 0 ? top / bottom : expected("a number above zero");
}

export const parseCount = (text: string): number =>
  /^0*[1-9]\d*$/.test(text) ? Number(text) : expected("a whole number above zero");

/** A parser of numbers between commas, as many as one of `counts`. */
export const parseNumbers =
  (form: string, ...counts: number[]) =>
  (text: string): number[] =>
    counts.includes(text.split(",").length) ? text.split(",").map(parseNumber) : expected(form);

export function parseSize(text: string): Size {
  const [, width, height] = /^(\d+)[x×](\d+)$/i.exec(text) ?? expected("WIDTHxHEIGHT, such as 1920x1080");
  return { width: Number(width), height: Number(height) };
}

/** The time is taken as UTC, so that the picture is the same everywhere. */
export function parseDate(text: string): Date {
  if (text === "now") return new Date(Date.now() - 60_000 * new Date().getTimezoneOffset());
  const [, day, clock = "00:00"] = /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+)Z?)?$/.exec(text) ?? [];
  const date = new Date(`${day}T${clock}Z`);
  // JavaScript would take 31 February for a day in March.
  return date.toJSON()?.startsWith(day) ? date : expected("now, or a date such as 2024-06-21 or 2024-06-21T18:30");
}

const KEY_CODES: Readonly<Record<string, number>> = {
  ...{ backspace: 8, tab: 9, enter: 13, shift: 16, ctrl: 17, alt: 18, escape: 27, space: 32 },
  ...{ left: 37, up: 38, right: 39, down: 40 },
};

export function parseKeys(text: string): number[] {
  return text.split(",").map((key) => {
    if (/^[a-z\d]$/i.test(key)) return key.toUpperCase().charCodeAt(0);
    if (/^\d+$/.test(key)) return Number(key);
    const name = key.toLowerCase();
    return Object.hasOwn(KEY_CODES, name)
      ? KEY_CODES[name]
      : expected(`letters, key codes or ${Object.keys(KEY_CODES).join(", ")}`);
  });
}

export const collect = (text: string, earlier: readonly string[] = []): string[] => [...earlier, text];

/** A parser that gathers `name=value` pairs. Without `fallback`, the value is required. */
export const collectPairs =
  (form: string, fallback?: string) =>
  (text: string, earlier: Readonly<Record<string, string>> = {}): Record<string, string> => {
    const [, name, value = fallback] = /^([^=]+)(?:=(.*))?$/s.exec(text) ?? [];
    return name && value !== undefined ? { ...earlier, [name]: value } : expected(form);
  };
