import { Command } from "commander";
import { packageInfo } from "../node/package.ts";
import { reportFailure } from "./report.ts";

export async function runCommands(commands: readonly Command[], args: readonly string[]): Promise<void> {
  const { description, version } = packageInfo();
  const program = new Command("marchlight").description(description).version(version);
  for (const command of commands) program.addCommand(command);
  await program.parseAsync(args, { from: "user" }).catch(reportFailure);
}
