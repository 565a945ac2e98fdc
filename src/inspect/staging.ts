/** Plays a program up to one frame, and keeps what each of its passes was given in that frame. */
import type { ReplayFrame } from "../analysis/survey.ts";
import type { Pass } from "../ir/program.ts";
import type { CpuDevice } from "../render/cpu/device.ts";
import type { Bindings, Control, PixelKernel, Resource, Texels } from "../render/device.ts";
import { type Job, stateAt } from "../render/job.ts";
import { checkSize } from "../render/limits.ts";
import { Playback, type Stage } from "../render/playback.ts";
import type { Renderer } from "../render/renderer.ts";
import type { FrameState, Size } from "../render/state.ts";

/** The frame to inspect. */
export interface Moment {
  readonly size: Size;
  readonly state: FrameState;
  /** For a program with feedback: the frames to play first. */
  readonly history?: Iterable<FrameState>;
  /** Or else what its buffer passes held after the frame before, by name. */
  readonly buffers?: ReadonlyMap<string, Texels>;
}

/** The first frame of a job. */
export function momentOf(job: Job): Moment {
  const history = {
    *[Symbol.iterator](): Generator<FrameState> {
      for (let frame = 0; frame < job.history; frame++) yield stateAt(job, frame);
    },
  };
  return { size: job.size, state: stateAt(job, job.history), history };
}

export interface StagedPass {
  readonly pass: Pass;
  readonly bindings: Bindings;
  /** Its buffers are views of the device's memory, which are good until the device next allocates. */
  forReplay(): ReplayFrame;
}

export interface StagedFrame extends Resource {
  /** The image comes first. Cube passes have no pixel in the picture, and are left out. */
  readonly passes: readonly StagedPass[];
}

/** Notes each pass's bindings in `given` as it is drawn. Nothing reads the picture, so that is not even compiled. */
function listeningStage(renderer: Renderer, given: Map<Pass, Bindings>): Stage {
  const { device, program } = renderer;
  const overhearing = (pass: Pass, kernel?: PixelKernel): PixelKernel => ({
    async draw(draw): Promise<void> {
      given.set(pass, draw.bindings);
      await kernel?.draw(draw);
    },
    dispose: () => {},
  });
  return {
    device,
    program,
    passKernel: async (pass) => overhearing(pass, await renderer.passKernel(pass)),
    pictureKernel: async () => overhearing(program.passes[program.passes.length - 1]),
    exposeKernel: (look) => renderer.exposeKernel(look),
    developKernel: (look) => renderer.developKernel(look),
    preparer: () => renderer.preparer(),
    mediaImage: (channel) => renderer.mediaImage(channel),
  };
}

export async function stageFrame(
  device: CpuDevice,
  renderer: Renderer,
  { size, state, history = [], buffers }: Moment,
  { signal }: Control,
): Promise<StagedFrame> {
  checkSize(size.width, size.height);
  const { passes } = renderer.program;
  const image = passes[passes.length - 1];
  const given = new Map<Pass, Bindings>();
  const playback = new Playback(listeningStage(renderer, given), size);
  const target = device.createImage({
    dimension: "2d",
    format: "rgba8",
    width: 1,
    height: 1,
    depth: 1,
    mipmaps: false,
  });
  try {
    const look = renderer.defaultLook;
    for (const earlier of history) await playback.draw(earlier, { look, signal });
    for (const pass of passes) {
      const texels = buffers?.get(pass.name);
      if (texels) playback.imageOf(pass).write(texels);
    }
    await playback.draw(state, { look, signal, target });
    const staged: StagedPass[] = [];
    for (const pass of [image, ...passes.filter((each) => each.target === "buffer")]) {
      const bindings = given.get(pass) as Bindings;
      const blocks = [...(await device.blocksOf(bindings))];
      const views = (): Map<string, Int32Array> => new Map(blocks.map(([name, block]) => [name, block.view()]));
      staged.push({
        pass,
        bindings,
        forReplay: () => ({ size, uniforms: bindings.uniforms, buffers: views(), signal }),
      });
    }
    return { passes: staged, dispose: () => playback.dispose() };
  } catch (error) {
    playback.dispose();
    throw error;
  } finally {
    target.dispose();
  }
}
