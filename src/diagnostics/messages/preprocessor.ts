import { didYouMean } from "../suggest.ts";

const LOOKALIKES: Readonly<Record<string, string>> = {
  "。": ".",
  "、": ",",
  "【": "[",
  "】": "]",
  "《": "<",
  "》": ">",
};

export function strayCharacter(character: string): string {
  const code = `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
  const plain = /[！-～]/.test(character) ? character.normalize("NFKC") : LOOKALIKES[character];
  if (plain) return `\`${character}\` is a full-width character (${code}). Type the ASCII \`${plain}\` instead.`;
  if (/[\p{Pd}−]/u.test(character)) return `\`${character}\` is a typographic dash (${code}). Type \`-\` instead.`;
  if (character === "\0") return "This file holds NUL bytes, so it is binary or UTF-16. Save the shader as UTF-8 text.";
  if (character === "\ufffd")
    return "This is not UTF-8 text. Only comments may be in another encoding, and UTF-16 files must be saved as UTF-8.";
  if (character === "\\") return "A `\\` continues a line only as its very last character. Look for a space after it.";
  if (character === "#") {
    return "`#` must start its line. WebGL has no `#` and `##` operators to quote and paste in macros.";
  }
  if (character === "`") return "GLSL has no backticks. If these are Markdown's fences, delete their lines.";
  if (/["'“”‘’]/.test(character)) return "GLSL has no strings or quotes.";
  const shown = /\p{C}/u.test(character) ? code : `\`${character}\` (${code})`;
  return `The character ${shown} can stand only in a comment.`;
}

export const unclosedComment = (): string => "This comment is never closed with `*/`.";
export const sourceTooLong = (limit: number): string => `This file is longer than the limit of ${limit} characters.`;

export const unknownDirective = (name: string, known: Iterable<string>): string =>
  `There is no directive \`#${name}\`.${didYouMean(name, known)}`;
export const errorDirective = (text: string): string => `#error ${text}`;
export const textAfterDirective = (name: string): string => `Unexpected text at the end of this \`#${name}\`.`;
export const withoutIf = (name: string): string => `This \`#${name}\` has no \`#if\`.`;
export const afterElse = (name: string): string => `This \`#${name}\` comes after its \`#else\`.`;
export const unclosedIf = (): string => "This conditional is never closed with `#endif`.";
export const undefinedInCondition = (name: string, macros: Iterable<string>): string =>
  `\`${name}\` is not defined, and GLSL ES does not take it as 0. Test it with \`defined(${name})\`.${didYouMean(name, macros)}`;
export const badCondition = (): string => "A directive can compute only with integers.";
export const divisionByZero = (): string => "This directive divides by zero.";

export const versionNotFirst = (): string => "`#version` must come before everything else in the file.";
export const unsupportedVersion = (version: string): string =>
  `GLSL \`${version}\` is not supported. Use \`#version 300 es\` or \`#version 100\`.`;
export const otherVersion = (version: string): string =>
  `GLSL \`${version}\` is compiled by the rules of WebGL, so what it adds to GLSL ES 3.00 is not supported.`;
export const badExtension = (): string => "Write `#extension NAME : require`, `enable`, `warn` or `disable`.";
export const unsupportedExtension = (name: string): string => `The extension \`${name}\` is not supported.`;

export const reservedMacro = (name: string): string => `The macro name \`${name}\` is reserved.`;
export const macroRedefined = (name: string, where: string): string =>
  `The macro \`${name}\` already has another definition, at ${where}. \`#undef\` it first.`;
export const repeatedMacroParameter = (name: string): string => `This macro has two parameters named \`${name}\`.`;
export const unclosedMacroCall = (name: string): string => `This use of the macro \`${name}\` has no closing \`)\`.`;
export const macroArgumentCount = (name: string, expected: number, given: number): string =>
  `The macro \`${name}\` takes ${expected} argument${expected === 1 ? "" : "s"}, but gets ${given}.`;
export const tooManyTokens = (limit: number): string =>
  `With its macros expanded, this shader passes the limit of ${limit} tokens.`;
export const macrosTooDeep = (limit: number): string => `Macros are nested here past the limit of ${limit} levels.`;

export const badInclude = (): string => 'Write `#include "path"`.';
export const includeCycle = (names: readonly string[]): string =>
  `These files include each other: ${names.join(" -> ")}.`;
export const includesTooDeep = (limit: number): string => `Includes are nested here past the limit of ${limit} levels.`;
export const tokenTooLong = (limit: number): string => `A name or a number can have at most ${limit} characters.`;
export const badMacroName = (name: string): string => `\`${name}\` cannot be defined, because it is not a name.`;
