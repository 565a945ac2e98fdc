import { signal } from "@preact/signals";
import { fail } from "../../../diagnostics/diagnostic.ts";
import * as messages from "../../../diagnostics/messages/studio.ts";
import type { Api } from "../../protocol.ts";

export const isConnected = signal(true);

export async function call<Name extends keyof Api>(
  name: Name,
  request: Parameters<Api[Name]>[0],
): Promise<Awaited<ReturnType<Api[Name]>>> {
  const response = await fetch(name, { method: "POST", body: JSON.stringify(request) }).catch(() => undefined);
  // A studio that was started again has another key.
  if (!response || response.status === 403) fail(messages.stopped());
  return response.ok ? response.json() : fail(await response.text());
}

/** Calls back whenever files may have changed. A browser has six connections to a server, so hidden tabs hold none. */
export function watchFiles(onChange: (revision: number) => void): void {
  let events: EventSource | undefined;
  const connect = (): void => {
    events?.close();
    if (document.hidden) return;
    events = new EventSource("events");
    events.onmessage = ({ data }) => onChange(Number(data));
    events.onopen = () => {
      isConnected.value = true;
      onChange(Infinity);
    };
    events.onerror = () => {
      isConnected.value = false;
    };
  };
  document.addEventListener("visibilitychange", connect);
  connect();
}
