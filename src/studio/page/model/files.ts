/** The project's files, and the unsaved edits to them. Each edit goes to the browser's storage as it is made. */
import { batch, computed, signal } from "@preact/signals";
import * as messages from "../../../diagnostics/messages/studio.ts";
import type { ProjectFile } from "../../protocol.ts";
import { complain } from "./notices.ts";

interface Draft {
  readonly text: string;
  /** The version of the file that it was edited from. */
  readonly base: string;
}

const PREFIX = "draft:";

function storedDrafts(): ReadonlyMap<string, Draft> {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return new Map(keys.map((key) => [key.slice(PREFIX.length), JSON.parse(localStorage[key])]));
}

export const files = signal<readonly ProjectFile[]>([]);
/** By path, and of every project. */
export const drafts = signal(storedDrafts());
/** The paths of drafts that the storage had no room for. */
const unstored = new Set<string>();

export const editedFiles = computed(() => files.value.filter(({ path }) => drafts.value.has(path)));

/** Those that have changed on disk under their edits. */
export const conflicts = computed(() =>
  editedFiles.value.filter(({ path, version }) => drafts.value.get(path)?.base !== version),
);

export const textOf = ({ path, text }: ProjectFile): string => drafts.value.get(path)?.text ?? text;

function hold(path: string, draft: Draft | undefined): void {
  const next = new Map(drafts.value);
  if (draft) next.set(path, draft);
  else next.delete(path);
  drafts.value = next;
}

export function setDraft(path: string, draft: Draft | undefined): void {
  hold(path, draft);
  try {
    if (draft) localStorage.setItem(PREFIX + path, JSON.stringify(draft));
    else localStorage.removeItem(PREFIX + path);
    unstored.delete(path);
  } catch {
    if (!unstored.has(path)) complain(messages.draftsNotKept());
    unstored.add(path);
  }
}

export function edit(file: ProjectFile, text: string): void {
  const base = drafts.value.get(file.path)?.base ?? file.version;
  setDraft(file.path, text === file.text ? undefined : { text, base });
}

/** Takes news from the disk. A draft that the disk has caught up with is no longer needed. */
export function adopt(latest: readonly ProjectFile[]): void {
  batch(() => {
    files.value = latest;
    for (const { path, text } of latest) if (drafts.value.get(path)?.text === text) setDraft(path, undefined);
  });
}

/** Makes a file's edits count from the version that it has now. */
export function rebase(file: ProjectFile): void {
  setDraft(file.path, { text: textOf(file), base: file.version });
}

/** Records a save. Whatever was typed while it was under way stays a draft. */
export function settle(file: ProjectFile, text: string, version: string): void {
  const typed = textOf(file);
  batch(() => {
    files.value = files.value.map((each) => (each.path === file.path ? { ...each, text, version } : each));
    setDraft(file.path, typed === text ? undefined : { text: typed, base: version });
  });
}

// Two tabs on one file share its draft, so neither overwrites the other's.
addEventListener("storage", ({ key, newValue }) => {
  if (key?.startsWith(PREFIX)) hold(key.slice(PREFIX.length), newValue ? JSON.parse(newValue) : undefined);
});
addEventListener("beforeunload", (event) => unstored.size > 0 && event.preventDefault());
