/** Everything that the command line tells its user. It all goes to stderr, since stdout may carry a picture. */
import { type Diagnostic, diagnosticsOf } from "../diagnostics/diagnostic.ts";
import { formatDiagnostic } from "../diagnostics/format.ts";
import * as messages from "../diagnostics/messages/cli.ts";

export function say(message: string): void {
  console.error(message);
}

export async function reportDiagnostics(diagnostics: readonly Diagnostic[]): Promise<void> {
  for (const diagnostic of diagnostics) {
    say(await formatDiagnostic(diagnostic, { color: process.stderr.isTTY && process.stderr.hasColors() }));
  }
}

/** Only a fault of our own comes with a stack trace. */
export const failureOf = (error: unknown): readonly Diagnostic[] =>
  diagnosticsOf(error, () => messages.internal((error as Error)?.stack ?? String(error)));

export async function reportFailure(error: unknown): Promise<void> {
  process.exitCode ||= 1;
  await reportDiagnostics(failureOf(error));
}
