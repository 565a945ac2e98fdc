/** All that needs the GLSL front end, which a page that shows only scenes never loads. */
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/web-files.ts";
import type { SourceFile } from "../diagnostics/span.ts";
import type { Program } from "../ir/program.ts";
import { loadProject } from "../project/load.ts";
import type { ProjectOptions } from "../project/options.ts";
import { type FileOptions, fetchFile, locatorOf } from "./fetch.ts";

const fetchText = async (url: URL): Promise<string | undefined> => (await fetchFile(url))?.text();

async function fileOf(source: string | SourceFile | URL): Promise<SourceFile> {
  if (source instanceof URL) {
    const text = (await fetchText(source)) ?? fail(messages.cannotFetch(source.href, messages.notFound()));
    return { name: source.pathname.startsWith("/") ? decodeURI(source.pathname) : "shader", text };
  }
  if (typeof source !== "string") return source;
  return /^[^\s;]+\.\w+$/.test(source) ? fail(messages.addressAsText(source)) : { name: "shader", text: source };
}

/** The front end cannot wait for a file. It stops at the first that is not yet here, and starts again with it. */
export async function loadShader(
  source: string | SourceFile | URL,
  { project: options = {}, ...files }: FileOptions & { readonly project?: ProjectOptions },
): Promise<Program> {
  const file = await fileOf(source);
  const locate = locatorOf(files);
  if (!locate || options.read) return loadProject(file, options);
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
    const address = locate(wanted);
    texts.set(wanted, address && (await fetchText(new URL(address, document.baseURI))));
  }
}
