// Frames of our own shaders on both CPU back ends, beside llvmpipe and SwiftShader where they are installed.
// MESA_PREFIX names a Mesa other than the system's, such as a conda environment.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import sharp from "sharp";
import { compile, MarchlightError } from "../dist/node/index.js";
import { launchChromium } from "./chromium.mjs";
import { playOn } from "./peer.mjs";

export const SETTINGS = { width: 640, height: 360, time: 0, frames: 13 };
const ROUNDS = 3;
const NOISE_SIDE = 256;

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const pass = (path, ...inputs) => ({ code: readFileSync(pathOf(path), "utf8"), inputs });
const blur = (along, source) => ({
  code: `#define ALONG ${along}\n${pass("shaders/blur.glsl").code}`,
  inputs: [{ pass: source }],
});
const showing = (color, ...sources) => ({
  code: `void mainImage(out vec4 c, vec2 p) { vec2 uv = p / iResolution.xy; c = vec4(${color}, 1.); }`,
  inputs: sources.map((source) => ({ pass: source })),
});

const PROJECTS = {
  "lit sphere": [pass("../examples/03-lit-sphere.glsl")],
  ground: [pass("../examples/04-ground.glsl")],
  arcade: [pass("../examples/05-arcade.glsl")],
  "terrain (textures)": [pass("shaders/terrain.glsl", { filter: "linear" })],
  "tunnel (mipmaps)": [pass("shaders/tunnel.glsl", { filter: "mipmap" })],
  "flow (feedback)": [pass("shaders/flow.glsl", { pass: 0 }), showing("texture(iChannel0, uv).www", 0)],
  "bloom (four passes)": [
    pass("../examples/04-ground.glsl"),
    blur("vec2(1., 0.)", 0),
    blur("vec2(0., 1.)", 1),
    showing("mix(texture(iChannel0, uv), texture(iChannel1, uv), .4).rgb", 0, 2),
  ],
};

const noise = {
  side: NOISE_SIDE,
  texels: Array.from({ length: 4 * NOISE_SIDE ** 2 }, (_, i) =>
    i % 4 === 3 ? 255 : Math.abs(Math.sin(i) * 1e7) & 255,
  ),
};

/** A project in the form of Shadertoy's API. */
function jsonOf(passes) {
  const inputOf = ({ pass, filter }, channel) => ({
    channel,
    ...(filter ? { ctype: "texture", id: 1, src: "noise.png" } : { ctype: "buffer", id: 257 + pass, src: "" }),
    sampler: { filter: filter ?? "linear", wrap: filter ? "repeat" : "clamp", vflip: "false", srgb: "false" },
  });
  const renderpass = passes.map(({ code, inputs }, i) => ({
    code,
    type: i < passes.length - 1 ? "buffer" : "image",
    inputs: inputs.map(inputOf),
    outputs: [{ id: 257 + i, channel: 0 }],
  }));
  return JSON.stringify({ Shader: { renderpass } });
}

export async function playOurs(shader) {
  const { width, height, frames } = SETTINGS;
  let [start, pixels] = [];
  for await (const frame of shader.frames({ ...SETTINGS, fps: 30, samples: 1 })) {
    start ??= performance.now();
    pixels = frame.pixels;
  }
  const ms = (performance.now() - start) / (frames - 1);
  return { ms, column: Array.from({ length: height }, (_, row) => pixels[4 * (row * width + (width >> 1)) + 1]) };
}

export function playLlvmpipe(job) {
  const prefix = process.env.MESA_PREFIX;
  const elsewhere = prefix && {
    LD_LIBRARY_PATH: join(prefix, "lib"),
    __EGL_VENDOR_LIBRARY_DIRS: join(prefix, "share/glvnd/egl_vendor.d"),
  };
  const env = { ...process.env, LIBGL_ALWAYS_SOFTWARE: "true", glsl_zero_init: "true", ...elsewhere };
  const { status, signal, stdout, stderr } = spawnSync(process.execPath, [pathOf("llvmpipe.mjs")], {
    input: JSON.stringify(job),
    env,
  });
  if (status !== 0 && job) throw new Error(`llvmpipe failed: ${signal ?? stderr}`);
  return status === 0 ? JSON.parse(stdout) : undefined;
}

/** Each peer that is installed, by name. */
async function openPeers() {
  const peers = new Map();
  const mesa = playLlvmpipe(null);
  if (mesa) peers.set(mesa.name, playLlvmpipe);
  const browser = await launchChromium(["--use-angle=swiftshader"]);
  const page = await browser?.newPage();
  // A browser stays busy for a while after it starts.
  await page?.waitForTimeout(3000);
  const inPage = (job) => `{
    const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
    for (const name of ["EXT_color_buffer_float", "OES_texture_float_linear"]) gl.getExtension(name);
    (${playOn})(gl, ${JSON.stringify(job)});
  }`;
  if (page) peers.set("SwiftShader", (job) => page.evaluate(inPage({ ...job, frames: SETTINGS.frames })));
  return { peers, close: () => browser?.close() };
}

async function bestOf(play, rounds) {
  const runs = [];
  for (let round = 0; round < rounds; round++) runs.push(await play());
  return runs.reduce((best, run) => (run.ms < best.ms ? run : best));
}

const isSamePicture = (a, b) =>
  a.column.filter((green, row) => Math.abs(green - b.column[row]) > 16).length < 0.1 * a.column.length;

/** Milliseconds a frame, and how many times as fast as the fastest peer the default back end is. */
export async function benchShaders() {
  const folder = mkdtempSync(join(tmpdir(), "marchlight-"));
  await sharp(Buffer.from(noise.texels), { raw: { width: NOISE_SIDE, height: NOISE_SIDE, channels: 4 } }).toFile(
    join(folder, "noise.png"),
  );
  const { peers, close } = await openPeers();
  const rows = {};
  for (const [name, passes] of Object.entries(PROJECTS)) {
    const ours = {};
    for (const backend of ["x64", "wasm"]) {
      const shader = await compile(jsonOf(passes), { backend, mediaFolders: [folder] }).catch((error) => {
        if (backend === "wasm" || !(error instanceof MarchlightError)) throw error;
      });
      if (shader) ours[backend] = await bestOf(() => playOurs(shader), ROUNDS);
      shader?.dispose();
    }
    const [own] = Object.values(ours);
    const theirs = {};
    for (const [peer, play] of peers) {
      theirs[peer] = await bestOf(() => play({ ...SETTINGS, passes, noise }), peer === "SwiftShader" ? 1 : ROUNDS);
      if (!isSamePicture(own, theirs[peer])) throw new Error(`${peer} draws another picture of "${name}"`);
    }
    rows[name] = Object.fromEntries(
      Object.entries({ ...ours, ...theirs }).map(([by, { ms }]) => [by, Number(ms.toFixed(1))]),
    );
    if (peers.size > 0)
      rows[name]["speed-up"] = Number((Math.min(...Object.values(theirs).map(({ ms }) => ms)) / own.ms).toFixed(2));
  }
  await close();
  rmSync(folder, { recursive: true });
  return rows;
}
