/**
 * Holds the inspector against shader files, at five pixels of each:
 *   npm run check:inspector -- colors FILE...   each replayed colour has the bits that the wasm back end draws
 *   npm run check:inspector -- rays FILE...     the view ray is found with no help
 * A ray is found if its steps lie along a line, and each distance is what the compiled field gives at that position.
 */

import { type InspectedFrame, Inspector, type Replay } from "../src/inspect/inspector.ts";
import { momentOf } from "../src/inspect/staging.ts";
import { across, lengthOf, subtract, type Vec3 } from "../src/ir/vec3.ts";
import { copyPixels } from "../src/node/encode.ts";
import { sourceFromFile } from "../src/node/source.ts";
import { loadProject } from "../src/project/load.ts";
import { CpuDevice } from "../src/render/cpu/device.ts";
import { LocalExecutor } from "../src/render/cpu/local-executor.ts";
import { FrameSource } from "../src/render/frames.ts";
import { type FrameSettings, type Job, planJob } from "../src/render/job.ts";

/** Says what is wrong, or nothing. */
type Check = (frame: InspectedFrame, inspector: Inspector, job: Job) => Promise<string | undefined>;

const PIXELS = [
  [0.5, 0.5],
  [0.42, 0.6],
  [0.6, 0.4],
  [0.25, 0.75],
  [0.8, 0.2],
];
/** Of a position's distance from the world's origin: a float has seven digits, and a march adds up their errors. */
const OFF_LINE = 1e-4;

const pixelsOf = ({ size }: Job): number[][] =>
  PIXELS.map(([x, y]) => [Math.floor(x * size.width), Math.floor(y * size.height)]);

const checkColors: Check = async (frame, { renderer }, job) => {
  for await (const { strips } of new FrameSource(renderer).frames(job, [0])) {
    const texels = await copyPixels(strips, job);
    for (const [x, y] of pixelsOf(job)) {
      const replayed = (await frame.replay(x, y)).inspection.color.slice(0, 3);
      const drawn = replayed.map((_, i) => texels[4 * (y * job.size.width + x) + i]);
      if (!replayed.every((value, i) => Object.is(value + 0, drawn[i] + 0)))
        return `${x},${y} is ${replayed}, but is drawn as ${drawn}`;
    }
  }
  return undefined;
};

async function faultOfRay({ inspection, field }: Replay, index: number): Promise<string | undefined> {
  const { origin, direction, steps: all } = inspection.marches[index];
  const steps = all.filter(({ position, distance }) => Number.isFinite(lengthOf(position) + distance));
  const offLine = (position: Vec3): number => (direction ? lengthOf(across(subtract(position, origin), direction)) : 0);
  const stray = steps.findIndex(
    ({ position }) => offLine(position) > OFF_LINE * (lengthOf(position) + lengthOf(origin)),
  );
  if (stray >= 0) return `step ${stray + 1} is ${offLine(steps[stray].position)} off the ray`;
  const distances = await field(index)(steps.map(({ position }) => position));
  const wrong = steps.findIndex(({ distance }, i) => distance !== distances[i]);
  return wrong < 0 ? undefined : `step ${wrong + 1} has ${steps[wrong].distance}, but the field is ${distances[wrong]}`;
}

const checkRays: Check = async (frame, _, job) => {
  let longest = 0;
  for (const [x, y] of pixelsOf(job)) {
    const replay = await frame.replay(x, y);
    const index = replay.inspection.marches.findIndex(({ kind }) => kind === "view");
    if (index < 0) continue;
    const fault = await faultOfRay(replay, index);
    if (fault) return `${x},${y}: ${fault}`;
    longest = Math.max(longest, replay.inspection.marches[index].steps.length);
  }
  return longest > 2 ? undefined : "no view ray of three steps or more";
};

/** Colours need the whole picture drawn, so theirs is smaller. */
const MODES: Record<string, [Check, FrameSettings]> = {
  colors: [checkColors, { width: 64, height: 36, time: 3, fps: 10, depth: 32 }],
  rays: [checkRays, { width: 640, height: 360, time: 3, fps: 10 }],
};

async function faultOf(path: string, check: Check, settings: FrameSettings): Promise<string | undefined> {
  const { file, projectOptions, media } = sourceFromFile(path, { placeholderMedia: true });
  const program = await loadProject(file, projectOptions);
  const job = planJob(program, settings);
  const inspector = new Inspector(new CpuDevice(new LocalExecutor()), program, { loadMedia: media.load });
  return check(await inspector.open(momentOf(job)), inspector, job);
}

const [mode, ...paths] = process.argv.slice(2);
if (!Object.hasOwn(MODES, mode) || paths.length === 0) throw new Error("usage: check:inspector colors|rays FILE...");
let passed = 0;
for (const path of paths) {
  const fault = await faultOf(path, ...MODES[mode]).catch((error: Error) => error.stack);
  if (fault) console.log(`${path}: ${fault}`);
  else passed++;
}
console.log(`${passed} of ${paths.length}`);
process.exitCode = passed === paths.length ? 0 : 1;
