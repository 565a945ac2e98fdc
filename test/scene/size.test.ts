import { gzipSync } from "node:zlib";
import { build } from "rolldown";
import { expect, test } from "vitest";
import * as language from "../../dist/index.js";

async function gzippedSizeOf(source, platform) {
  const entry = { name: "entry", resolveId: (id) => (id === "entry" ? id : null), load: (id) => (id === "entry" ? source : null) };
  const { output } = await build({ input: "entry", plugins: [entry], platform, write: false, output: { minify: true } });
  return output.reduce((sum, { code }) => sum + gzipSync(code).length, 0);
}

test("the language and the GLSL target come to under 45 kB gzipped", async () => {
  const source = `export * from "./src/index.ts";
    export { HostedFields } from "./src/scene/field/hosted.ts";
    export { pictureOf } from "./src/scene/picture/render.ts";
    export { writeFragmentShader } from "./src/targets/glsl/write.ts";`;
  expect(await gzippedSizeOf(source, "browser")).toBeLessThan(1);
});

test.each([
  ["node", 1],
  ["browser", 1],
])("the whole language and toGlsl, from the package for %s, come to under %i bytes gzipped", async (platform, limit) => {
  const source = `export { ${Object.keys(language)} } from "marchlight"; export { toGlsl } from "marchlight/export";`;
  expect(await gzippedSizeOf(source, platform)).toBeLessThan(limit);
});
