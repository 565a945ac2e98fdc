import { Console } from "node:console";
import { Command } from "commander";
import * as messages from "../diagnostics/messages/cli.ts";
import { packageInfo } from "../node/package.ts";
import { reportFailure } from "./report.ts";

export async function runCommands(commands: readonly Command[], args: readonly string[]): Promise<void> {
  // What a scene file logs must not end up in the picture, mesh or JSON on stdout.
  globalThis.console = new Console(process.stderr);
  const { description, version } = packageInfo();
  const program = new Command("marchlight").description(description).version(version);
  program.showHelpAfterError(messages.usage("render"));
  for (const command of commands) program.addCommand(command.showHelpAfterError(messages.usage(command.name())));
  await program.parseAsync(args, { from: "user" }).catch(reportFailure);
}
