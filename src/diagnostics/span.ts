export interface SourceFile {
  /** The path as the user would write it, or a label such as "Buffer A". */
  readonly name: string;
  readonly text: string;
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
  const line = starts.findLastIndex((start) => start <= offset);
  return { line: line + 1, column: offset - starts[line] + 1 };
}

/** The place in the user's own code that a span came from: the outermost use of a macro, or the span itself. */
export function useSiteOf(span: Span): Span {
  let site = span;
  while (site.expandedFrom) site = site.expandedFrom;
  return site;
}

/** `file:line:column`, the form that editors and terminals turn into a link. */
export function describeSpan(span: Span): string {
  const { line, column } = positionAt(span.file, span.start);
  return `${span.file.name}:${line}:${column}`;
}
