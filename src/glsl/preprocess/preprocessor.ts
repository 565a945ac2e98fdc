import { type Diagnostic, fail, warning } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/preprocessor.ts";
import { joinSpans, positionAt, type SourceFile, type Span, useSiteOf } from "../../diagnostics/span.ts";
import type { Language } from "../language.ts";
import { LIMITS } from "../limits.ts";
import { Cursor } from "../parse/cursor.ts";
import { evaluateDirective } from "./condition.ts";
import { endAfter, lexerOf, type Token, tokenize } from "./lexer.ts";
import { Expander, Macros } from "./macros.ts";

interface PreprocessorHost {
  readonly language: Language;
  readonly defines: Readonly<Record<string, string>>;
  /** Macros that are 1 unless the shader defines them otherwise. */
  readonly flags: readonly string[];
  include(path: string, directive: Span): SourceFile;
  /** The host's own directives. It reads those, and each pragma that GLSL lacks, from the name on. */
  readonly directives?: { readonly names: readonly string[]; read(line: Cursor): void };
}

export interface Preprocessed {
  /** With the `end`. */
  readonly tokens: readonly Token[];
  /** The names that conditionals asked about. */
  readonly tested: ReadonlySet<string>;
  /** As they stand at the end. */
  readonly macros: Macros;
  readonly warnings: readonly Diagnostic[];
}

interface OpenFile {
  readonly file: SourceFile;
  readonly next: () => Token;
  lookahead: Token;
  isAtStart: boolean;
  readonly conditionals: { readonly start: Token; isLive: boolean; isSettled: boolean; hasElse: boolean }[];
}

const CONDITIONALS = ["if", "ifdef", "ifndef", "elif", "else", "endif"];
const DIRECTIVES = [...CONDITIONALS, "define", "undef", "include", "pragma", "error", "extension", "line", "version"];
/** What these add to GLSL ES 1.00 is always there. */
const EXTENSIONS = ["GL_OES_standard_derivatives", "GL_EXT_shader_texture_lod", "GL_EXT_frag_depth"];

class Preprocessor {
  readonly macros = new Macros();
  readonly tested = new Set<string>();
  readonly warnings: Diagnostic[] = [];
  private readonly host: PreprocessorHost;
  private readonly waiting: SourceFile[];
  private readonly open: OpenFile[] = [];
  private readonly finished = new Set<string>();
  /** `#line` changes `__LINE__` and `__FILE__` only. Diagnostics keep true positions. */
  private numbering = { lineShift: 0, file: 0 };

  constructor(files: readonly SourceFile[], host: PreprocessorHost) {
    this.host = host;
    this.waiting = files.slice(1);
    this.enter(files[0]);
    const { computed } = this.macros;
    computed.set("__LINE__", (use) => lineOf(use) + this.numbering.lineShift);
    computed.set("__FILE__", () => this.numbering.file);
    computed.set("__VERSION__", () => host.language.version);
    const flags = ["GL_ES", "GL_FRAGMENT_PRECISION_HIGH", ...(host.language.version === 100 ? EXTENSIONS : [])];
    for (const name of flags) computed.set(name, () => 1);
    const define = (name: string, value: string, isDefault: boolean): void => {
      if (!/^\w+(\(.*\))?$/.test(name)) fail(messages.badMacroName(name));
      this.define(new Cursor(tokenize({ name: `-D${name}`, text: `${name} ${value}` }), host.language), isDefault);
    };
    for (const name of host.flags) define(name, "1", true);
    for (const [name, value] of Object.entries(host.defines)) define(name, value, false);
  }

  /** The next token of live code, before macros are expanded. */
  next(): Token {
    for (;;) {
      const current = this.open[this.open.length - 1];
      const token = this.advance(current);
      const isLive = current.conditionals.at(-1)?.isLive ?? true;
      if (token.kind === "end") {
        if (!this.leave(current)) return token;
      } else if (token.text === "#" && token.gap === "line") {
        const line: Token[] = [];
        while (current.lookahead.gap !== "line") line.push(this.advance(current));
        if (CONDITIONALS.includes(line[0]?.text)) this.conditional(line, current, isLive);
        else if (isLive && line.length > 0) this.directive(line, current);
        current.isAtStart = false;
      } else if (isLive) {
        current.isAtStart = false;
        return token;
      }
    }
  }

  private advance(current: OpenFile): Token {
    const token = current.lookahead;
    this.macros.spend(1, token);
    current.lookahead = current.next();
    return token;
  }

  private enter(file: SourceFile): void {
    const next = lexerOf(file);
    this.open.push({ file, next, lookahead: next(), isAtStart: true, conditionals: [] });
  }

  /** Returns whether there is more to read. */
  private leave({ file, conditionals }: OpenFile): boolean {
    if (conditionals.length > 0) fail(messages.unclosedIf(), conditionals[conditionals.length - 1].start);
    if (this.open.length === 1 && this.waiting.length === 0) return false;
    this.finished.add(file.name);
    this.open.pop();
    if (this.open.length === 0) this.enter(this.waiting.shift() as SourceFile);
    return true;
  }

  private conditional(line: readonly Token[], { conditionals }: OpenFile, isLive: boolean): void {
    const [start, ...rest] = line;
    const name = start.text;
    for (const { text } of rest) this.tested.add(text);
    if (name.startsWith("if")) conditionals.push({ start, isLive: false, isSettled: !isLive, hasElse: false });
    const group = conditionals.at(-1) ?? fail(messages.withoutIf(name), start);
    if (name === "endif") {
      conditionals.pop();
      return;
    }
    if (group.hasElse) fail(messages.afterElse(name), start);
    group.hasElse = name === "else";
    group.isLive = !group.isSettled && (group.hasElse || this.holds(line));
    group.isSettled ||= group.isLive;
  }

