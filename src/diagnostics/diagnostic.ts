import { describeSpan, type Span } from "./span.ts";

/** Something to tell the user about their input. The wording comes from the catalogue in `messages/`. */
export interface Diagnostic {
  readonly severity: "error" | "warning";
  readonly message: string;
  readonly span?: Span;
}

export function describeDiagnostic({ message, span }: Diagnostic): string {
  return span ? `${describeSpan(span)}: ${message}` : message;
}

/** A fault in what the user gave us. Any other error is a fault in Marchlight. */
export class MarchlightError extends Error {
  override readonly name = "MarchlightError";
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[], options?: ErrorOptions) {
    super(diagnostics.map(describeDiagnostic).join("\n"), options);
    this.diagnostics = diagnostics;
  }
}

/** What to tell the user about anything that was thrown. `describe` words an error that has no diagnostics. */
export const diagnosticsOf = (error: unknown, describe: (error: unknown) => string = String): readonly Diagnostic[] =>
  error instanceof MarchlightError ? error.diagnostics : [{ severity: "error", message: describe(error) }];

export function fail(message: string, span?: Span): never {
  throw new MarchlightError([{ severity: "error", message, span }]);
}

export function warning(message: string, span?: Span): Diagnostic {
  return { severity: "warning", message, span };
}

/** Throws the errors among `diagnostics`, if there are any. */
export function failOnErrors(diagnostics: readonly Diagnostic[]): void {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  if (errors.length > 0) throw new MarchlightError(errors);
}
