import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/web-files.ts";

export interface FileOptions {
  /** The address beside which the files that a shader's text names are found. By default, text fetches nothing. */
  readonly base?: string | URL;
  /** The address of each such file, or nothing if there is none. It takes the place of `base`. */
  readonly locate?: (path: string) => string | URL | undefined;
}

/** In a path that a shader wrote, `%`, `#` and `?` are ordinary characters unless it is a whole address. */
const escaped = (path: string): string => (/^\w{2,}:/.test(path) ? path : path.replace(/[%#?]/g, encodeURIComponent));

/** Where a file is, if the options say. `besideBase` is its path from `base`. */
export function addressOf(path: string, { base, locate }: FileOptions, besideBase = path): URL | undefined {
  if (!locate) return base === undefined ? undefined : new URL(escaped(besideBase), new URL(base, document.baseURI));
  const located = locate(path);
  return located ? new URL(located, document.baseURI) : undefined;
}

/** Gives nothing if there is no such file. Servers of single-page apps say that by sending their page. */
export async function fetchFile(url: URL): Promise<Blob | undefined> {
  const response = await fetch(url).catch((error) => fail(messages.cannotFetch(url.href, error.message)));
  if (response.status === 404) return undefined;
  if (!response.ok) fail(messages.cannotFetch(url.href, `HTTP ${response.status}`));
  return response.headers.get("content-type")?.startsWith("text/html") ? undefined : response.blob();
}
