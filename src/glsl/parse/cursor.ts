import { fail } from "../../diagnostics/diagnostic.ts";
import { strayCharacter } from "../../diagnostics/messages/preprocessor.ts";
import * as messages from "../../diagnostics/messages/syntax.ts";
import { joinSpans, type Span } from "../../diagnostics/span.ts";
import { type Language, RESERVED_WORDS } from "../language.ts";
import { LIMITS } from "../limits.ts";
import { endAfter, type Token } from "../preprocess/lexer.ts";

/** A position in a list of tokens that closes with an `end`. */
export class Cursor {
  readonly language: Language;
  token: Token;
  /** How deeply the syntax being read is nested. */
  depth = 0;
  position = 0;
  private readonly tokens: readonly Token[];

  constructor(tokens: readonly Token[], language: Language) {
    this.tokens = tokens;
    this.language = language;
    this.token = tokens[0];
  }

  peek(ahead: number): Token {
    return this.tokens[Math.min(this.position + ahead, this.tokens.length - 1)];
  }

  advance(): Token {
    const { token } = this;
    if (token.kind !== "end") this.token = this.tokens[++this.position];
    return token;
  }

  at(text: string): boolean {
    return this.token.text === text;
  }

  accept(text: string): boolean {
    if (this.token.text !== text) return false;
    this.advance();
    return true;
  }

  expect(text: string): void {
    if (this.accept(text)) return;
    const { token } = this;
    // What is missing at the end of a line belongs to that line, not to the next.
    const isAtLineEnd = token.gap === "line" && this.position > 0;
    this.fail(messages.expectedToken(text, token.text), isAtLineEnd ? endAfter(this.peek(-1)) : token);
  }

  fail(message: string, span: Span = this.token): never {
    return this.token.kind === "stray" ? fail(strayCharacter(this.token.text), this.token) : fail(message, span);
  }

  word(): Token {
    return this.token.kind === "word" ? this.advance() : this.fail(messages.expectedName(this.token.text));
  }

  /** A word that a declaration may introduce. */
  name(): Token {
    const name = this.word();
    return RESERVED_WORDS[this.language.version].has(name.text) ? fail(messages.reservedWord(name.text), name) : name;
  }

  /** Items between commas, and then `closing`. */
  listUntil<Item>(closing: string, read: () => Item): Item[] {
    const items: Item[] = [];
    if (this.accept(closing)) return items;
    do items.push(read());
    while (this.accept(","));
    this.expect(closing);
    return items;
  }

  /** Arguments or parameters, after their `(`. A lone `void` stands for none. */
  callList<Item>(read: () => Item): Item[] {
    if (this.at("void") && this.peek(1).text === ")") this.advance();
    return this.listUntil(")", read);
  }

  /** Goes to just after the `}` of an earlier `{`. Returns whether it could: the braces from there on must pair up. */
  leaveBraces(opening: number): boolean {
    let [open, closing] = [0, 0];
    for (let i = opening; i < this.tokens.length && open >= 0; i++) {
      open += Number(this.tokens[i].text === "{") - Number(this.tokens[i].text === "}");
      if (open === 0) closing ||= i;
    }
    if (open !== 0) return false;
    [this.position, this.token, this.depth] = [closing + 1, this.tokens[closing + 1], 0];
    return true;
  }

  rest(): Token[] {
    return this.tokens.slice(this.position, -1);
  }

  /** From `start` to the last token read. */
  spanFrom(start: Span): Span {
    return joinSpans(start, this.tokens[this.position - 1]);
  }

  /** Goes one level deeper, and returns the depth to restore afterwards. */
  descend(): number {
    if (this.depth >= LIMITS.nesting) fail(messages.nestedTooDeeply(LIMITS.nesting), this.token);
    return this.depth++;
  }
}
