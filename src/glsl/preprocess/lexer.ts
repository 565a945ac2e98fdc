import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/preprocessor.ts";
import type { SourceFile, Span } from "../../diagnostics/span.ts";
import { LIMITS } from "../limits.ts";

export interface Token extends Span {
  /** A `stray` is a character that GLSL lacks. It is an error only if it reaches the parser. */
  readonly kind: "word" | "number" | "punctuation" | "string" | "stray" | "end";
  readonly text: string;
  /** What separates it from the token before. */
  readonly gap: "none" | "space" | "line";
  /** Set on a macro's name that was met inside that macro, and so never expands. */
  readonly isInert: boolean;
}

// `\s` takes in the byte-order mark and the no-break spaces; web pages add the zero-width ones, and DOS its end mark.
// biome-ignore lint/suspicious/noControlCharactersInRegex: that end mark is one
const BLANK = /[^\S\r\n]+|[\r\n]\s*|\/\/[^\r\n]*|\/\*[\s\S]*?\*\/|[\u200b-\u200f\u2060\x1a]/y;
const WORD = /[A-Za-z_]\w*/y;
const NUMBER = /0[xX]\w*|\.?\d[\d.]*(?:[eE][+-]\d)?[\w.]*/y;
const PUNCTUATION = /[(){}[\],;?:~]|\.(?!\d)|\+\+|--|&&|\|\||\^\^|(?:<<|>>|[-+*/%<>=!&|^])=?/y;
const STRING = /"[^"\r\n]*"|'[^'\r\n]*'/y;
const STRAY = /./suy;
const PATTERNS = { word: WORD, number: NUMBER, punctuation: PUNCTUATION, string: STRING, stray: STRAY };

/** The text without its line continuations, and for each of them where it stood in the result and how long it was. */
function joinLines(original: string): { text: string; joins: { at: number; length: number }[] } {
  // In GBK, Big5 and Shift-JIS a character's second byte can be a backslash, which must not swallow the next line.
  const continuation = original.includes("\ufffd") ? /(?<!\P{ASCII})\\(?:\r\n?|\n)/gu : /\\(?:\r\n?|\n)/g;
  const joins: { at: number; length: number }[] = [];
  let removed = 0;
  const text = original.replace(continuation, ({ length }, offset: number) => {
    joins.push({ at: offset - removed, length });
    removed += length;
    return "";
  });
  return { text, joins };
}

/** Gives a file's tokens one by one, and then its `end` token for ever. */
export function lexerOf(file: SourceFile): () => Token {
  if (file.text.length > LIMITS.characters) fail(messages.sourceTooLong(LIMITS.characters), { file, start: 0, end: 0 });
  const { text, joins } = joinLines(file.text);
  let position = 0;
  let [joinsPassed, shift] = [0, 0];
  let allowsStrings = false;
  let previous: Token | undefined;

  const matches = (pattern: RegExp): boolean => {
    pattern.lastIndex = position;
    return pattern.test(text);
  };
  /** Tries the commonest kinds first. */
  const matchKind = (): keyof typeof PATTERNS => {
    if (matches(PUNCTUATION)) return "punctuation";
    if (matches(WORD)) return "word";
    if (matches(NUMBER)) return "number";
    if (allowsStrings && matches(STRING)) return "string";
    matches(STRAY);
    return "stray";
  };
  const originalOffset = (offset: number): number => {
    while (joinsPassed < joins.length && joins[joinsPassed].at <= offset) shift += joins[joinsPassed++].length;
    return offset + shift;
  };

  return () => {
    let gap: Token["gap"] = previous ? "none" : "line";
    for (; matches(BLANK); position = BLANK.lastIndex) {
      gap = gap === "line" || text[position] === "\n" || text[position] === "\r" ? "line" : "space";
    }
    const start = originalOffset(position);
    if (position === text.length) {
      return { kind: "end", text: "", gap: "line", isInert: false, file, start, end: start, expandedFrom: undefined };
    }
    if (text.startsWith("/*", position)) fail(messages.unclosedComment(), { file, start, end: start + 2 });
    if (gap === "line") allowsStrings = false;

    const kind = matchKind();
    const spelling = text.slice(position, PATTERNS[kind].lastIndex);
    position += spelling.length;

    // Only directives that name files have strings. Elsewhere a quote must not hide the start of a comment.
    if (previous?.text === "#" && previous.gap === "line") allowsStrings = /^(include|pragma|iChannel)/.test(spelling);
    const end = originalOffset(position - 1) + 1;
    if (spelling.length > LIMITS.tokenLength) fail(messages.tokenTooLong(LIMITS.tokenLength), { file, start, end });
    previous = { kind, text: spelling, gap, isInert: false, file, start, end, expandedFrom: undefined };
    return previous;
  };
}

/** All of a file's tokens, with the `end`. */
export function tokenize(file: SourceFile): Token[] {
  const next = lexerOf(file);
  const tokens = [next()];
  while (tokens[tokens.length - 1].kind !== "end") tokens.push(next());
  return tokens;
}

/** An `end` token just after another. */
export const endAfter = (token: Token): Token => ({ ...token, kind: "end", text: "", start: token.end });
