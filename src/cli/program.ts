import { Command } from "commander";
import { packageInfo } from "../node/package.ts";
import { reportFailure } from "./report.ts";

/** A command's file is loaded only when it is named, or for the list of them all. */
const COMMANDS: Readonly<Record<string, () => Promise<{ command: Command }>>> = {
  render: () => import("./render.ts"),
  check: () => import("./check.ts"),
  inspect: () => import("./inspect.ts"),
  mesh: () => import("./mesh.ts"),
  export: () => import("./export.ts"),
};

export async function runCommandLine(args: readonly string[]): Promise<void> {
  const program = new Command("marchlight").description(packageInfo.description).version(packageInfo.version);
  const loaders = Object.hasOwn(COMMANDS, args[0]) ? [COMMANDS[args[0]]] : Object.values(COMMANDS);
  for (const load of loaders) program.addCommand((await load()).command);
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    await reportFailure(error);
  }
}
