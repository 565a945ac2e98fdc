import { readFileSync } from "node:fs";

/** A file in the package. This module, and every bundle that it can end up in, is two folders below the root. */
export const packageFile = (path: string): URL => new URL(`../../${path}`, import.meta.url);

export const packageInfo: { readonly version: string; readonly description: string } = JSON.parse(
  readFileSync(packageFile("package.json"), "utf8"),
);
