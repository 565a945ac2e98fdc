// Runs a TypeScript script on the project's sources, with no build. Usage: node scripts/run.mjs FILE [ARGUMENT...]
import { basename, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

const [script] = process.argv.splice(2, 1);
const outfile = join(fileURLToPath(new URL("../node_modules/.cache", import.meta.url)), `${basename(script)}.mjs`);
await build({
  entryPoints: [script],
  outfile,
  bundle: true,
  platform: "node",
  format: "esm",
  packages: "external",
  sourcemap: "inline",
});
process.setSourceMapsEnabled(true);
await import(pathToFileURL(outfile));
