import { type Remote, wrap } from "comlink";
import * as messages from "../../../diagnostics/messages/studio.ts";
import type { Analyst } from "../worker.ts";
import { complain } from "./notices.ts";

/** Starts a worker. It ends when the signal fires, whatever it is doing. */
export function hireAnalyst(signal?: AbortSignal): Remote<Analyst> {
  const worker = new Worker("worker.js", { type: "module" });
  worker.addEventListener("error", () => complain(messages.workerFailed()));
  signal?.addEventListener("abort", () => worker.terminate());
  return wrap<Analyst>(worker);
}
