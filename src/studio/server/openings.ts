/** What the page may open: one file, or else the examples. */
import { readdirSync, realpathSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { readBytes } from "../../node/files.ts";
import { packageFile } from "../../node/package.ts";
import { isScenePath } from "../../node/source.ts";
import type { Opening } from "./project.ts";

/** In the current folder. The package is never written to, and what is saved outlives an upgrade. */
export const EXAMPLES_FOLDER = "marchlight-examples";

const GROUPS = ["Step by step in GLSL", "Step by step as scenes", "Gallery"];

export function openingOf(path: string): Opening {
  readBytes(path);
  // A module's imports are relative to where it really is.
  return { id: basename(path), title: basename(path), path: isScenePath(path) ? realpathSync(path) : path };
}

function exampleAt(folder: string, name: string): Opening {
  const [, step, words] = /^(?:0*(\d+)-)?(.*)\.\w+$/.exec(basename(name)) as string[];
  const title = words[0].toUpperCase() + words.slice(1).replaceAll("-", " ");
  return {
    id: name.replaceAll(sep, "/"),
    title: step ? `${step}. ${title}` : title,
    group: GROUPS[step ? Number(isScenePath(name)) : 2],
    path: join(EXAMPLES_FOLDER, name),
    original: join(folder, name),
  };
}

/** The teaching steps come first. */
export function examples(): Opening[] {
  const folder = fileURLToPath(packageFile("examples"));
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const all = names.filter((name) => /^([^\\/]+\.glsl|scenes[\\/][^\\/]+\.ts)$/.test(name)).sort();
  return GROUPS.flatMap((group) => all.map((name) => exampleAt(folder, name)).filter((each) => each.group === group));
}
