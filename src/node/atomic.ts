import { rmSync } from "node:fs";
import { chmod, mkdir, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { fail, MarchlightError } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/node.ts";
import { causeOf } from "./files.ts";

const drafts = new Set<string>();

/** For a process that is about to end at once: removes the drafts that are still being written. */
export function removeDrafts(): void {
  for (const draft of drafts) rmSync(draft, { force: true });
}

/** The name of the file that a draft was to become, if this is a draft's name. */
export const finalNameOf = (name: string): string | undefined => /^\.(.+)\.\w+\.partial$/.exec(name)?.[1];

/** Runs a step of writing `path`, and words the system's complaints. */
export async function writing<T>(path: string, step: () => Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (error) {
    const isSystemError = !(error instanceof MarchlightError) && (error as NodeJS.ErrnoException)?.syscall;
    if (isSystemError) fail(messages.cannotWrite(path, causeOf(error)));
    throw error;
  }
}

/**
 * Has `write` fill a draft beside `path`, which then takes its place: the file is either whole or as it was.
 * A device or a named pipe cannot be replaced, so it is written directly.
 */
export function replaceFile(path: string, write: (draft: string) => Promise<void>): Promise<void> {
  return writing(path, async () => {
    const existing = await stat(path).catch(() => undefined);
    if (existing && !existing.isFile()) return write(path);
    const final = existing ? await realpath(path) : path;
    const draft = join(dirname(final), `.${basename(final)}.${Math.random().toString(36).slice(2)}.partial`);
    await mkdir(dirname(final), { recursive: true });
    drafts.add(draft);
    try {
      await write(draft);
      if (existing) await chmod(draft, existing.mode);
      await rename(draft, final);
    } finally {
      await rm(draft, { force: true });
      drafts.delete(draft);
    }
  });
}

export function writeAtomically(path: string, data: string | Uint8Array | Iterable<Uint8Array>): Promise<void> {
  return replaceFile(path, (draft) => writeFile(draft, data));
}
