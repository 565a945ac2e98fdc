import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/project.ts";
import type { SourceFile, Span } from "../diagnostics/span.ts";
import type { ProjectOptions } from "./options.ts";

/** One spelling for each path, with `/` between its parts. An address is left as it is. */
export function normalize(path: string): string {
  if (/^\w\w+:\/\//.test(path)) return path;
  const parts: string[] = [];
  for (const [i, part] of path.split(/[\\/]/).entries()) {
    if (part === ".." && parts.at(-1) && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && (part !== "" || i < 2)) parts.push(part);
  }
  return parts.join("/");
}

const within = (folder: string, path: string): string =>
  normalize(/^([\\/]|\w+:[\\/])/.test(path) || folder === "" ? path : `${folder}/${path}`);

/** A path that a file wrote, as seen from where the program runs. */
export const beside = (file: SourceFile, path: string): string =>
  within(file.name.replace(/[^\\/]*$/, "."), path.replace(/^file:\/\//, ""));

function readFirst(paths: readonly string[], read: NonNullable<ProjectOptions["read"]>): SourceFile | undefined {
  for (const name of paths) {
    const text = read(name);
    if (text !== undefined) return { name, text };
  }
  return undefined;
}

export function readShader(path: string, { read }: ProjectOptions, span?: Span): SourceFile {
  return (
    readFirst([path], read ?? fail(messages.noReader(path), span)) ?? fail(messages.fileNotFound(path, [path]), span)
  );
}

export function readInclude(path: string, directive: Span, { read, includeFolders = [] }: ProjectOptions): SourceFile {
  if (!read) fail(messages.noReader(path), directive);
  const paths = [...new Set([beside(directive.file, path), ...includeFolders.map((folder) => within(folder, path))])];
  return readFirst(paths, read) ?? fail(messages.includeNotFound(path, paths), directive);
}

/** Reads each file once, however many passes and directives name it. */
export function withCachedReader(options: ProjectOptions): ProjectOptions {
  const { read } = options;
  const texts = new Map<string, string | undefined>();
  if (!read) return options;
  return { ...options, read: (path) => (texts.has(path) ? texts : texts.set(path, read(path))).get(path) };
}
