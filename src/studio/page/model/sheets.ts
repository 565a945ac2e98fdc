/** What the editor shows in its tabs: a file, or one pass of a Shadertoy JSON file. */
import { computed, signal } from "@preact/signals";
import { fileNameOf } from "../../../render/decode.ts";
import { codeStringsOf, type ProjectFile } from "../../protocol.ts";
import { edit, files, textOf } from "./files.ts";

export interface Sheet {
  /** As diagnostics name it. */
  readonly name: string;
  readonly title: string;
  readonly text: string;
  readonly isEdited: boolean;
  write(text: string): void;
}

export interface Place {
  readonly file: string;
  readonly line: number;
  readonly column?: number;
}

const codeOf = (literal: string): string => JSON.parse(literal).replace(/\r\n?/g, "\n");

export const titleOf = (name: string): string => /\[([\w ]+)\]$/.exec(name)?.[1] ?? fileNameOf(name);

function sheetsOf(file: ProjectFile): Sheet[] {
  const [{ name, tabs }, text] = [file, textOf(file)];
  const [strings, saved] = tabs ? [text, file.text].map(codeStringsOf) : [];
  if (!tabs || strings.length !== saved.length)
    return [{ name, title: titleOf(name), text, isEdited: text !== file.text, write: (text) => edit(file, text) }];
  return tabs.map(({ name, index }) => {
    const [{ start, literal }, original] = [strings[index], saved[index].literal];
    const write = (code: string): void => {
      const replacement = code === codeOf(original) ? original : JSON.stringify(code);
      edit(file, text.slice(0, start) + replacement + text.slice(start + literal.length));
    };
    return { name, title: titleOf(name), text: codeOf(literal), isEdited: literal !== original, write };
  });
}

export const sheets = computed(() => files.value.flatMap(sheetsOf));

export const chosenSheet = signal<string>();

export const sheet = computed<Sheet | undefined>(
  () => sheets.value.find(({ name }) => name === chosenSheet.value) ?? sheets.value[0],
);

/** The line that the editor's cursor is on. */
export const cursorLine = signal(1);
