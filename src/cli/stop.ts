import { constants } from "node:os";
import { MarchlightError } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/cli.ts";
import { removeDrafts } from "../node/atomic.ts";
import { reportFailure } from "./report.ts";

/** How long stopped work may take to unwind. A reader that has stalled would hold it up for ever. */
const GRACE_MS = 60;

/** Runs `work` with a signal that fires on Ctrl-C, on a request to terminate, and after `timeout` seconds. */
export async function untilStopped(
  timeout: number | undefined,
  work: (signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const controller = new AbortController();
  const { signal } = controller;
  const stop = (message: string, exitCode: number): void => {
    process.exitCode ||= exitCode;
    controller.abort(new MarchlightError([{ severity: "error", message }]));
  };
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.once(name, () => stop(messages.interrupted(), 128 + constants.signals[name]));
  }
  if (timeout) setTimeout(() => stop(messages.timedOut(timeout), 1), 1000 * timeout).unref();

  const overdue = new Promise<void>((resolve) => signal.addEventListener("abort", () => setTimeout(resolve, GRACE_MS)));
  await Promise.race([work(signal), overdue]).catch((error) => {
    if (!signal.aborted) throw error;
  });
  if (!signal.aborted) return;
  await reportFailure(signal.reason);
  removeDrafts();
  process.exit();
}
