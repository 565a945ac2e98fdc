import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/scene.ts";
import { size } from "./arguments.ts";
import { add, div } from "./formula/arithmetic.ts";
import { apply, type Scalar } from "./formula/formula.ts";
import { type Vec3, Vector, vector } from "./formula/vector.ts";

/** `"#rgb"` or `"#rrggbb"` in sRGB, or red, green and blue in linear light. */
export type Color = string | Vec3;

export function parseHex(what: string, text: string): number[] {
  const digits = /^#((?:[\da-f]{3}){1,2})$/i.exec(text)?.[1] ?? fail(messages.notColor(what, text));
  const value = Number.parseInt(digits.length === 3 ? digits.replace(/./g, "$&$&") : digits, 16);
  return [16, 8, 0].map((shift) => ((value >> shift) & 255) / 255);
}

export function decodeSrgb(encoded: Scalar): Scalar {
  const curved = apply("pow", div(add(encoded, 0.055), 1.055), 2.4);
  return apply("select", apply("le", encoded, 0.04045), div(encoded, 12.92), curved);
}

/** Checks what a user gave as a colour, and gives it in linear light. */
export function color(what: string, given: unknown): Scalar[] {
  if (typeof given === "string") return parseHex(what, given).map(decodeSrgb);
  const isVector = given instanceof Vector || (Array.isArray(given) && given.length === 3);
  return isVector ? vector(what, given).map((part) => size(what, part)) : fail(messages.notColor(what, given));
}
