import { type BigIntStats, readFileSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";
import { getSystemErrorMap } from "node:util";
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/node.ts";

const MAX_SOURCE_MB = 64;

/** What went wrong in a system call, in the system's own words: "no space left on device". */
export function causeOf(error: unknown): string {
  const { code, errno = 0, message } = error as NodeJS.ErrnoException;
  return code === "EPIPE" ? messages.closedPipe() : (getSystemErrorMap().get(errno)?.[1] ?? message);
}

/** Undefined for a path that leads nowhere, for whatever reason. */
export function statsOf(path: string): BigIntStats | undefined {
  try {
    return statSync(path, { bigint: true, throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export const isFile = (path: string): boolean => statsOf(path)?.isFile() ?? false;

/** Whether an existing file lies below an existing folder, once links are followed. */
export function isInside(folder: string, file: string): boolean {
  const path = relative(realpathSync(folder), realpathSync(file));
  return path.split(sep)[0] !== ".." && !isAbsolute(path);
}

export function readBytes(path: string): Buffer {
  if (/^https?:\/\//.test(path)) fail(messages.isAddress(path));
  try {
    const stats = statSync(path);
    if (!stats.isFile() && !stats.isFIFO()) throw new Error(messages.notAFile(stats.isDirectory()));
    if (stats.size > MAX_SOURCE_MB * 2 ** 20) throw new Error(messages.fileTooLarge(MAX_SOURCE_MB));
    return readFileSync(path);
  } catch (error) {
    return fail(messages.cannotRead(path, causeOf(error)));
  }
}

export const readText = (path: string): string => new TextDecoder().decode(readBytes(path));
