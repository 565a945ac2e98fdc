export interface SourceFile {
  /** The path as the user would write it, or a label such as "Buffer A". */
  readonly name: string;
  readonly text: string;
  /** The directive that brought this file in. */
  readonly includedFrom?: Span;
}

/** A stretch of a file, in UTF-16 offsets. */
export interface Span {
  readonly file: SourceFile;
  readonly start: number;
  readonly end: number;
  /** Set on text that a macro produced: where that macro was used. */
  readonly expandedFrom?: Span;
}

/** Lines and columns count from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

const lineStartsByFile = new WeakMap<SourceFile, number[]>();

function lineStartsOf(file: SourceFile): number[] {
  let starts = lineStartsByFile.get(file);
  if (!starts) {
    starts = [0, ...Array.from(file.text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
    lineStartsByFile.set(file, starts);
  }
  return starts;
}

export function positionAt(file: SourceFile, offset: number): Position {
  const starts = lineStartsOf(file);
  let line = 0;
  for (let stride = 1 << (31 - Math.clz32(starts.length)); stride > 0; stride >>= 1) {
    if (starts[line + stride] <= offset) line += stride;
  }
  return { line: line + 1, column: offset - starts[line] + 1 };
}

/** The word, or else the one character, at a position. */
export function spanAt(file: SourceFile, { line, column }: Position): Span {
  const start = (lineStartsOf(file)[line - 1] ?? 0) + column - 1;
  return { file, start, end: start + (/^\w+/.exec(file.text.slice(start))?.[0].length ?? 1) };
}

/** The place in the user's own code that a span came from: the outermost use of a macro, or the span itself. */
export function useSiteOf(span: Span): Span {
  let site = span;
  while (site.expandedFrom) site = site.expandedFrom;
  return site;
}

/** From one span to another. Where a macro produced only one of them, its use stands for it. */
export function joinSpans(a: Span, b: Span): Span {
  if (a.expandedFrom !== b.expandedFrom) return joinSpans(useSiteOf(a), useSiteOf(b));
  if (a.file !== b.file) return a;
  return { file: a.file, start: Math.min(a.start, b.start), end: Math.max(a.end, b.end), expandedFrom: a.expandedFrom };
}

/** `file:line:column`, the form that editors and terminals turn into a link. */
export function describeSpan(span: Span): string {
  const { line, column } = positionAt(span.file, span.start);
  return `${span.file.name}:${line}:${column}`;
}
