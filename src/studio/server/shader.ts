import { failOnErrors } from "../../diagnostics/diagnostic.ts";
import type { SourceFile } from "../../diagnostics/span.ts";
import { isFile } from "../../node/files.ts";
import { isScenePath, type SourceOptions, sourceOfFile } from "../../node/source.ts";
import { isJson, loadProject } from "../../project/load.ts";
import { type Media, needsMedia } from "../../render/media.ts";
import { type Compiled, codeStringsOf, mediaKeyOf, type ProjectFile, problemOf } from "../protocol.ts";
import { digestOf } from "./disk.ts";
import type { Reader } from "./reader.ts";
import { stampOf } from "./watcher.ts";

const IMAGE = /\.(png|jpe?g|webp|gif|avif|tiff?|bmp)$/i;

/** Compiles a shader to learn which files it names. `loaders` gains one for each channel that has media. */
export async function buildShader(
  file: SourceFile,
  reader: Reader,
  given: SourceOptions,
  loaders: Map<string, () => Promise<Media>>,
): Promise<Compiled> {
  const { projectOptions, media: library } = sourceOfFile(file, given);
  const texts: Record<string, string> = {};
  const read = (name: string): string | undefined => {
    // The front end also asks for a cube's faces, only to see which exist.
    const text = IMAGE.test(name) ? (isFile(name) ? "" : undefined) : reader.read(name);
    if (text !== undefined) texts[name] = text;
    return text;
  };
  const program = await loadProject(file, { ...projectOptions, read });

  const media: Record<string, string> = {};
  for (const pass of program.passes) {
    for (const channel of pass.channels.filter(needsMedia)) {
      const { source } = channel;
      const paths = library.filesOf({ passes: [{ ...pass, channels: [channel] }] });
      const isAwaited = paths.length === 0 && source.kind === "media" && !source.confined;
      for (const path of isAwaited ? source.paths : paths) reader.watch(path);
      const id = digestOf(JSON.stringify([mediaKeyOf(channel), paths, paths.map(stampOf)]));
      media[mediaKeyOf(channel)] = id;
      loaders.set(id, () => library.load(channel));
    }
  }
  const diagnostics = [...program.warnings, ...library.diagnose(program)];
  failOnErrors(diagnostics);
  const { read: _, ...options } = projectOptions;
  return { problems: diagnostics.map(problemOf), recipe: { kind: "shader", file, texts, options, media } };
}

/** Shadertoy's JSON is edited pass by pass. One that cannot be understood is edited as it stands. */
export async function withTabs(file: ProjectFile, { shader }: SourceOptions): Promise<ProjectFile> {
  if (isScenePath(file.name) || !isJson(file)) return file;
  const { tabsOf } = await import("../../project/shadertoy.ts");
  try {
    const codes: unknown[] = codeStringsOf(file.text).map(({ literal }) => JSON.parse(literal));
    const passes = tabsOf(file, { shader });
    // A file may hold several shaders, and two passes may have the same code.
    const starts = [...codes.keys()].filter((start) => passes.every(({ text }, i) => codes[start + i] === text));
    return starts.length === 1
      ? { ...file, tabs: passes.map(({ name }, i) => ({ name, index: starts[0] + i })) }
      : file;
  } catch {
    return file;
  }
}
