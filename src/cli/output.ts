import { writeFile } from "node:fs/promises";
import { replaceFile, writing } from "../node/atomic.ts";
import { encodeImage } from "../node/encode.ts";
import { type Format, isVideo } from "../node/formats.ts";
import { writeTo } from "../node/streams.ts";
import type { RenderedFrame } from "../render/frames.ts";
import type { Job } from "../render/job.ts";

export interface Encoding<F extends Format = Format> {
  readonly job: Job;
  readonly format: F;
  readonly quality: number | undefined;
  readonly signal: AbortSignal;
}

export function writeStdout(data: Uint8Array | string): Promise<void> {
  return writing("to standard output", () => writeTo(process.stdout, data));
}

/** Writes all the frames to one file, or to standard output: as a video, or as images one after another. */
export async function writeStream(
  frames: AsyncIterable<RenderedFrame>,
  path: string | undefined,
  { job, format, quality, signal }: Encoding,
): Promise<void> {
  if (isVideo(format)) {
    const { encodeVideo } = await import("../node/video.ts");
    const encode = (draft?: string): Promise<void> =>
      encodeVideo(frames, job, { format, path: draft, quality, signal });
    return path === undefined ? encode() : replaceFile(path, encode);
  }
  const images = (async function* () {
    for await (const { strips } of frames) yield await encodeImage(strips, job, format, quality);
    signal.throwIfAborted();
  })();
  if (path !== undefined) return replaceFile(path, (draft) => writeFile(draft, images));
  for await (const image of images) await writeStdout(image);
}
