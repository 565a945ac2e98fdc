import type { Diagnostic } from "./diagnostic.ts";
import * as messages from "./messages/reports.ts";
import { describeSpan, positionAt, type Span, useSiteOf } from "./span.ts";

interface DiagnosticJson {
  readonly severity: Diagnostic["severity"];
  readonly message: string;
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
}

export function diagnosticToJson({ severity, message, span }: Diagnostic): DiagnosticJson {
  return { severity, message, ...(span && { file: span.file.name, ...positionAt(span.file, span.start) }) };
}

const WIDTH = 120;
const MOST_NOTES = 3;

/** A terminal would act on control characters, and they come from the user's file. */
const printable = (text: string): string => text.replace(/[^\P{Cc}\t\n]|[\u2028\u2029\ufeff]/gu, " ");

async function frameOf({ file, start, end }: Span, color: boolean, linesAround: number): Promise<string> {
  const { codeFrameColumns } = await import("@babel/code-frame");
  const { line, column } = positionAt(file, start);
  // A long line is cut to a window around the fault, and its neighbours are cut alike.
  const skipped = column > WIDTH - 20 ? column - WIDTH / 2 : 0;
  const lines = file.text.split(/\r\n?|\n/, line + linesAround).map((text) => {
    const window = text.slice(skipped, skipped + WIDTH);
    return printable(`${skipped && text ? "…" : ""}${window}${text.length > skipped + WIDTH ? "…" : ""}`);
  });
  const from = skipped ? column - skipped + 1 : column;
  const to = Math.min(from + end - start, lines[line - 1].length + 1);
  return codeFrameColumns(
    lines.join("\n"),
    { start: { line, column: from }, end: { line, column: Math.max(to, from) } },
    { forceColor: color, linesAbove: linesAround, linesBelow: linesAround },
  );
}

/** The message with a code frame, then the uses of macros and the includes that led there. */
export async function formatDiagnostic(
  { severity, message, span }: Diagnostic,
  { color = false }: { readonly color?: boolean } = {},
): Promise<string> {
  const { createColors } = (await import("picocolors")).default;
  const { bold, dim, red, yellow } = createColors(color);
  const heading = `${bold((severity === "error" ? red : yellow)(`${severity}:`))} ${printable(message)}`;
  if (!span) return heading;

  const parts = [`${bold(`${printable(describeSpan(span))}:`)} ${heading}`, await frameOf(span, color, 2)];
  const note = (at: Span, text: string): number => parts.push(`${printable(describeSpan(at))}: ${dim(text)}`);
  const uses: Span[] = [];
  for (let use = span.expandedFrom; use; use = use.expandedFrom) uses.push(use);
  // The outermost use is in the user's own code, so it is always shown.
  uses.splice(MOST_NOTES - 1, uses.length - MOST_NOTES);
  for (const use of uses) {
    note(use, messages.inMacro());
    parts.push(await frameOf(use, color, 0));
  }
  for (let at = useSiteOf(span).file.includedFrom; at; at = at.file.includedFrom) note(at, messages.includedHere());
  return parts.join("\n");
}
