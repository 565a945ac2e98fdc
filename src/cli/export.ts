import { extname } from "node:path";
import { Command } from "commander";
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/export.ts";
import { writeAtomically } from "../node/atomic.ts";
import { exportGlsl, type GlslExportOptions, HOSTS } from "../render/export/glsl.ts";
import type { Exported } from "../render/export/pass.ts";
import { exportWgsl } from "../render/export/wgsl.ts";
import type { Playable } from "../render/playable.ts";
import { VIEWS, type View } from "../scene/picture/views.ts";
import { openFile, protectInputs } from "./open.ts";
import { addOptions, option, type SourceFlags, setOption, sourceOptions } from "./options.ts";
import { writeStdout } from "./output.ts";
import { parseCount } from "./parse.ts";
import { reportDiagnostics, say } from "./report.ts";

interface ExportFlags extends SourceFlags, GlslExportOptions {
  readonly output: string;
  readonly format?: string;
  readonly view?: View;
}

/** Gives the text for FILE, and the files that went into it. */
type Exporter = (file: string, flags: ExportFlags) => Promise<Exported & { readonly inputs: readonly string[] }>;

const asShader =
  (write: (program: Playable, flags: ExportFlags) => Exported): Exporter =>
  async (file, flags) => {
    const { program, inputs } = await openFile(file, { ...flags, isStandalone: true });
    const { text, warnings } = write(program, flags);
    return { text, warnings: [...program.warnings, ...warnings], inputs };
  };

/** By the output's extension. */
const EXPORTERS: ReadonlyMap<string, Exporter> = new Map([
  ["glsl", asShader(exportGlsl)],
  ["frag", asShader(exportGlsl)],
  ["wgsl", asShader(exportWgsl)],
  ["html", async (file, flags) => (await import("./export-page.ts")).exportPage(file, flags)],
]);

async function run(file: string, flags: ExportFlags): Promise<void> {
  const { output } = flags;
  const format = flags.format ?? (output === "-" ? "glsl" : extname(output).slice(1).toLowerCase());
  const exporter = EXPORTERS.get(format) ?? fail(messages.unknownFormat(output, [...EXPORTERS.keys()]));
  if (format === "html" && (flags.pass ?? flags.host)) fail(messages.notForPages());
  const { text, warnings, inputs } = await exporter(file, flags);
  await reportDiagnostics(warnings);
  if (output === "-") return writeStdout(text);
  protectInputs(inputs, [output]);
  await writeAtomically(output, text);
  say(messages.wrote(output));
}

export const command = new Command("export")
  .description("write a shader or scene as one file that runs elsewhere")
  .argument("<file>", "a shader, a Shadertoy JSON file or a scene")
  .action(run);

addOptions(command, {
  Output: [
    option("-o, --output <path>", "the file to write, or - for stdout").makeOptionMandatory(),
    option("--format <name>", "by default, from the extension").choices([...EXPORTERS.keys()]),
    option("--host <name>", "where GLSL is to run (default: shadertoy)").choices(HOSTS),
    option("--pass <name>", "which pass of a project that has several"),
  ],
  Picture: [
    setOption(),
    option("--samples <count>", "samples for each pixel, against jagged edges", parseCount),
    option("--view <name>", "what to show of a scene (default: color)").choices(VIEWS),
  ],
  Source: sourceOptions(),
});
