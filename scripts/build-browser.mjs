// The entry points for pages, in dist/browser/: minified, with their dependencies inside, so that they run as they are.
import { build } from "esbuild";

export async function buildBrowser() {
  await build({
    entryPoints: {
      index: "src/index.ts",
      glsl: "src/glsl.ts",
      export: "src/export.ts",
      web: "src/web/index.ts",
    },
    outdir: "dist/browser",
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    target: "es2023",
    external: ["three"],
    logLevel: "warning",
  });
}
