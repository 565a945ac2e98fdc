/** All that needs the GLSL front end, which a page that shows only scenes never loads. */
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/web-files.ts";
import type { SourceFile } from "../diagnostics/span.ts";
import type { Program } from "../ir/program.ts";
import { loadProject } from "../project/load.ts";
import type { ProjectOptions } from "../project/options.ts";
import { addressOf, type FileOptions, fetchFile } from "./fetch.ts";

const fetchText = async (url: URL | undefined): Promise<string | undefined> => url && (await fetchFile(url))?.text();

async function fileOf(source: string | SourceFile | URL): Promise<SourceFile> {
  if (source instanceof URL) {
    const text = (await fetchText(source)) ?? fail(messages.notFound(source.href));
    return { name: source.pathname.startsWith("/") ? decodeURI(source.pathname) : "shader", text };
  }
  if (typeof source !== "string") return source;
  return /^[^\s;]+\.\w+$/.test(source) ? fail(messages.addressAsText(source)) : { name: "shader", text: source };
}

/**
 * The front end cannot wait for a file. Those that are not yet here read as empty, and are then fetched together for
 * another attempt, so there is one attempt for each level of includes.
 */
export async function loadShader(
  source: string | SourceFile | URL,
  { project: options = {}, ...files }: FileOptions & { readonly project?: ProjectOptions },
): Promise<Program> {
  const file = await fileOf(source);
  if (options.read || (files.base ?? files.locate) === undefined) return loadProject(file, options);
  const fetched = new Map<string, PromiseSettledResult<string | undefined>>();
  fetched.set(file.name, { status: "fulfilled", value: file.text });
  for (;;) {
    const wanted = new Set<string>();
    const read = (path: string): string | undefined => {
      const outcome = fetched.get(path);
      if (!outcome) wanted.add(path);
      // An earlier attempt may have asked under an `#if` that was wrong, so a failure counts only when it is read.
      if (outcome?.status === "rejected") throw outcome.reason;
      return outcome ? outcome.value : "";
    };
    const attempt = loadProject(file, { ...options, read });
    await Promise.allSettled([attempt]);
    if (wanted.size === 0) return attempt;
    const outcomes = await Promise.allSettled([...wanted].map(async (path) => fetchText(addressOf(path, files))));
    for (const [i, path] of [...wanted].entries()) fetched.set(path, outcomes[i]);
  }
}
