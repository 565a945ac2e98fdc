/** Where a shader's text comes from, and which other files it may reach. */

import { existsSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/node.ts";
import type { SourceFile } from "../diagnostics/span.ts";
import type { ProjectOptions } from "../project/options.ts";
import { checkKind } from "../render/limits.ts";
import { isFile, isInside, readText } from "./files.ts";
import { MediaLibrary } from "./media.ts";
import { checkOptions } from "./options.ts";

export interface SourceOptions {
  /** Searched by `#include`, after the including file's own folder. */
  readonly includeFolders?: readonly string[];
  readonly defines?: Readonly<Record<string, string>>;
  /** Binds samplers by name, each to a file, another shader, "self" or "keyboard". */
  readonly channels?: Readonly<Record<string, string>>;
  /** Which shader of a JSON file that holds several, by id or name. */
  readonly shader?: string;
  /** Searched for images and volumes by file name, before the `media` folder beside the shader. */
  readonly mediaFolders?: readonly string[];
  /** Uses generated noise for missing media and silence for sound, with a warning for each. */
  readonly placeholderMedia?: boolean;
}

export interface TextOptions extends SourceOptions {
  /** What messages call the text. */
  readonly name?: string;
  /**
   * Treats the text as a file in this folder, and lets it read what lies below. Without it the text reaches only what
   * is in `includeFolders`, `mediaFolders` and `channels`.
   */
  readonly folder?: string;
}

export interface ShaderSource {
  readonly file: SourceFile;
  readonly projectOptions: ProjectOptions;
  readonly media: MediaLibrary;
  /** The text of each file read so far, by path. */
  readonly texts: ReadonlyMap<string, string>;
}

export const isScenePath = (path: string): boolean => /\.[cm]?[jt]sx?$/i.test(path);

const withSlashes = (path: string): string => path.replaceAll(sep, "/");

function sourceOf(
  file: SourceFile,
  options: SourceOptions,
  folder: string | undefined,
  mayRead: (path: string) => boolean,
): ShaderSource {
  const texts = new Map([[file.name, file.text]]);
  const read = (path: string): string | undefined => {
    if (!texts.has(path) && isFile(path) && mayRead(path)) texts.set(path, readText(path));
    return texts.get(path);
  };
  const { includeFolders = [], mediaFolders = [], defines, channels, shader, placeholderMedia = false } = options;
  const folders = folder === undefined ? mediaFolders : [...mediaFolders, join(folder, "media")];
  return {
    file,
    projectOptions: { read, includeFolders: includeFolders.map(withSlashes), defines, channels, shader },
    media: new MediaLibrary({ folders, mayRead, placeholders: placeholderMedia }),
    texts,
  };
}

/** A shader or Shadertoy JSON file. Like a C file, it may include whatever its user can read. */
export function sourceFromFile(path: string, options: SourceOptions = {}): ShaderSource {
  checkKind("A shader's path", path, "a string");
  if (/\n/.test(path) && !isFile(path)) fail(messages.textAsPath());
  if (isScenePath(path)) fail(messages.sceneIsNotShader(path));
  return sourceOfFile({ name: withSlashes(path), text: readText(path) }, checkOptions(options));
}

/** The same, for a file whose text is already at hand. */
export const sourceOfFile = (file: SourceFile, options: SourceOptions): ShaderSource =>
  sourceOf(file, options, dirname(file.name), () => true);

/** Text, which reads no file but those that the options name or hold. */
export function sourceFromText(text: string, options: TextOptions = {}): ShaderSource {
  checkKind("A shader's text", text, "a string");
  if (/^[^\n;{]{1,1000}\.(glsl|frag|fsh?|json)$/i.test(text)) fail(messages.pathAsText(text));
  const { name = "shader", folder, includeFolders = [], mediaFolders = [], channels = {} } = checkOptions(options);
  const allowed = [folder ?? [], includeFolders, mediaFolders, Object.values(channels).filter(isFile)].flat();
  const mayRead = (path: string): boolean => allowed.some((place) => existsSync(place) && isInside(place, path));
  return sourceOf({ name: withSlashes(join(folder ?? "", name)), text }, options, folder, mayRead);
}
