import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/render.ts";

export const LIMITS = {
  side: 16_384,
  samples: 1024,
  frames: 10_000_000,
  fps: 10_000,
  /** Beyond this a 32-bit float no longer tells one second from the next. */
  seconds: 2 ** 24,
  threads: 256,
} as const;

export function checkWhole(name: string, value: number, min: number, max: number): number {
  const fits = Number.isInteger(value) && value >= min && value <= max;
  return fits ? value : fail(messages.notWhole(name, value, min, max));
}

export function checkRange(name: string, value: number, min: number, max: number): number {
  const fits = Number.isFinite(value) && value >= min && value <= max;
  return fits ? value : fail(messages.notInRange(name, value, min, max));
}

export function checkOneOf<T>(name: string, value: T, choices: readonly T[]): T {
  return choices.includes(value) ? value : fail(messages.notOneOf(name, value, choices));
}

const KINDS = {
  "a string": (value: unknown) => typeof value === "string",
  "an array": Array.isArray,
  "a Date": (value: unknown) => value instanceof Date,
};

/** For callers in JavaScript, who bring Buffers, parsed JSON and dates as text. */
export function checkKind<T>(name: string, value: T, kind: keyof typeof KINDS): T {
  return KINDS[kind](value) ? value : fail(messages.wrongKind(name, value, kind));
}

export function checkSize(width: number, height: number): void {
  const fits = (side: number): boolean => Number.isInteger(side) && side >= 1 && side <= LIMITS.side;
  if (!fits(width) || !fits(height)) fail(messages.badSize(width, height, LIMITS.side));
}
