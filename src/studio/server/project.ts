import { relative, resolve, sep } from "node:path";
import { fail, MarchlightError } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/studio.ts";
import { isFile, readBytes } from "../../node/files.ts";
import { isScenePath, type SourceOptions } from "../../node/source.ts";
import type { Media } from "../../render/media.ts";
import { queue } from "../../web/queue.ts";
import { type Build, type Compiled, type Listing, type ProjectFile, problemOf, type Saving } from "../protocol.ts";
import { forEditing, saveEdit } from "./disk.ts";
import type { Reader } from "./reader.ts";
import { buildScene } from "./scene.ts";
import { buildShader, withTabs } from "./shader.ts";
import type { Watcher } from "./watcher.ts";

export interface Opening extends Listing {
  readonly path: string;
  /** Is read for as long as there is nothing at `path`, and is never written. */
  readonly original?: string;
}

/** A file, and all that it names. Those are the only files that the page can read or write. */
export class Project {
  /** The contents of the channels, by id. */
  readonly media = new Map<string, () => Promise<Media>>();
  private readonly opening: Opening;
  private readonly entry: string;
  private readonly options: SourceOptions;
  private readonly watcher: Watcher;
  /** Every file that has been part of it as last seen, by path. One that drops out may still have edits to save. */
  private readonly members = new Map<string, { name: string; bytes: Buffer }>();
  /** The paths that the last good build read. */
  private used: readonly string[] = [];
  private readonly inTurn = queue();

  constructor(opening: Opening, options: SourceOptions, watcher: Watcher) {
    this.opening = opening;
    this.entry = resolve(opening.path);
    this.options = options;
    this.watcher = watcher;
  }

  async build(drafts: Readonly<Record<string, string>>): Promise<Build> {
    const revision = this.watcher.revision();
    const files = new Map<string, ProjectFile>();
    const reader: Reader = {
      watch: (path) => this.watcher.add(resolve(path)),
      read: (name) => {
        const path = resolve(name);
        const file = files.get(path) ?? this.open(path, name, Object.hasOwn(drafts, path));
        if (file) files.set(path, file);
        return file && (drafts[path] ?? file.text);
      },
    };
    const name = relative(".", this.entry).replaceAll(sep, "/");
    const made = await this.make(name, reader).catch((error) => {
      if (!(error instanceof MarchlightError)) throw error;
      return { problems: error.diagnostics.map(problemOf), recipe: undefined };
    });
    if (made.recipe) this.used = [...files.keys()];
    // An error stops the reading early, and the tabs must not come and go with it.
    for (const path of [this.entry, ...this.used, ...Object.keys(drafts)]) {
      const known = this.members.get(path);
      if (known && !files.has(path)) files.set(path, this.open(path, known.name, true) as ProjectFile);
    }
    const rest = [...files.values()].filter(({ path }) => path !== this.entry);
    const first = files.get(this.entry);
    rest.sort((a, b) => a.name.localeCompare(b.name));
    return { ...made, revision, files: first ? [await withTabs(first, this.options), ...rest] : rest };
  }

  save(saving: Saving): Promise<string | undefined> {
    const { bytes } = this.members.get(saving.path) ?? fail(messages.notInProject(saving.path));
    return this.inTurn(() => saveEdit(saving, this.sourceOf, bytes));
  }

  private async make(name: string, reader: Reader): Promise<Compiled> {
    const text = reader.read(name) ?? fail(messages.goneFromDisk(name));
    return isScenePath(name) ? buildScene(name, reader) : buildShader({ name, text }, reader, this.options, this.media);
  }

  private readonly sourceOf = (path: string): string =>
    path === this.entry && !isFile(path) ? (this.opening.original ?? path) : path;

  /** With `isNeeded`, a member that has gone is given as empty, so that its edits can still be saved. */
  private open(path: string, name: string, isNeeded: boolean): ProjectFile | undefined {
    this.watcher.add(path);
    const source = this.sourceOf(path);
    if (!isFile(source)) return isNeeded && this.members.has(path) ? { path, name, text: "", version: "" } : undefined;
    const bytes = readBytes(source);
    this.members.set(path, { name, bytes });
    return { path, name, ...forEditing(bytes) };
  }
}
