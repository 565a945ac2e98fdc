// Bundles each entry point into dist/, with shared and lazily imported code in chunks, and writes the type declarations.
//   node scripts/build.mjs [--no-types]
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { buildBrowser } from "./build-browser.mjs";
import { buildCli, packages } from "./build-cli.mjs";
import { buildStudio } from "./build-studio.mjs";
import { licencesOf } from "./licences.mjs";

rmSync("dist", { recursive: true, force: true });

const forNode = {
  outbase: "src",
  outdir: "dist",
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: packages,
  logLevel: "warning",
};

const { metafile } = await build({
  ...forNode,
  metafile: true,
  entryPoints: [
    { in: "src/cli/program.ts", out: "node/commands" },
    "src/index.ts",
    "src/export.ts",
    "src/glsl.ts",
    "src/node/index.ts",
    "src/web/index.ts",
    "src/three/index.ts",
  ],
  chunkNames: "chunks/[name]-[hash]",
  splitting: true,
});
// The part of zod that is used is a hundredth of its package, so it is bundled.
writeFileSync("dist/licenses.txt", licencesOf(Object.keys(metafile.inputs)));
await buildCli();
await buildBrowser();
await buildStudio();

if (!process.argv.includes("--no-types")) {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--emitDeclarationOnly"], { stdio: "inherit" });
}
