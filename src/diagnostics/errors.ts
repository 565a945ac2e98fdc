import { type Diagnostic, describeDiagnostic, fail, MarchlightError } from "./diagnostic.ts";
import { tooManyErrors } from "./messages/reports.ts";
import type { Span } from "./span.ts";

export const MOST_ERRORS = 20;

/** Made once, since one error may have any number of consequences and a stack trace is slow to take. */
const CONSEQUENCE = new MarchlightError([]);

/** Gives up an attempt in silence, because an error that is already listed has doomed it. */
export function giveUp(): never {
  throw CONSEQUENCE;
}

/** Collects the errors of pieces of work that can fail on their own. */
export class ErrorList {
  /** By their text, since passes that share code share its errors. */
  private readonly errors = new Map<string, Diagnostic>();
  private readonly causes = new Set<string>();

  /** Gives nothing if the work fails. Past the cap, it throws all that is listed. */
  attempt<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof MarchlightError)) throw error;
      for (const diagnostic of error.diagnostics) this.errors.set(describeDiagnostic(diagnostic), diagnostic);
      if (this.errors.size <= MOST_ERRORS) return undefined;
      const listed = [...this.errors.values()].slice(0, MOST_ERRORS);
      throw new MarchlightError([...listed, { severity: "error", message: tooManyErrors(MOST_ERRORS) }]);
    }
  }

  /** Gives up if this cause has been met before. */
  meetOnce(cause: string): void {
    if (this.causes.has(cause)) giveUp();
    this.causes.add(cause);
  }

  /** For what would go wrong again in all that follows, such as a limit that has been passed. */
  failOnce(message: string, span?: Span): never {
    this.meetOnce(message);
    return fail(message, span);
  }

  throwIfAny(): void {
    if (this.errors.size > 0) throw new MarchlightError([...this.errors.values()]);
  }
}
