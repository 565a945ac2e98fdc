import { signal } from "@preact/signals";
import { inPageTerms } from "../../../diagnostics/messages/studio.ts";

const SHOWN_MS = 3000;

/** Good news fades. Bad news stays until it is dismissed. */
export const notice = signal<{ readonly text: string; readonly isError: boolean }>();

export const messageOf = (error: unknown): string => inPageTerms(error instanceof Error ? error.message : `${error}`);

export function announce(text: string): void {
  const shown = { text, isError: false };
  notice.value = shown;
  setTimeout(() => {
    if (notice.value === shown) notice.value = undefined;
  }, SHOWN_MS);
}

export function complain(error: unknown): void {
  notice.value = { text: messageOf(error), isError: true };
}
