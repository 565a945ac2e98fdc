// marchlight/web in Chromium, beside untouched GLSL on the same WebGL2 device: shaders, and a crowd of 1,000 shapes.
//   node bench/web.mjs [--size 640x360] [--crowd 1000] [--crowd-size 320x180] [SHADERTOY.glsl...]
// CHROMIUM names the browser, if it is not `chromium` on the PATH. Without a GPU, it draws with SwiftShader.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { chromium } from "playwright-core";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const TIME = 3;
const ROUNDS = 5;

/** Blended spheres and boxes, spread evenly through a ball, and the plain shader that a person would write for them. */
function crowdOf(count) {
  const radius = 0.9 / Math.cbrt(count);
  const parts = [];
  for (let i = 1; parts.length < count; i++) {
    const [x, y, z, scale, kind] = [2, 3, 5, 7, 11].map((prime) => (i * Math.sqrt(prime)) % 1);
    const at = [4 * x - 2, 4 * y + 0.2, 4 * z - 2];
    const [isRound, size] = [kind < 0.7, radius * (0.7 + 0.6 * scale)];
    if (Math.hypot(x - 0.5, y - 0.5, z - 0.5) < 0.5) parts.push({ isRound, size: isRound ? size : 1.6 * size, at });
  }
  const blend = radius / 2;
  const terms = parts.map(({ isRound, size, at }) =>
    isRound ? `length(p - vec3(${at})) - ${size}` : `box(p - vec3(${at}), ${size / 2})`,
  );
  // Loops start at a zero that the compiler cannot see, so that it does not unroll them.
  const shader = `
float smin(float a, float b) { float h = max(${blend} - abs(a - b), 0.); return min(a, b) - h * h * ${0.25 / blend}; }
float box(vec3 p, float r) { p = abs(p) - r; return length(max(p, 0.)) + min(max(p.x, max(p.y, p.z)), 0.); }
float map(vec3 p) {
  float d = 1e9, c = cos(iTime), s = sin(iTime);
  p.xz = vec2(c * p.x - s * p.z, s * p.x + c * p.z);
  ${terms.map((term) => `d = smin(d, ${term});`).join("\n")}
  return min(d, p.y);
}
void mainImage(out vec4 color, vec2 at) {
  int zero = min(iFrame, 0);
  vec3 p = vec3(0, 3, 7), n = vec3(0), sun = normalize(vec3(-.52, .72, .46));
  vec3 ray = normalize(vec3((at - iResolution.xy / 2.) / iResolution.y, -1.207));
  ray.yz *= mat2(7, 1, -1, 7) / sqrt(50.);
  float t = 0., light = 1., open = 1.;
  for (int i = zero; i < 160 && t < 40.; i++) { float d = map(p + t * ray); if (d < 3e-4 * t) break; t += d; }
  if (t >= 40.) { color = vec4(.9); return; }
  p += t * ray;
  for (int i = zero; i < 4; i++) { vec3 e = vec3(ivec3(i + 3 >> 1, i >> 1, i) & 1) - .5; n += e * map(p + e / 1e3); }
  n = normalize(n);
  t = .03;
  for (int i = zero; i < 64 && t < 6. && light > .02; i++) {
    float d = map(p + t * sun);
    light = min(light, 11. * d / t);
    t += max(d, .01);
  }
  for (int i = zero; i < 4; i++) { float h = .05 * float(i + 1); open -= 2. * (h - map(p + h * n)); }
  color = vec4(sqrt(.8 * max(dot(n, sun), 0.) * max(light, 0.) + .2 * max(open, 0.)));
}`;
  return { parts, blend, shader };
}

/** A page that holds bench/web-page.js, with the browser build, as the global `bench`. */
export async function openBenchPage() {
  const installed = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const entryPoints = [pathOf("web-page.js")];
  const { outputFiles } = await build({ entryPoints, bundle: true, write: false, globalName: "bench" });
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? installed.find(existsSync),
    args: ["--enable-gpu", "--enable-unsafe-swiftshader", "--disable-gpu-watchdog", "--disable-quic"],
  });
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
export async function benchWeb({ files = examples(), size = "640x360", crowd = 1000, crowdSize = "320x180" } = {}) {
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
    return { shaders, summary: [summary] };
  } finally {
    await browser.close();
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const text = { type: "string" };
  const options = { size: text, crowd: text, "crowd-size": text };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const files = positionals.length > 0 ? positionals : undefined;
  const tables = await benchWeb({ ...values, files, crowdSize: values["crowd-size"] });
  for (const table of Object.values(tables)) console.table(table);
}
