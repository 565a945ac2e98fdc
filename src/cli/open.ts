/** The one way in which every command opens FILE. */
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/cli.ts";
import { sceneHostMessages } from "../diagnostics/messages/scene-hosts.ts";
import { statsOf } from "../node/files.ts";
import { type MediaLibrary, NO_MEDIA } from "../node/media.ts";
import type { SceneFlags } from "../node/scene-program.ts";
import { isScenePath, type ShaderSource, type SourceOptions, sourceFromFile } from "../node/source.ts";
import { loadProject } from "../project/load.ts";
import type { Playable } from "../render/playable.ts";
import type { SourceFlags } from "./options.ts";

export interface OpenedFile {
  readonly program: Playable;
  readonly media: MediaLibrary;
  /** Every file that the program is made from, media included. */
  readonly inputs: readonly string[];
  /** Text that differs whenever the program does, media apart. Frames are reused only where it is the same. */
  identity(): string;
}

export function sourceOptionsOf(flags: SourceFlags): SourceOptions {
  return {
    includeFolders: flags.include,
    defines: flags.define,
    channels: flags.channel,
    mediaFolders: flags.media,
    placeholderMedia: flags.placeholderMedia,
    shader: flags.shader,
  };
}

export const shaderSourceOf = (path: string, flags: SourceFlags): ShaderSource =>
  sourceFromFile(path, sourceOptionsOf(flags));

export async function openFile(path: string, flags: SourceFlags & SceneFlags): Promise<OpenedFile> {
  if (isScenePath(path))
    return { ...(await (await import("../node/scene-program.ts")).openSceneFile(path, flags)), media: NO_MEDIA };
  if (flags.view && flags.view !== "color") fail(sceneHostMessages.viewOfShader());
  const { file, projectOptions, media, texts } = shaderSourceOf(path, flags);
  const program = await loadProject(file, projectOptions);
  return {
    program,
    media,
    inputs: [...texts.keys(), ...media.filesOf(program)],
    identity: () => JSON.stringify([[...texts.values()], flags.define, flags.channel, flags.shader]),
  };
}

function fileIdOf(path: string): string | undefined {
  const stats = statsOf(path);
  return stats?.isFile() ? `${stats.dev} ${stats.ino}` : undefined;
}

/** Refuses to write over an input, under whatever name or link. */
export function protectInputs(inputs: readonly string[], outputs: Iterable<string>): void {
  const inputsById = new Map(inputs.map((input) => [fileIdOf(input), input]));
  for (const output of outputs) {
    const id = fileIdOf(output);
    const input = id && inputsById.get(id);
    if (input) fail(messages.overwritesInput(input));
  }
}
