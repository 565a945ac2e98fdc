import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/preprocessor.ts";
import { describeSpan, joinSpans, type Span } from "../../diagnostics/span.ts";
import { LIMITS } from "../limits.ts";
import { endAfter, type Token } from "./lexer.ts";

interface Macro {
  readonly name: Token;
  /** Each parameter's position, for a macro that is used like a function. */
  readonly parameters?: ReadonlyMap<string, number>;
  readonly body: readonly Token[];
  /** A host's definition, which gives way to the shader's. */
  readonly isDefault: boolean;
}

/** The macros of one compilation, and its count of tokens. */
export class Macros {
  readonly defined = new Map<string, Macro>();
  /** Macros such as `__LINE__`, whose number depends on where they stand. */
  readonly computed = new Map<string, (use: Token) => number>();
  /** Those being expanded now, which do not expand again inside themselves. */
  readonly active = new Set<Macro>();
  private tokensSpent = 0;

  has(name: string): boolean {
    return this.defined.has(name) || this.computed.has(name);
  }

  define(macro: Macro): void {
    const spell = ({ parameters, body }: Macro): string =>
      `${parameters && [...parameters.keys()]} ${body.map(({ text }) => text).join(" ")}`;
    const earlier = this.defined.get(macro.name.text);
    if (earlier && !earlier.isDefault && spell(earlier) !== spell(macro)) {
      fail(messages.macroRedefined(macro.name.text, describeSpan(earlier.name)), macro.name);
    }
    this.defined.set(macro.name.text, macro);
  }

  spend(tokens: number, span: Span): void {
    this.tokensSpent += tokens;
    if (this.tokensSpent > LIMITS.tokens) fail(messages.tooManyTokens(LIMITS.tokens), span);
  }

  /** Expands a list that stands alone: an argument, or the rest of a directive. */
  expand(tokens: readonly Token[], depth = 0): readonly Token[] {
    if (!tokens.some(({ text }) => this.has(text))) return tokens;
    const expander = this.expanderOf(tokens, depth);
    const result: Token[] = [];
    for (let token = expander.next(); token.kind !== "end"; token = expander.next()) result.push(token);
    return result;
  }

  expanderOf(tokens: readonly Token[], depth = 0): Expander {
    let position = 0;
    return new Expander(this, () => tokens[position++] ?? endAfter(tokens[tokens.length - 1]), depth);
  }
}

/** Written out, since a spread takes several times as long. */
const copyOf = ({ kind, text, gap, isInert, file, start, end }: Token, expandedFrom: Span): Token => ({
  kind,
  text,
  gap,
  isInert,
  file,
  start,
  end,
  expandedFrom,
});

/** Replaces macros in a stream of tokens, rescanning each replacement together with what follows it. */
export class Expander {
  private readonly macros: Macros;
  private readonly source: () => Token;
  private readonly depth: number;
  private readonly frames: { readonly macro: Macro; readonly tokens: readonly Token[]; position: number }[] = [];
  private putBack: Token | undefined;
  /** While arguments are read: the macros that ended among them. As in ANGLE, they stay active until that is done. */
  private ended: Macro[] | undefined;

  constructor(macros: Macros, source: () => Token, depth = 0) {
    this.macros = macros;
    this.source = source;
    this.depth = depth;
  }

  next(): Token {
    for (;;) {
      const token = this.nextUnexpanded();
      if (token.kind !== "word" || token.isInert) return token;
      const macro = this.macros.defined.get(token.text);
      if (!macro) {
        const compute = this.macros.computed.get(token.text);
        return compute ? { ...token, kind: "number", text: String(compute(token)) } : token;
      }
      if (this.macros.active.has(macro)) return { ...token, isInert: true };
      if (macro.parameters && !this.acceptParenthesis()) return token;
      this.enter(macro, token);
    }
  }

  nextUnexpanded(): Token {
    const { putBack, frames } = this;
    this.putBack = undefined;
    if (putBack) return putBack;
    for (; frames.length > 0; frames.pop()) {
      const frame = frames[frames.length - 1];
      if (frame.position < frame.tokens.length) return frame.tokens[frame.position++];
      if (this.ended) this.ended.push(frame.macro);
      else this.macros.active.delete(frame.macro);
    }
    return this.source();
  }

  private acceptParenthesis(): boolean {
    const token = this.nextUnexpanded();
    if (token.text !== "(") this.putBack = token;
    return token.text === "(";
  }

  private enter(macro: Macro, name: Token): void {
    if (this.depth + this.frames.length >= LIMITS.nesting) fail(messages.macrosTooDeep(LIMITS.nesting), name);
    const { values, use } = macro.parameters
      ? this.readArguments(macro.parameters.size, name)
      : { values: [], use: name };
    const tokens: Token[] = [];
    for (const token of macro.body) {
      const position = macro.parameters?.get(token.text);
      const replacement = position === undefined ? [copyOf(token, use)] : values[position];
      this.macros.spend(replacement.length || 1, name);
      for (const part of replacement) tokens.push(part);
    }
    this.frames.push({ macro, tokens, position: 0 });
    this.macros.active.add(macro);
  }

  private readArguments(count: number, name: Token): { values: (readonly Token[])[]; use: Span } {
    const given: Token[][] = [[]];
    const ended: Macro[] = [];
    this.ended = ended;
    let token = this.nextUnexpanded();
    for (let open = 0; open > 0 || token.text !== ")"; token = this.nextUnexpanded()) {
      if (token.kind === "end") fail(messages.unclosedMacroCall(name.text), name);
      this.macros.spend(1, name);
      if (token.text === "(") open++;
      else if (token.text === ")") open--;
      if (token.text === "," && open === 0) given.push([]);
      else given[given.length - 1].push(token);
    }
    if (count === 0 && given.length === 1 && given[0].length === 0) given.pop();
    if (given.length !== count) fail(messages.macroArgumentCount(name.text, count, given.length), name);
    const values = given.map((tokens) => this.macros.expand(tokens, this.depth + this.frames.length + 1));
    for (const macro of ended) this.macros.active.delete(macro);
    this.ended = undefined;
    return { values, use: joinSpans(name, token) };
  }
}
