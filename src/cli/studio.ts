import { resolve } from "node:path";
import { Command } from "commander";
import * as messages from "../diagnostics/messages/studio.ts";
import { DEFAULT_PORT } from "../studio/server/http.ts";
import { EXAMPLES_FOLDER, examples, openingOf } from "../studio/server/openings.ts";
import { sourceOptionsOf } from "./open.ts";
import { addOptions, option, type SourceFlags, sourceOptions } from "./options.ts";
import { expected } from "./parse.ts";
import { failureOf, reportDiagnostics, say } from "./report.ts";

interface StudioFlags extends SourceFlags {
  readonly port?: number;
  readonly open: boolean;
}

const parsePort = (text: string): number =>
  /^\d+$/.test(text) && Number(text) < 2 ** 16 ? Number(text) : expected("a port from 0 to 65535");

async function studio(file: string | undefined, flags: StudioFlags): Promise<void> {
  const openings = file === undefined ? examples() : [openingOf(file)];
  const { StudioServer } = await import("../studio/server/server.ts");
  const onFault = (error: unknown): Promise<void> => reportDiagnostics(failureOf(error));
  const server = new StudioServer(openings, { source: sourceOptionsOf(flags), port: flags.port, onFault });
  const { address, invitation } = await server.start();
  if (file === undefined) say(messages.examplesAreCopied(resolve(EXAMPLES_FOLDER)));
  say(messages.running(address));
  if (!flags.open || !process.stderr.isTTY) return;
  // Where there is no browser to start, the printed address is enough.
  const { default: open } = await import("open");
  await open(invitation).then(
    (browser) => browser.on("error", () => {}),
    () => {},
  );
}

export const command = new Command("studio")
  .description("edit live in the browser, and click a pixel to see its ray")
  .argument("[file]", "a shader, a Shadertoy JSON file or a scene (default: the examples)")
  .action(studio);

addOptions(command, {
  Options: [
    option("--port <number>", `the port to listen on (default: the first free one from ${DEFAULT_PORT})`, parsePort),
    option("--no-open", "print the address, and start no browser"),
  ],
  Source: sourceOptions(),
});
