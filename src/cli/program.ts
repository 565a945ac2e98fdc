import type { Command } from "commander";
import { runCommands } from "./run.ts";

/** A command's file is loaded only when it is named, or for the list of them all. */
const COMMANDS: Readonly<Record<string, () => Promise<{ command: Command }>>> = {
  render: () => import("./render.ts"),
  check: () => import("./check.ts"),
  studio: () => import("./studio.ts"),
  inspect: () => import("./inspect.ts"),
  mesh: () => import("./mesh.ts"),
  export: () => import("./export.ts"),
};

export async function runCommandLine(args: readonly string[]): Promise<void> {
  const loaders = Object.hasOwn(COMMANDS, args[0]) ? [COMMANDS[args[0]]] : Object.values(COMMANDS);
  await runCommands(await Promise.all(loaders.map(async (load) => (await load()).command)), args);
}
