import { Command } from "commander";
import { packageInfo } from "../node/package.ts";
import { reportFailure } from "./report.ts";

export async function runCommands(commands: readonly Command[], args: readonly string[]): Promise<void> {
  const program = new Command("marchlight").description(packageInfo.description).version(packageInfo.version);
  for (const command of commands) program.addCommand(command);
  await program.parseAsync(args, { from: "user" }).catch(reportFailure);
}
