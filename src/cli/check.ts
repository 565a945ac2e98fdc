import { Command } from "commander";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { diagnosticToJson } from "../diagnostics/format.ts";
import * as messages from "../diagnostics/messages/cli.ts";
import { type DeviceOptions, openDevice } from "../node/device.ts";
import type { Device } from "../render/device.ts";
import { Renderer } from "../render/renderer.ts";
import { openFile } from "./open.ts";
import { addOptions, backendOption, option, type SourceFlags, sourceOptions } from "./options.ts";
import { writeStdout } from "./output.ts";
import { failureOf, reportDiagnostics, say } from "./report.ts";

interface CheckFlags extends SourceFlags, DeviceOptions {
  readonly json?: boolean;
}

async function diagnose(file: string, flags: CheckFlags, device: Device): Promise<readonly Diagnostic[]> {
  try {
    const { program, media } = await openFile(file, flags);
    const renderer = new Renderer(device, program, { loadMedia: media.load });
    await renderer.compile().finally(() => renderer.dispose());
    return [...program.warnings, ...media.diagnose(program).map((d): Diagnostic => ({ ...d, severity: "warning" }))];
  } catch (error) {
    return failureOf(error);
  }
}

async function check(files: readonly string[], flags: CheckFlags): Promise<void> {
  const device = await openDevice({ ...flags, threads: 1 });
  for (const file of files) {
    const diagnostics = await diagnose(file, flags, device);
    const ok = diagnostics.every(({ severity }) => severity !== "error");
    if (!ok) process.exitCode = 1;
    if (flags.json) {
      const located = diagnostics.map((diagnostic) => ({
        file,
        line: null,
        column: null,
        ...diagnosticToJson(diagnostic),
      }));
      await writeStdout(`${JSON.stringify({ file, ok, diagnostics: located })}\n`);
    } else {
      await reportDiagnostics(diagnostics);
      say(messages.checked(file, ok));
    }
  }
}

export const command = new Command("check")
  .description("compile every pass to machine code, without rendering")
  .argument("<files...>", "shaders, Shadertoy JSON files or scenes")
  .action(check);

addOptions(command, {
  Options: [option("--json", "print one line of JSON for each file"), backendOption()],
  Source: sourceOptions(),
});
