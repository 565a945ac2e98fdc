// Holds what the front end accepts against piglit's compile tests of GLSL ES fragment shaders.
// Usage: node scripts/run.mjs scripts/piglit-compile.ts /usr/lib/x86_64-linux-gnu/piglit
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { glslangVerdicts, marchlightVerdict, webglVerdicts } from "../test/glsl/judges.ts";

const [folder] = process.argv.slice(2);
const tests = readdirSync(folder, { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".frag"))
  .map((path) => ({ path, text: readFileSync(join(folder, path), "utf8") }))
  .filter(({ text }) => /glsl_version: *[13]\.00/.test(text) && !/require_extensions/.test(text))
  // WebGL wants `#version` on the first line, and a `main`. Without a version, a file would get the relaxed rules of glslViewer.
  .map(({ path, text }) => {
    const version = /^#version.*/m.exec(text)?.[0] ?? "#version 100";
    const main = /void\s+main/.test(text) ? "" : "void main() {}";
    return {
      path,
      text: `${version}\n${text.replace(/^#version.*/m, "")}\n${main}`,
      passes: /expect_result: *pass/.test(text),
    };
  });

const texts = tests.map(({ text }) => text);
const ours = await Promise.all(texts.map(marchlightVerdict));
const judges = {
  piglit: tests.map(({ passes }) => (passes ? undefined : "must fail")),
  glslang: glslangVerdicts(texts),
  WebGL: await webglVerdicts(texts),
};
for (const [judge, verdicts] of Object.entries(judges)) {
  const differing = tests.flatMap((_, i) => (!ours[i] === !verdicts[i] ? [] : i));
  for (const i of differing) console.log(`  ${tests[i].path}: ${ours[i] ?? `accepted, but ${judge}: ${verdicts[i]}`}`);
  console.log(`${tests.length - differing.length} of ${tests.length} agree with ${judge}`);
}
