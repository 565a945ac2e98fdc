/** Stills and videos. They are drawn afresh on a canvas of their own, at the size that was asked for. */
import type { Control } from "../../../render/device.ts";
import { planJob, stateAt } from "../../../render/job.ts";
import type { Size } from "../../../render/state.ts";
import { openScreen } from "../../../web/backend.ts";
import { Projector } from "../../../web/projector.ts";
import { release } from "../../../web/release.ts";
import { showOf } from "../../../web/show.ts";
import { player, shown } from "../model/stage.ts";

export interface Clip extends Size {
  readonly time: number;
  readonly fps: number;
  readonly frames: number;
  /** For each pixel. */
  readonly samples: number;
}

/** Draws a clip's frames with the parameters and the camera of the live picture. */
async function* framesOf(clip: Clip, { signal, onProgress }: Control): AsyncGenerator<OffscreenCanvas> {
  const { program } = player;
  if (!program || !shown.value) return;
  const { size: liveSize, state: live } = await player.capture();
  const mouse = live.mouse?.map((at, i) => at * (i % 2 ? clip.height / liveSize.height : clip.width / liveSize.width));
  const job = planJob(program, { ...clip, mouse, date: live.date });
  const pass = program.passes.find(({ name }) => name === player.pass);
  const show = await showOf(program, shown.value.options);
  const canvas = document.createElement("canvas");
  const projector = new Projector(await openScreen(canvas, "auto", signal), show, clip.samples > 1 && clip.samples);
  try {
    await projector.compile();
    const [total, samples] = [job.history + clip.frames, pass ? 1 : projector.samples];
    for (let frame = 0; frame < total; frame++) {
      const state = { ...live, ...stateAt(job, frame), parameters: live.parameters };
      for (let sample = 0; sample < samples; sample++) {
        signal?.throwIfAborted();
        await projector.draw({ state, size: job.size, sample, pass, isKept: true, signal });
        onProgress?.((frame + (sample + 1) / samples) / total);
      }
      if (frame >= job.history) yield copyOf(await projector.readPicture());
    }
  } finally {
    projector.dispose();
    release(canvas.getContext("webgl2"));
  }
}

function copyOf(pixels: ImageData): OffscreenCanvas {
  const copy = new OffscreenCanvas(pixels.width, pixels.height);
  copy.getContext("2d")?.putImageData(pixels, 0, 0);
  return copy;
}

/** With no clip, it is the picture as it is shown, buffers' history and all. */
export async function stillOf(clip: Clip | undefined, control: Control): Promise<Blob> {
  if (clip) for await (const frame of framesOf(clip, control)) return frame.convertToBlob();
  return copyOf(await player.snapshot()).convertToBlob();
}

export async function videoOf(clip: Clip, control: Control): Promise<Blob> {
  const { encodeVideo } = await import("./video.ts");
  return encodeVideo(clip, framesOf(clip, control));
}
