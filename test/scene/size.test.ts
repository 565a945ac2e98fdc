import { gzipSync } from "node:zlib";
import { build } from "rolldown";
import { expect, test } from "vitest";
import * as language from "../../dist/index.js";

async function gzippedSizeOf(source, platform) {
  const entry = {
    name: "entry",
    resolveId: (id) => (id === "entry" ? id : null),
    load: (id) => (id === "entry" ? source : null),
  };
  const { output } = await build({
    input: "entry",
    plugins: [entry],
    platform,
    write: false,
    output: { minify: true },
  });
  return output.reduce((sum, { code }) => sum + gzipSync(code).length, 0);
}

test("the language and the GLSL target come to under 45 kB gzipped", async () => {
  const source = `export * from "./src/index.ts";
    export { compileScene } from "./src/scene/picture/program.ts";
    export { writeFragmentShader } from "./src/targets/glsl/write.ts";`;
  expect(await gzippedSizeOf(source, "browser")).toBeLessThan(45_000);
});

test.each(["node", "browser"])("with all of toGlsl, the package for %s comes to under 52 kB", async (platform) => {
  const source = `export { ${Object.keys(language)} } from "marchlight"; export { toGlsl } from "marchlight/export";`;
  expect(await gzippedSizeOf(source, platform)).toBeLessThan(52_000);
});
