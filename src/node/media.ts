import { join } from "node:path";
import { type Diagnostic, fail, warning } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/node.ts";
import type { Channel, Program } from "../ir/program.ts";
import { fileNameOf } from "../render/decode.ts";
import { type Media, needsMedia } from "../render/media.ts";
import { isSound, placeholderMedia } from "../render/placeholder.ts";
import { isFile, isInside } from "./files.ts";

interface MediaRules {
  /** Searched by file name. A path from a JSON file is looked for nowhere else. */
  readonly folders: readonly string[];
  /** Whether a path that the shader's own text gives may be read. */
  readonly mayRead: (path: string) => boolean;
  readonly placeholders: boolean;
}

/** A channel's files, or why it has none. */
type Lookup = { readonly files: readonly string[] } | { readonly wanted: string; readonly problem: string };

const isUrl = (path: string): boolean => /^\w{2,}:\/\//.test(path);

const mediaChannelsOf = ({ passes }: Pick<Program, "passes">): Channel[] =>
  passes.flatMap((pass) => pass.channels).filter(needsMedia);

/** Finds and decodes the files behind channels. It never uses the network. */
export class MediaLibrary {
  private readonly rules: MediaRules;

  constructor(rules: MediaRules) {
    this.rules = rules;
  }

  readonly load = async (channel: Channel): Promise<Media> => {
    const lookup = this.lookUp(channel);
    if ("problem" in lookup) return this.rules.placeholders ? placeholderMedia(channel) : fail(lookup.problem);
    const { decodeMedia } = await import("./decode.ts");
    return decodeMedia(lookup.files, channel.texture, channel.source.kind === "media" && channel.source.flip);
  };

  /** An error for each thing that is missing, or a warning where a placeholder will stand in. */
  diagnose(program: Pick<Program, "passes">): Diagnostic[] {
    const diagnostics = mediaChannelsOf(program).flatMap((channel): Diagnostic[] => {
      const lookup = this.lookUp(channel);
      if ("files" in lookup) return [];
      if (!this.rules.placeholders) return [{ severity: "error", message: lookup.problem }];
      return [warning(messages.usingPlaceholder(channel.texture.name, lookup.wanted, isSound(channel)))];
    });
    return [...new Map(diagnostics.map((diagnostic) => [diagnostic.message, diagnostic])).values()];
  }

  /** Every file that the program's channels will read. */
  filesOf(program: Pick<Program, "passes">): string[] {
    return mediaChannelsOf(program).flatMap((channel) => {
      const lookup = this.lookUp(channel);
      return "files" in lookup ? lookup.files : [];
    });
  }

  private lookUp({ source, texture: { name } }: Channel): Lookup {
    if (source.kind !== "media") {
      const medium = source.kind === "live" ? source.medium : source.kind;
      return { wanted: `live ${medium} input`, problem: messages.liveMedia(name, medium) };
    }
    const files: string[] = [];
    for (const path of source.paths) {
      const file = this.find(path, source.confined);
      if (!file) return { wanted: path, problem: this.explain(name, path, source.confined) };
      files.push(file);
    }
    return { files };
  }

  private find(path: string, confined: boolean): string | undefined {
    if (!confined && isFile(path) && this.rules.mayRead(path)) return path;
    for (const folder of this.rules.folders) {
      const candidates = [join(folder, path), join(folder, fileNameOf(path))];
      const file = candidates.find((candidate) => isFile(candidate) && isInside(folder, candidate));
      if (file) return file;
    }
    return undefined;
  }

  private explain(channel: string, path: string, confined: boolean): string {
    const places = this.rules.folders.map((folder) => join(folder, fileNameOf(path)));
    if (places.length === 0) return messages.unreachableMedia(channel, path);
    if (isUrl(path)) return messages.remoteMedia(channel, path, places);
    return messages.missingMedia(channel, path, confined ? places : [path, ...places]);
  }
}

/** For a program that has no channels. */
export const NO_MEDIA = new MediaLibrary({ folders: [], mayRead: () => false, placeholders: false });
