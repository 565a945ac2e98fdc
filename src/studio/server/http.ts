/** The server's side of HTTP: who may ask, and how much. */
import { once } from "node:events";
import type { IncomingMessage, Server } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/studio.ts";
import { causeOf } from "../../node/files.ts";

export const HOST = "127.0.0.1";
export const DEFAULT_PORT = 4747;
const NEARBY_PORTS = 20;
const MOST_REQUEST_MB = 128;

/** Scenes are imported from blobs, the CPU compiles WebAssembly, and the editor makes its own styles. */
const POLICY =
  "default-src 'self'; script-src 'self' blob: 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; " +
  "img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

export const HEADERS = new Map([
  ["Content-Security-Policy", POLICY],
  ["Cross-Origin-Resource-Policy", "same-origin"],
  ["Cross-Origin-Opener-Policy", "same-origin"],
  ["Referrer-Policy", "same-origin"],
  ["X-Content-Type-Options", "nosniff"],
  ["Cache-Control", "no-store"],
]);

export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Host stops a site that points its own name at this computer. Any port will do, so that a tunnel works. */
export function checkCaller({ headers: { host = "", origin } }: IncomingMessage): void {
  const isLocal = /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host);
  if (!isLocal || (origin !== undefined && origin !== `http://${host}`))
    throw new Refusal(403, messages.foreignRequest());
}

export async function bodyOf(request: IncomingMessage): Promise<unknown> {
  const length = Number(request.headers["content-length"]);
  if (!(length <= MOST_REQUEST_MB * 2 ** 20)) throw new Refusal(413, messages.requestTooLarge(MOST_REQUEST_MB));
  return json(request).catch(() => Promise.reject(new Refusal(400, messages.badRequest())));
}

/** Listens on the port that is asked for, or else on the first that is free, and gives its number. */
export async function listen(server: Server, wanted: number | undefined): Promise<number> {
  const nearby = Array.from({ length: NEARBY_PORTS }, (_, i) => DEFAULT_PORT + i);
  for (const port of wanted === undefined ? [...nearby, 0] : [wanted]) {
    try {
      await once(server.listen(port, HOST), "listening");
      return (server.address() as AddressInfo).port;
    } catch (error) {
      // Windows reserves ranges of ports, and denies access to them.
      const { code } = error as NodeJS.ErrnoException;
      const isTaken = code === "EADDRINUSE" || (code === "EACCES" && wanted === undefined);
      if (!isTaken) fail(messages.cannotListen(port, causeOf(error)));
    }
  }
  return fail(messages.portInUse(wanted ?? DEFAULT_PORT));
}
