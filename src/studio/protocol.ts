/** What the studio's server and its page say to each other. It is all JSON. */
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { positionAt, type SourceFile, useSiteOf } from "../diagnostics/span.ts";
import type { Channel } from "../ir/program.ts";
import type { ProjectOptions } from "../project/options.ts";

/** Something that the page can open. */
export interface Listing {
  readonly id: string;
  readonly title: string;
  /** The heading that an example stands under. The user's own file has none. */
  readonly group?: string;
}

/** A text file as it is on disk, with `\n` for its line ends. */
export interface ProjectFile extends SourceFile {
  readonly path: string;
  /** Differs whenever the bytes do. It is empty for a file that has gone. */
  readonly version: string;
  /** For Shadertoy's JSON: each pass, and which of the file's code strings it is. */
  readonly tabs?: readonly { readonly name: string; readonly index: number }[];
}

export interface Problem extends Pick<Diagnostic, "severity" | "message"> {
  readonly at?: { readonly file: string; readonly line: number; readonly column: number; readonly length?: number };
}

export interface ShaderRecipe {
  readonly kind: "shader";
  readonly file: SourceFile;
  /** By the names that the front end asks for. */
  readonly texts: Readonly<Record<string, string>>;
  readonly options: Omit<ProjectOptions, "read">;
  /** The id of each channel's contents, by `mediaKeyOf`. */
  readonly media: Readonly<Record<string, string>>;
}

export interface SceneRecipe {
  readonly kind: "scene";
  readonly name: string;
  /** An ES module. Its default export runs the scene, and calls its argument with the scene's exports. */
  readonly code: string;
  readonly sourceMap: string;
}

/** All that the page or a worker needs to make the program for itself. */
export type Recipe = ShaderRecipe | SceneRecipe;

export interface Build {
  /** The opened file comes first. */
  readonly files: readonly ProjectFile[];
  readonly problems: readonly Problem[];
  /** Absent if there is an error. */
  readonly recipe?: Recipe;
  /** The count of the changes on disk that it has seen. Each event from the server is such a count. */
  readonly revision: number;
}

export type Compiled = Pick<Build, "problems" | "recipe">;

export interface Saving {
  readonly path: string;
  readonly text: string;
  /** The version that the text was edited from. */
  readonly base: string;
}

/** Each is a POST to the address of its name. */
export interface Api {
  list(request: object): Promise<readonly Listing[]>;
  /** `drafts` stand in for the files at their paths. */
  build(request: { project: string; drafts: Readonly<Record<string, string>> }): Promise<Build>;
  /** Gives no version, and writes nothing, if the file is no longer at `base`. */
  save(request: { project: string } & Saving): Promise<{ version?: string }>;
}

export const mediaKeyOf = ({ source, texture }: Channel): string =>
  JSON.stringify([source, texture.dimension, texture.format]);

/** The strings that hold the passes' code in Shadertoy's JSON. Editing them in place leaves every other byte alone. */
export const codeStringsOf = (json: string): { start: number; literal: string }[] =>
  Array.from(json.matchAll(/("code"\s*:\s*)("[^"\\]*(?:\\.[^"\\]*)*")/g), ({ index, 1: key, 2: literal }) => ({
    start: index + key.length,
    literal,
  }));

export function problemOf({ severity, message, span }: Diagnostic): Problem {
  if (!span) return { severity, message };
  const { file, start, end } = useSiteOf(span);
  return { severity, message, at: { file: file.name, ...positionAt(file, start), length: end - start } };
}
