/** The installed package. Worker threads and native code cannot be bundled, so a server's bundle finds them here too. */
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/node.ts";

/** A bundler that writes CommonJS leaves `import.meta` empty. */
const here = (): URL => new URL(import.meta.url ?? pathToFileURL(__filename));

function findRoot(): URL {
  // This module, and every file of our own build that it can end up in, is two folders below the root.
  const above = new URL("../../", here());
  if (existsSync(new URL("dist/cli/quick-render.js", above))) return above;
  try {
    return new URL(".", pathToFileURL(createRequire(here()).resolve("marchlight/package.json")));
  } catch {
    fail(messages.notInstalled(fileURLToPath(here())));
  }
}

let root: URL | undefined;

export function packageFile(path: string): URL {
  root ??= findRoot();
  return new URL(path, root);
}

export const packageInfo = (): { readonly version: string; readonly description: string } =>
  JSON.parse(readFileSync(packageFile("package.json"), "utf8"));

interface NativePackages {
  esbuild: typeof import("esbuild");
  koffi: typeof import("koffi");
  sharp: typeof import("sharp").default;
}

const packageRequire = (): NodeJS.Require => createRequire(packageFile("package.json"));

/** Loads a dependency that holds native code, out of a bundler's sight. */
export const requireNative = <Name extends keyof NativePackages>(name: Name): NativePackages[Name] =>
  packageRequire()(name);

/** As `requireNative`, for the one such package that is only an ES module. */
export const importWebGpu = async (): Promise<typeof import("webgpu")> =>
  import(/* @vite-ignore */ pathToFileURL(packageRequire().resolve("webgpu")).href);
