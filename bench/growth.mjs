// Every feature of the command line and the library, on a usual input and on one ten times its size.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import sharp from "sharp";
import { LIBRARY_JOBS, sideOf } from "./library-jobs.mjs";
import { longShaderOf } from "./long-shader.mjs";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const [ARCADE, FLOW, TUNNEL] = ["../examples/05-arcade.glsl", "shaders/flow.glsl", "shaders/tunnel.glsl"].map(pathOf);

const sizeOf = (scale) => `${sideOf(1280, scale)}x${sideOf(720, scale)}`;
const still = (output) => (scale) => `render ${ARCADE} --size ${sizeOf(scale)} -o ${output}`;
const film = (output) => (scale) => `render ${ARCADE} --size 640x360 --frames ${24 * scale} -o ${output}`;
const meshAs = (output) => (scale) =>
  `mesh ${pathOf("../examples/scenes/lantern.ts")} --bounds=-1.5,-.3,-1.5,1.5,2.7,1.5 --resolution ${sideOf(256, scale)} -o ${output}`;

/** Each gives its arguments at a scale of 1 or 10. The names say what is scaled, and its usual amount. */
const COMMAND_JOBS = {
  "raw still, 1280x720": still("a.rgba"),
  "PNG still, 1280x720": still("a.png"),
  "16-bit PNG still, 1280x720": still("a.png --depth 16"),
  "JPEG still, 1280x720": still("a.jpg"),
  "WebP still, 1280x720": still("a.webp"),
  "EXR still, 1280x720": still("a.exr"),
  "4 samples": (scale) => `render ${ARCADE} --size 640x360 --samples ${4 * scale}`,
  "4 moments of blur": (scale) => `render ${ARCADE} --size 640x360 --motion-blur ${4 * scale}`,
  "raw, 24 frames": film("a.rgba"),
  "PNGs, 24 frames": film("frames/%04d.png"),
  "resuming those": film("frames/%04d.png"),
  "MP4, 24 frames": film("a.mp4"),
  "WebM, 24 frames": film("a.webm"),
  "GIF, 24 frames": film("a.gif"),
  "1 s of feedback": (scale) => `render ${FLOW} --channel 0=self --size 640x360 --time ${scale}`,
  "2048x2048 texture": () => `render ${TUNNEL} --channel 0=texture.jpg --size 640x360`,
  "render 300 lines": () => "render long.glsl --size 640x360",
  "render 300 lines on wasm": () => "render long.glsl --size 640x360 --backend wasm",
  "render 1,000 shapes": () => "render crowd.mjs --size 640x360",
  "check 20 files": (scale) => `check ${`${ARCADE} `.repeat(20 * scale)}`,
  "inspect 300 lines": () => "inspect long.glsl --pixel 640,300",
  "inspect 1,000 shapes": () => "inspect crowd.mjs --pixel 640,300",
  "inspect 1 s of feedback": (scale) => `inspect ${FLOW} --channel 0=self --size 640x360 --pixel 9,9 --time ${scale}`,
  "STL, 256 cells": meshAs("a.stl"),
  "OBJ, 256 cells": meshAs("a.obj"),
  "GLB, 256 cells": meshAs("a.glb"),
  "3MF, 256 cells": meshAs("a.3mf"),
  "mesh 300 lines": () => "mesh long.glsl --bounds=-8,-1,-8,8,2,8 -o a.stl",
  "mesh 1,000 shapes": () => "mesh crowd.mjs --bounds=-3,-1,-3,3,5,3 -o a.stl",
  "300 lines to WGSL": () => "export long.glsl -o a.wgsl",
  "300 lines to HTML": () => "export long.glsl -o a.html",
  "1,000 shapes to GLSL": () => "export crowd.mjs -o a.glsl",
  "1,000 shapes to HTML": () => "export crowd.mjs -o a.html",
};

async function makeInputs(scale) {
  const folder = mkdtempSync(join(tmpdir(), "marchlight-bench-"));
  writeFileSync(join(folder, "long.glsl"), longShaderOf(20 * scale));
  writeFileSync(
    join(folder, "crowd.mjs"),
    `import { crowdOf, crowdScene } from ${JSON.stringify(pathOf("crowd.mjs"))};
    export default crowdScene(crowdOf(${1000 * scale}));`,
  );
  const side = sideOf(2048, scale);
  await sharp(pathOf("../docs/images/05-arcade.webp")).resize(side, side).toFile(join(folder, "texture.jpg"));
  return folder;
}

const REPORT_PEAK = `data:text/javascript,import { writeSync } from "node:fs";
  import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS)));`;

/** Runs Node once. A job that prints a time has left its set-up out of it. */
function measure(args, cwd) {
  const start = performance.now();
  const options = { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "pipe", "pipe"] };
  const { status, stdout, stderr, output } = spawnSync(process.execPath, ["--import", REPORT_PEAK, ...args], options);
  if (status !== 0) throw new Error(`${args.join(" ")} failed:\n${stderr}`);
  return { ms: Math.round(Number(stdout) || performance.now() - start), mb: Math.round(output[3] / 1024) };
}

export async function benchGrowth(only = new RegExp(process.env.JOBS ?? "")) {
  const folders = { 1: await makeInputs(1), 10: await makeInputs(10) };
  const tableOf = (jobs, argumentsOf) => {
    const rows = {};
    for (const name of Object.keys(jobs).filter((name) => only.test(name))) {
      const [usual, large] = [1, 10].map((scale) => measure(argumentsOf(name, scale), folders[scale]));
      rows[name] = { ms: usual.ms, "ms at 10x": large.ms, MB: usual.mb, "MB at 10x": large.mb };
    }
    return rows;
  };
  try {
    return {
      "command line": tableOf(COMMAND_JOBS, (name, scale) => [
        pathOf("../dist/cli/main.js"),
        ...COMMAND_JOBS[name](scale).trim().split(" "),
      ]),
      library: tableOf(LIBRARY_JOBS, (name, scale) => [pathOf("library-job.mjs"), name, scale]),
    };
  } finally {
    for (const folder of Object.values(folders)) rmSync(folder, { recursive: true });
  }
}
