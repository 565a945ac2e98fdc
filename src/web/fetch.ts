import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/web-files.ts";

export interface FileOptions {
  /** The address beside which the files that a shader's text names are found. By default, text fetches nothing. */
  readonly base?: string | URL;
  /** The address of each such file, or nothing if there is none. It takes the place of `base`. */
  readonly locate?: (path: string) => string | URL | undefined;
}

/** A path that a shader wrote, in which `%`, `#` and `?` are ordinary characters unless it is a whole address. */
const addressOf = (path: string, base: string | URL): URL =>
  new URL(/^\w{2,}:/.test(path) ? path : path.replace(/[%#?]/g, encodeURIComponent), new URL(base, document.baseURI));

export const locatorOf = (
  { base, locate }: FileOptions,
  rename = (path: string): string => path,
): FileOptions["locate"] => locate ?? (base === undefined ? undefined : (path) => addressOf(rename(path), base));

/** Gives nothing if there is no such file. Servers of single-page apps say that by sending their page. */
export async function fetchFile(url: URL): Promise<Blob | undefined> {
  const response = await fetch(url).catch((error) => fail(messages.cannotFetch(url.href, error.message)));
  if (response.status === 404) return undefined;
  if (!response.ok) fail(messages.cannotFetch(url.href, `HTTP ${response.status}`));
  return response.headers.get("content-type")?.startsWith("text/html") ? undefined : response.blob();
}
