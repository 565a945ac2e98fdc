// The studio's own share of save-to-picture and click-to-diagram, on every example and two large inputs, in Chromium.
//   node bench/studio.mjs [--with-driver] [--rounds 5] [EXAMPLE | large.glsl | large.ts ...]
// The graphics driver's work is left out: it is given a trivial shader in place of each of ours, and draws nothing.
// --with-driver puts it back. CHROMIUM names the browser, if it is not `chromium` on the PATH.
import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { launchChromium } from "./chromium.mjs";
import { longShaderOf } from "./long-shader.mjs";

const MAIN = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const LARGE_SCENE = `import { sphere, union } from "marchlight";
const placeOf = (i) => [2, 3, 5].map((prime) => 4 * ((i * Math.sqrt(prime)) % 1) - 2);
export default union(Array.from({ length: 10_000 }, (_, i) => sphere(0.05).translate(placeOf(i))), { blend: 0.02 });
`;
/** Each is written as the saved copy of an example, which the studio then opens in its place. */
const LARGE = { "large.glsl": ["02-sphere.glsl", longShaderOf(200)], "large.ts": ["scenes/02-sphere.ts", LARGE_SCENE] };
const IDLE = ".stage[aria-busy=false]";
/** A person looks at a picture before clicking on it. */
const GLANCE_MS = 1500;
/** Between two actions, in which a still gets its samples. */
const PAUSE_MS = 400;
const SPOTS = [
  [0.5, 0.5],
  [0.3, 0.7],
  [0.6, 0.4],
  [0.8, 0.8],
  [0.45, 0.2],
];

/** Runs in the page. */
function withoutDriver() {
  const gl = WebGL2RenderingContext.prototype;
  const { shaderSource } = gl;
  const trivial = "#version 300 es\nout lowp vec4 color; void main() { color = vec4(0); }";
  gl.shaderSource = function (shader, text) {
    shaderSource.call(this, shader, text.includes("gl_Position") ? text : trivial);
  };
  gl.drawArrays = () => {};
}

/** Runs in the page. `timing` gives the clock's readings at the next input event, and when `selector` is next done. */
function watch(selector) {
  const now = () => performance.timeOrigin + performance.now();
  const element = document.querySelector(selector);
  let start;
  for (const type of ["keydown", "pointerup"]) addEventListener(type, () => (start = now()), { capture: true });
  globalThis.timing = new Promise((resolve) => {
    const observer = new MutationObserver(() => element.ariaBusy === "false" && resolve({ start, end: now() }));
    observer.observe(element, { attributeFilter: ["aria-busy"] });
  });
}

/** Where `act` does something outside the page, it gives the time at which it did. */
async function timed(page, selector, act) {
  await page.evaluate(watch, selector);
  const began = await act();
  const { start, end } = await page.evaluate(() => globalThis.timing);
  return end - (began ?? start);
}

const medianOf = (times) => Math.round(times.toSorted((a, b) => a - b)[times.length >> 1]);

async function benchExample(page, folder, id, rounds) {
  const copy = join(folder, "marchlight-examples", id);
  // A scene's comments do not reach the page, so its edit is a statement.
  const lineOf = (mark) => (id.endsWith(".ts") ? `globalThis.edit = "${mark}";\n` : `// ${mark}\n`);
  const [inPage, outside, clicks] = [[], [], []];
  for (let round = 0; round < rounds; round++) {
    await page.locator(".cm-content").press("Control+End");
    await page.keyboard.insertText(lineOf(`page ${round}`));
    await sleep(PAUSE_MS);
    inPage.push(await timed(page, ".stage", () => page.keyboard.press("Control+s")));
    await sleep(PAUSE_MS);
    const text = readFileSync(copy, "utf8") + lineOf(`outside ${round}`);
    const saveOutside = () => {
      const began = Date.now();
      writeFileSync(copy, text);
      return began;
    };
    outside.push(await timed(page, ".stage", saveOutside));
  }
  await sleep(GLANCE_MS);
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  for (const [u, v] of SPOTS) {
    clicks.push(await timed(page, ".rays", () => page.mouse.click(x + u * width, y + v * height)));
    await sleep(PAUSE_MS);
  }
  return {
    "save in page, ms": medianOf(inPage),
    "save outside, ms": medianOf(outside),
    "first click, ms": Math.round(clicks[0]),
    "click, ms": medianOf(clicks),
  };
}

/** Gives a row for each example, with medians. */
export async function benchStudio({ examples = [], rounds = 5, withDriver = false } = {}) {
  const browser = await launchChromium(withDriver ? ["--enable-gpu"] : []);
  if (!browser) throw new Error("This benchmark needs Chromium.");
  const folder = mkdtempSync(join(tmpdir(), "marchlight-"));
  mkdirSync(join(folder, "marchlight-examples/scenes"), { recursive: true });
  const server = spawn(process.execPath, [MAIN, "studio", "--port", "0"], { cwd: folder });
  try {
    const address = await new Promise((resolve, reject) => {
      server.stderr.on("data", (said) => /http\S+/.test(said) && resolve(/http\S+/.exec(said)[0]));
      server.on("exit", () => reject(new Error("The studio did not start. Run `npm run build` first.")));
    });
    const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, reducedMotion: "reduce" });
    if (!withDriver) await page.addInitScript(withoutDriver);
    await page.goto(address);
    await page.waitForSelector(IDLE);
    await page.getByRole("checkbox", { name: "Live" }).uncheck();
    const all = await page.locator("header option").evaluateAll((options) => options.map(({ value }) => value));
    const rows = [];
    const open = (id) =>
      timed(page, ".stage", async () => {
        const began = Date.now();
        await page.evaluate((id) => location.assign(`#${id}`), id);
        return began;
      });
    for (const example of examples.length > 0 ? examples : [...all, ...Object.keys(LARGE)]) {
      const [id, text] = LARGE[example] ?? [example];
      if (text) writeFileSync(join(folder, "marchlight-examples", id), text);
      if (id === (await page.locator("header select").inputValue())) await open(all.find((other) => other !== id));
      rows.push({
        example,
        "first picture, ms": Math.round(await open(id)),
        ...(await benchExample(page, folder, id, rounds)),
      });
    }
    return rows;
  } finally {
    server.kill();
    await browser.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const options = { "with-driver": { type: "boolean" }, rounds: { type: "string", default: "5" } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  console.table(
    await benchStudio({ examples: positionals, rounds: Number(values.rounds), withDriver: values["with-driver"] }),
  );
}
