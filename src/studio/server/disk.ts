/** Text files, read for the editor and written back in the form that they had. */
import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { constants, readFileSync } from "node:fs";
import { access, writeFile } from "node:fs/promises";
import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/studio.ts";
import { replaceFile } from "../../node/atomic.ts";
import { isFile } from "../../node/files.ts";
import type { Saving } from "../protocol.ts";

/** UTF-16's too, as Latin-1 reads them, so that the compiler gets as far as saying what is wrong with such a file. */
const BYTE_ORDER_MARK = /^(\ufeff|\xff\xfe|\xfe\xff)/;
const LINE_END = /(\r\n?|\n)/;
const OVERTAKEN = Symbol("overtaken");

export const digestOf = (data: string | Uint8Array): string => createHash("sha256").update(data).digest("base64url");

/** Latin-1 gives every byte a character, so a file in any older encoding comes back as it was. */
const encodingOf = (bytes: Buffer): BufferEncoding => (isUtf8(bytes) ? "utf8" : "latin1");

export function forEditing(bytes: Buffer): { text: string; version: string } {
  const text = bytes.toString(encodingOf(bytes));
  return { text: text.replace(BYTE_ORDER_MARK, "").replace(/\r\n?/g, "\n"), version: digestOf(bytes) };
}

/** A line that `model` has ends as it does there, and a new one as the first line does. */
function withLineEndsOf(model: string, text: string): string {
  const parts = model.split(LINE_END);
  const ends = new Map<string, string[]>();
  for (let i = parts.length - 2; i > 0; i -= 2) {
    const known = ends.get(parts[i - 1]) ?? [];
    known.push(parts[i]);
    ends.set(parts[i - 1], known);
  }
  const lines = text.split("\n");
  const last = lines.pop();
  return lines.map((line) => line + (ends.get(line)?.pop() ?? parts[1] ?? "\n")).join("") + last;
}

/** Gives text the encoding, the byte order mark and the line ends of `model`. */
function encodeLike(model: Buffer, text: string, path: string): Buffer {
  const encoding = encodingOf(model);
  if (encoding === "latin1" && /[\u0100-\uffff]/.test(text)) fail(messages.notUnicode(path));
  const before = model.toString(encoding);
  const mark = BYTE_ORDER_MARK.exec(before)?.[0] ?? "";
  return Buffer.from(mark + withLineEndsOf(before.slice(mark.length), text), encoding);
}

/**
 * Replaces a file atomically, and gives its new version; or gives nothing, if its version is no longer `base`.
 * `sourceOf` says where the file is read from, which for an example is the package until it is first saved.
 * A file that has been deleted comes back in the form of `lastSeen`.
 */
export async function saveEdit(
  { path, text, base }: Saving,
  sourceOf: (path: string) => string,
  lastSeen: Buffer,
): Promise<string | undefined> {
  const current = (): Buffer | undefined => (isFile(sourceOf(path)) ? readFileSync(sourceOf(path)) : undefined);
  const bytes = encodeLike(current() ?? lastSeen, text, path);
  try {
    await replaceFile(path, async (draft) => {
      // A rename would replace even a file that is marked read-only.
      if (isFile(path)) await access(path, constants.W_OK);
      await writeFile(draft, bytes);
      // Checked last, so that the least time passes before the rename.
      const found = current();
      if ((found ? digestOf(found) : "") !== base) throw OVERTAKEN;
    });
  } catch (error) {
    if (error === OVERTAKEN) return undefined;
    throw error;
  }
  return digestOf(bytes);
}