  private holds(line: readonly Token[]): boolean {
    const { text } = line[0];
    if (!text.endsWith("def")) return evaluateDirective(line, this.macros)[0] !== 0;
    return this.macros.has(this.soleNameIn(line).text) === (text === "ifdef");
  }

  private cursorOf(line: readonly Token[], from: number): Cursor {
    return new Cursor([...line.slice(from), endAfter(line[line.length - 1])], this.host.language);
  }

  private soleNameIn(line: readonly Token[]): Token {
    if (line.length > 2) fail(messages.textAfterDirective(line[0].text), line[2]);
    return this.cursorOf(line, 1).word();
  }

  private directive(line: readonly Token[], current: OpenFile): void {
    const [name] = line;
    const { directives } = this.host;
    const span = joinSpans(name, line[line.length - 1]);
    switch (name.text) {
      case "define":
        this.define(this.cursorOf(line, 1));
        break;
      case "undef":
        this.macros.defined.delete(this.unreserved(this.soleNameIn(line)).text);
        break;
      case "include":
        this.include(line.slice(1), span);
        break;
      case "pragma":
        if (line[1]?.text === "include") this.include(line.slice(2), span);
        else if (line[1]?.text === "once") this.finished.add(current.file.name);
        else directives?.read(this.cursorOf(line, 0));
        break;
      case "extension":
        this.extension(line.slice(1), span);
        break;
      case "line": {
        const [next, file = this.numbering.file] = evaluateDirective(line, this.macros, 2);
        this.numbering = { lineShift: next - lineOf(name) - 1, file };
        break;
      }
      case "version":
        if (!current.isAtStart) fail(messages.versionNotFirst(), span);
        break;
      case "error":
        fail(messages.errorDirective(span.file.text.slice(name.end, span.end).trim()), span);
        break;
      default:
        if (directives?.names.includes(name.text)) directives.read(this.cursorOf(line, 0));
        else fail(messages.unknownDirective(name.text, [...DIRECTIVES, ...(directives?.names ?? [])]), name);
    }
  }

  private unreserved(name: Token): Token {
    const { text } = name;
    const isReserved = text === "defined" || text.startsWith("GL_") || this.macros.computed.has(text);
    return isReserved ? fail(messages.reservedMacro(text), name) : name;
  }

  private define(cursor: Cursor, isDefault = false): void {
    const name = this.unreserved(cursor.word());
    let parameters: Map<string, number> | undefined;
    if (cursor.token.gap === "none" && cursor.accept("(")) {
      parameters = new Map();
      for (const parameter of cursor.listUntil(")", () => cursor.word())) {
        if (parameters.has(parameter.text)) fail(messages.repeatedMacroParameter(parameter.text), parameter);
        parameters.set(parameter.text, parameters.size);
      }
    }
    this.macros.define({ name, parameters, body: cursor.rest(), isDefault });
  }

  /** A file is included once, as in glslViewer and VS Code, so shared files need no guards. */
  private include(operands: readonly Token[], span: Span): void {
    const spelling = operands
      .map(({ text, gap }) => (gap === "none" || text === ";" ? text : ` ${text}`))
      .join("")
      .trim();
    if (!/^(".+"|'.+'|<.+>);?$/.test(spelling)) fail(messages.badInclude(), span);
    const file = this.host.include(spelling.replace(/^.|.;?$/g, "").trim(), span);
    if (this.finished.has(file.name)) return;
    // A guard ends a cycle on its second round, so only a third is endless.
    const names = this.open.map((open) => open.file.name);
    const latest = names.lastIndexOf(file.name);
    if (names.indexOf(file.name) !== latest) fail(messages.includeCycle([...names.slice(latest), file.name]), span);
    if (names.length > LIMITS.includeDepth) fail(messages.includesTooDeep(LIMITS.includeDepth), span);
    this.enter({ ...file, includedFrom: span });
  }

  private extension(operands: readonly Token[], span: Span): void {
    const spelling = operands.map(({ text }) => text).join(" ");
    const [, name, behavior] = /^(\w+) : (require|enable|warn|disable)$/.exec(spelling) ?? [];
    if (!name || (name === "all" && /require|enable/.test(behavior))) fail(messages.badExtension(), span);
    if (name === "all" || EXTENSIONS.includes(name) || behavior === "disable") return;
    if (behavior === "require") fail(messages.unsupportedExtension(name), span);
    this.warnings.push(warning(messages.unsupportedExtension(name), span));
  }
}

function lineOf(token: Token): number {
  const { file, start } = useSiteOf(token);
  return positionAt(file, start).line;
}

/** Reads files one after another, as one text. */
export function preprocess(files: readonly SourceFile[], host: PreprocessorHost): Preprocessed {
  const preprocessor = new Preprocessor(files, host);
  const { tested, macros, warnings } = preprocessor;
  const expander = new Expander(macros, () => preprocessor.next());
  const tokens: Token[] = [];
  for (;;) {
    const token = expander.next();
    if (token.kind === "stray") fail(messages.strayCharacter(token.text), token);
    tokens.push(token);
    if (token.kind === "end") return { tokens, tested, macros, warnings };
  }
}
