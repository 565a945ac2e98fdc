/** All that needs the GLSL front end, which a page that shows only scenes never loads. */
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/web.ts";
import type { SourceFile } from "../diagnostics/span.ts";
import type { Program } from "../ir/program.ts";
import { loadProject } from "../project/load.ts";
import type { ProjectOptions } from "../project/options.ts";
import { addressOf, fetchFile } from "./fetch.ts";

async function fileOf(source: string | SourceFile | URL): Promise<SourceFile> {
  if (source instanceof URL) {
    const file = (await fetchFile(source)) ?? fail(messages.cannotFetch(source.href, messages.notFound()));
    return { name: source.pathname.startsWith("/") ? decodeURI(source.pathname) : "shader", text: await file.text() };
  }
  if (typeof source !== "string") return source;
  return /^[^\s;]+\.\w+$/.test(source) ? fail(messages.addressAsText(source)) : { name: "shader", text: source };
}

/** The front end cannot wait for a file. It stops at the first that is not yet here, and starts again with it. */
export async function loadShader(
  source: string | SourceFile | URL,
  options: ProjectOptions = {},
  base?: string | URL,
): Promise<Program> {
  const file = await fileOf(source);
  if (base === undefined || options.read) return loadProject(file, options);
  const texts = new Map<string, string | undefined>([[file.name, file.text]]);
  for (;;) {
    let wanted: string | undefined;
    const read = (path: string): string | undefined => {
      if (texts.has(path)) return texts.get(path);
      wanted ??= path;
      return fail(path);
    };
    const attempt = loadProject(file, { ...options, read });
    await Promise.allSettled([attempt]);
    if (wanted === undefined) return attempt;
    texts.set(wanted, await (await fetchFile(addressOf(wanted, base)))?.text());
  }
}
