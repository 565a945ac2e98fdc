/**
 * Loading and parsing modules would take longer than compiling most shaders. So the build puts all of `render` in one
 * script, runs it, and keeps V8's bytecode. Any other version of V8 parses the script instead.
 */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

const SCRIPT = join(__dirname, "quick-render.js");
/** For stack traces. The bytecode keeps the name that it was built with, so this one is the same on every machine. */
const SCRIPT_NAME = "marchlight/dist/cli/quick-render.js";
export const BYTECODE = join(__dirname, `quick-render.${process.versions.v8}.${process.arch}.bytecode`);

export function loadQuickRender(): { script: Script; run(args: readonly string[]): Promise<void> } {
  const cachedData = existsSync(BYTECODE) ? readFileSync(BYTECODE) : undefined;
  const script = new Script(readFileSync(SCRIPT, "latin1"), { filename: SCRIPT_NAME, cachedData });
  const module = { exports: {} as typeof import("./quick-render.ts") };
  // A script cannot import by itself, so it is lent the means.
  script.runInThisContext()(module, require, SCRIPT, (specifier: string) => import(specifier));
  return { script, run: module.exports.quickRender };
}
