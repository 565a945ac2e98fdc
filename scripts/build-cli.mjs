// Builds the files whose start-up time counts. They are CommonJS, which spares a thread the ES module loader.
// src/cli/launch.ts says why `render` is one script with its bytecode beside it.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { bannerOf } from "./licences.mjs";

const packageJson = JSON.parse(readFileSync("package.json", "utf8"));
const { dependencies, optionalDependencies, peerDependencies } = packageJson;
/** What users install. All else that the code imports is bundled. */
export const packages = Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies });

const asCommonJs = {
  outdir: "dist/cli",
  entryNames: "[name]",
  bundle: true,
  format: "cjs",
  platform: "node",
  target: "node20",
  external: packages.filter((name) => name !== "commander"),
  inject: ["scripts/module-url.mjs"],
  define: { "import.meta.url": "moduleUrl" },
  logLevel: "warning",
};

/** The other commands stay ES modules, which the launcher imports. */
const otherCommands = {
  name: "other commands",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\.\/program\.ts$/ }, () => ({ path: "../node/commands.js", external: true })),
};

async function buildQuickRender() {
  const { outputFiles, metafile } = await build({
    ...asCommonJs,
    metafile: true,
    entryPoints: ["src/cli/quick-render.ts"],
    write: false,
  });
  const notice = bannerOf(Object.keys(metafile.inputs));
  const body = outputFiles[0].text
    .replaceAll(/\bimport\(/g, "importModule(")
    // ASCII loads as it is. Only comments and regular expressions hold anything else.
    .replaceAll(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  writeFileSync(outputFiles[0].path, `${notice}\n(function (module, require, __filename, importModule) {${body}})`);
}

/** V8 keeps bytecode only for the functions that have run, so a render on each back end comes first. */
function keepBytecode() {
  const rehearsal = `
    const { BYTECODE, loadQuickRender } = require("./dist/cli/launch.js");
    const { script, run } = loadQuickRender();
    const render = (backend) => run(("render examples/05-arcade.glsl --size 8x8 --format rgba -o - --backend " + backend).split(" "));
    render("auto").then(() => render("wasm")).then(() => fs.writeFileSync(BYTECODE, script.createCachedData()));`;
  execFileSync(process.execPath, ["-e", rehearsal], { stdio: ["ignore", "ignore", "inherit"] });
}

export async function buildCli() {
  const entryPoints = ["src/cli/main.ts", "src/cli/launch.ts", "src/node/worker.ts", "src/node/mesh-thread.ts"];
  await build({ ...asCommonJs, entryPoints, plugins: [otherCommands] });
  writeFileSync("dist/cli/package.json", '{ "type": "commonjs" }\n');
  await buildQuickRender();
  keepBytecode();
}
