// marchlight/web in Chromium, beside untouched GLSL on the same WebGL2 device: shaders, and a crowd of 1,000 shapes.
// Then, alone, a shader of 200 models and a crowd of 10,000.
//   node bench/web.mjs [--size 640x360] [--crowd 1000] [--crowd-size 320x180] [--no-large] [SHADERTOY.glsl...]
// CHROMIUM names the browser, if it is not `chromium` on the PATH. Without a GPU, it draws with SwiftShader.
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { launchChromium } from "./chromium.mjs";
import { crowdOf } from "./crowd.mjs";
import { longShaderOf } from "./long-shader.mjs";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const TIME = 3;
const ROUNDS = 5;

/** A page that holds bench/web-page.js, with the browser build, as the global `bench`. */
async function openBenchPage() {
  const entryPoints = [pathOf("web-page.js")];
  const { outputFiles } = await build({ entryPoints, bundle: true, write: false, globalName: "bench" });
  const browser = await launchChromium(["--enable-gpu"]);
  const page = await browser.newPage();
  await page.addScriptTag({ content: outputFiles[0].text });
  return { browser, page };
}

function examples() {
  const paths = readdirSync(pathOf("../examples")).map((name) => pathOf(`../examples/${name}`));
  return paths.filter((path) => path.endsWith(".glsl") && !readFileSync(path, "utf8").includes("#iUniform"));
}

const rounded = (value) => Number(value.toPrecision(3));

/** `files` are plain Shadertoy shaders of one pass. A `crowd` of 0 leaves that part out. */
export async function benchWeb({
  files = examples(),
  size = "640x360",
  crowd = 1000,
  crowdSize = "320x180",
  large = true,
} = {}) {
  const { browser, page } = await openBenchPage();
  const race = (name, subject, sides) => {
    const [width, height] = sides.split("x").map(Number);
    const setup = { width, height, time: TIME, rounds: ROUNDS };
    return page.evaluate(([name, ...given]) => bench[name](...given), [name, subject, setup]);
  };
  try {
    const [shaders, summary] = [[], {}];
    let logCost = 0;
    for (const file of files) {
      const { ours, untouched, device } = await race("raceShader", readFileSync(file, "utf8"), size);
      const cost = ours / untouched;
      shaders.push({ shader: basename(file), ms: rounded(ours), untouchedMs: rounded(untouched), cost: rounded(cost) });
      logCost += Math.log(cost);
      Object.assign(summary, { device, geometricMeanCost: rounded(Math.exp(logCost / shaders.length)) });
    }
    if (crowd > 0) {
      const { ours, untouched } = await race("raceCrowd", crowdOf(crowd), crowdSize);
      const crowdSpeedUp = rounded(untouched / ours);
      Object.assign(summary, { crowdMs: rounded(ours), plainCrowdMs: rounded(untouched), crowdSpeedUp });
    }
    // SwiftShader takes a second over even this many pixels of the long shader.
    const inputs = [
      ["200 models", longShaderOf(200), "64x36"],
      ["10,000 shapes", crowdOf(10_000), crowdSize],
    ];
    const alone = [];
    for (const [input, subject, size] of large ? inputs : [])
      alone.push({ input, size, ...(await race("timeAlone", subject, size)) });
    return { shaders, summary: [summary], large: alone };
  } finally {
    await browser.close();
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const text = { type: "string" };
  const options = { size: text, crowd: text, "crowd-size": text, "no-large": { type: "boolean" } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const files = positionals.length > 0 ? positionals : undefined;
  const tables = await benchWeb({ ...values, files, crowdSize: values["crowd-size"], large: !values["no-large"] });
  for (const table of Object.values(tables)) console.table(table);
}
