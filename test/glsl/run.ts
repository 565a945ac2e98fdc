import { formatDiagnostic } from "../../src/diagnostics/format.ts";
import { interpretPixels } from "../../src/interpreter/interpret.ts";
import type { InterpreterOptions } from "../../src/interpreter/options.ts";
import type { Pass, Program } from "../../src/ir/program.ts";
import { validateEntry } from "../../src/ir/validate.ts";
import { floatOfWord } from "../../src/ir/words.ts";
import { loadProject } from "../../src/project/load.ts";
import type { ProjectOptions } from "../../src/project/options.ts";

/** Loads the first of `files`, with the others on its disk, and validates every pass. */
export async function load(files: string | Record<string, string>, options: ProjectOptions = {}): Promise<Program> {
  const disk = new Map(Object.entries(typeof files === "string" ? { "a.glsl": files } : files));
  const [[name, text]] = disk;
  const program = await loadProject({ name, text }, { read: (path) => disk.get(path), ...options });
  for (const { entry } of program.passes) validateEntry(entry);
  return program;
}

/** The error as a user sees it. */
export const refusal = (...given: Parameters<typeof load>): Promise<string> =>
  load(...given).then(
    () => "accepted",
    (error) => (error.diagnostics ? formatDiagnostic(error.diagnostics[0]) : Promise.reject(error)),
  );

export const pixelOf = ({ entry }: Pass, x = 0, y = 0, options?: InterpreterOptions): number[] =>
  interpretPixels(entry, options)(x, y).map(floatOfWord);

export const shadertoy = (body: string, globals = ""): string =>
  `${globals}\nvoid mainImage(out vec4 o, in vec2 p) {\n${body}\n}\n`;

export const colorOf = async (...given: Parameters<typeof load>): Promise<number[]> =>
  pixelOf((await load(...given)).passes[0]);
