// The studio's page, in dist/studio/. Its libraries and fonts are inside it, so that it works offline.
import { writeFileSync } from "node:fs";
import { build } from "esbuild";
import { licencesOf } from "./licences.mjs";

const PAGE = "src/studio/page";

export async function buildStudio() {
  const { metafile } = await build({
    entryPoints: ["main.tsx", "worker.ts", "styles/styles.css", "index.html", "icon.svg"].map(
      (name) => `${PAGE}/${name}`,
    ),
    outdir: "dist/studio",
    entryNames: "[name]",
    loader: { ".html": "copy", ".svg": "copy", ".woff2": "file" },
    bundle: true,
    splitting: true,
    minify: true,
    metafile: true,
    format: "esm",
    target: "es2023",
    logLevel: "warning",
  });
  writeFileSync("dist/studio/licenses.txt", licencesOf(Object.keys(metafile.inputs)));
}
