import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import * as language from "../../dist/index.js";
import { BUNDLERS } from "../support/bundlers.ts";

async function gzippedSizeOf(bundler, source, platform) {
  const files = await BUNDLERS[bundler](source, platform);
  return files.reduce((sum, code) => sum + gzipSync(code).length, 0);
}

// The aim is 45,000 for all of these. The higher limits keep what is over it from growing.
test.each([
  ["rolldown", 45_000],
  ["esbuild", 46_500],
])("under %s, the language and the GLSL target come to under %d bytes gzipped", async (bundler, limit) => {
  const source = `export * from "./src/index.ts";
    export { compileScene } from "./src/scene/picture/program.ts";
    export { writeFragmentShader } from "./src/targets/glsl/write.ts";`;
  const size = await gzippedSizeOf(bundler, source, "browser");
  expect(size).toBeLessThan(limit);
});

test.each(["node", "browser"])("with all of toGlsl, the package for %s comes to under 51 kB", async (platform) => {
  const source = `export { ${Object.keys(language)} } from "marchlight"; export { toGlsl } from "marchlight/export";`;
  const size = await gzippedSizeOf("rolldown", source, platform);
  expect(size).toBeLessThan(51_000);
});
