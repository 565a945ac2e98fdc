/** Plays a project through Marchlight's own WebGL2 device. It runs in Chromium. */
import { loadProject } from "../../src/project/load.ts";
import { FrameSource } from "../../src/render/frames.ts";
import { planJob } from "../../src/render/job.ts";
import { Renderer } from "../../src/render/renderer.ts";
import { CONTEXT_ATTRIBUTES, WebGlDevice } from "../../src/render/webgl/device.ts";

const gl = new OffscreenCanvas(6, 4).getContext("webgl2", CONTEXT_ATTRIBUTES);
const device = new WebGlDevice(gl);

async function open(text: string, media = {}): Promise<Renderer> {
  const loadMedia = async ({ source }) => {
    const { size, texels } = media[source.paths[0]];
    const [width, height, depth] = size;
    const rows = Array.from({ length: height * depth }, (_, row) => [
      ...texels.subarray(4 * width * row, 4 * width * (row + 1)),
    ]);
    return { width, height, depth, texels: Uint8Array.from((source.flip ? rows.reverse() : rows).flat()) };
  };
  return new Renderer(device, await loadProject({ name: "project", text }), { loadMedia });
}

/** The last of some frames, as RGBA from the top row down. */
export async function play(text: string, media, { frames, ...settings }): Promise<Uint8Array> {
  const renderer = await open(text, media);
  const source = new FrameSource(renderer);
  let last: Uint8Array;
  for await (const {
    strips: [texels],
  } of source.frames(planJob(renderer.program, settings), [frames - 1]))
    last = texels as Uint8Array;
  source.dispose();
  renderer.dispose();
  return last;
}

/** What the canvas holds after a frame is drawn straight to it, or drawn aside and presented. */
export async function show(text: string, isAside = false): Promise<Uint8Array> {
  const renderer = await open(text);
  const look = renderer.defaultLook;
  const playback = renderer.open(gl.drawingBufferWidth, gl.drawingBufferHeight);
  const target = isAside ? playback.createPicture(look) : device.canvasImage(gl.canvas);
  await playback.draw({ time: 0, timeDelta: 0, frame: 0 }, { target, look });
  if (isAside) device.present(target);
  await device.finished();
  return (await device.canvasImage(gl.canvas).read()) as Uint8Array;
}
