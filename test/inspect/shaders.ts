import { onTestFinished } from "vitest";
import { Inspector } from "../../src/inspect/inspector.ts";
import { momentOf } from "../../src/inspect/staging.ts";
import { loadProject } from "../../src/project/load.ts";
import { CpuDevice } from "../../src/render/cpu/device.ts";
import { LocalExecutor } from "../../src/render/cpu/local-executor.ts";
import { FrameSource } from "../../src/render/frames.ts";
import { planJob } from "../../src/render/job.ts";
import { Renderer } from "../../src/render/renderer.ts";

/** Odd, so that the middle pixel looks straight down the z axis. */
export const SIZE = { width: 33, height: 33 };
export const MIDDLE = 16;

export const BALL = "float map(vec3 p) { return length(p) - 1.; }";
export const PLAIN =
  "for (int i = 0; i < 64; i++) { float d = map(ro + rd * t); if (d < .001 || t > 20.) break; t += d; }";

/** A camera at (0, 0, 4) that looks at the origin. `march` has `ro`, `rd`, `t` and the colour `c`. */
export const marcher = (field = BALL, march = PLAIN) => `${field}
void mainImage(out vec4 c, vec2 f) {
  vec3 ro = vec3(0, 0, 4), rd = normalize(vec3((2. * f - iResolution.xy) / iResolution.y, -2));
  float t = 0.; c = vec4(0);
  ${march}
  c.b += t / 20.;
}`;

/** The direction of that camera's ray through a pixel, counted from the top left. */
export function rayThrough(x, y) {
  const ray = [(2 * x + 1) / SIZE.width - 1, 1 - (2 * y + 1) / SIZE.height, -2];
  return ray.map((along) => along / Math.hypot(...ray));
}

export const programOf = (text, name = "test.glsl") => loadProject({ name, text });

/** Two texels by two: red and green at the bottom, blue and white above. */
const loadMedia = async () => ({
  width: 2,
  height: 2,
  depth: 1,
  texels: Uint8Array.of(255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255),
});

const device = new CpuDevice(new LocalExecutor());

export async function frameOf(source, settings = {}, more = {}) {
  const program = typeof source === "string" ? await programOf(source) : source;
  const inspector = new Inspector(device, program, { loadMedia });
  const frame = await inspector.open({ ...momentOf(planJob(program, { ...SIZE, ...settings })), ...more });
  onTestFinished(() => [frame, inspector].forEach((each) => void each.dispose()));
  return frame;
}

export const inspectAt = async (source, x = MIDDLE, y = MIDDLE, target = {}) =>
  (await (await frameOf(source)).replay(x, y, target)).inspection;

/** Draws a program on the wasm back end, and gives a function from a pixel to its red, green and blue. */
export async function draw(program, settings = {}) {
  const renderer = new Renderer(device, program, { loadMedia });
  const job = planJob(program, { ...SIZE, ...settings, depth: 32 });
  let pixels = [];
  for await (const {
    strips: [texels],
  } of new FrameSource(renderer).frames(job, [0]))
    pixels = [...texels];
  renderer.dispose();
  return (x, y) => pixels.slice(4 * (y * job.size.width + x)).slice(0, 3);
}
