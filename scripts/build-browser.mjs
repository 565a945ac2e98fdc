// The entry points for pages, in dist/browser/: minified, with their dependencies inside, so that they run as they are.
import { build } from "rolldown";
import { bannerOf } from "./licences.mjs";

export async function buildBrowser() {
  await build({
    input: {
      index: "src/index.ts",
      glsl: "src/glsl.ts",
      export: "src/export.ts",
      // In a file of its own, a bundler can leave it out for a page that exports only GLSL.
      "chunks/wgsl": "src/targets/wgsl/write.ts",
      web: "src/web/index.ts",
      three: "src/three/index.ts",
    },
    external: ["three"],
    transform: { typescript: { removeClassFieldsWithoutInitializer: true } },
    preserveEntrySignatures: "allow-extension",
    output: {
      dir: "dist/browser",
      chunkFileNames: "chunks/[name]-[hash].js",
      minify: true,
      postBanner: ({ moduleIds }) => bannerOf(moduleIds),
      // All that a scene needs is one file, which compresses a tenth better than its parts. esbuild cannot group so.
      codeSplitting: { groups: [{ name: "core", test: /src[\\/](index|web[\\/](player|element))\.ts$/ }] },
    },
  });
}
