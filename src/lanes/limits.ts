import { fail } from "../diagnostics/diagnostic.ts";
import { programTooLarge } from "../diagnostics/messages/lanes.ts";
import type { Span } from "../diagnostics/span.ts";

/** Limits that no real program reaches. docs/shaders.md states them. */
export const LIMITS = {
  /** Scalar operations in one call of a function, with every call expanded and every loop run once. */
  expandedSize: 2 ** 24,
  /** Lane instructions in a program. */
  instructions: 1_000_000,
  /** Scalars in all the private arrays of a program. */
  privateScalars: 2 ** 18,
  /** What the loops of one packet may spend, in about one unit for each operation. */
  fuel: 2 ** 30,
} as const;

export function checkSize(instructions: number, span?: Span): void {
  if (instructions > LIMITS.instructions) fail(programTooLarge(LIMITS.instructions), span);
}
