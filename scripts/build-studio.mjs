// The studio's page, in dist/studio/. Its libraries and fonts are inside it, so that it works offline.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const PAGE = "src/studio/page";

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  const heading = `${name} ${version} (${license}), unchanged, from https://www.npmjs.com/package/${name}`;
  return `${heading}\n\n${file ? readFileSync(`${folder}/${file}`, "utf8") : ""}`;
}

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
  const folders = Object.keys(metafile.inputs).flatMap((path) => /^node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  writeFileSync("dist/studio/licenses.txt", [...new Set(folders)].sort().map(noticeOf).join("\n\n"));
}
