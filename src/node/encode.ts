import { setImmediate } from "node:timers/promises";
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/node.ts";
import type { Texels } from "../render/device.ts";
import type { Strips } from "../render/frames.ts";
import type { Job } from "../render/job.ts";
import type { ImageFormat } from "./formats.ts";
import { requireNative } from "./package.ts";

/** RGBA from the top row down, in the type that goes with a depth of 8, 16 or 32. */
export type Pixels = Uint8Array | Uint16Array | Float32Array;

const DEFAULT_QUALITY = 92;
/** Two thirds of the time of zlib's default level, for a tenth more bytes. Unfiltered, a gradient is 30 times the size. */
const PNG = { adaptiveFiltering: true, compressionLevel: 4 };
/** Above this, encoders go without the refinements that hold further copies of the whole picture. */
const SMALL_PIXELS = 3840 * 2160;
/** Copied between turns of the event loop. */
const STRETCH = 1 << 21;
const PIXEL_ARRAYS = { 8: Uint8Array, 16: Uint16Array, 32: Float32Array };

function quantize(from: Texels, to: Pixels): void {
  for (let i = 0; i < from.length; i++) to[i] = from[i] * 65_535 + 0.5;
}

/** Pixels of the caller's own, from texels on loan. */
export async function copyPixels(strips: Strips, { size, look }: Job): Promise<Pixels> {
  const pixels = new PIXEL_ARRAYS[look.depth](4 * size.width * size.height);
  let done = 0;
  for await (const texels of strips) {
    for (let start = 0; start < texels.length; start += STRETCH) {
      if (start > 0) await setImmediate();
      const stretch = texels.subarray(start, start + STRETCH);
      if (look.depth === 16) quantize(stretch, pixels.subarray(done));
      else pixels.set(stretch, done);
      done += stretch.length;
    }
  }
  return pixels;
}

/** A frame as a file's bytes. Raw bytes may be the texels themselves, and so are on loan like them. */
export async function encodeImage(
  strips: Strips,
  job: Job,
  format: ImageFormat,
  quality = DEFAULT_QUALITY,
): Promise<Buffer> {
  const { size, look } = job;
  if (format === "exr") return (await import("./exr.ts")).encodeExr(strips, size, look.transparent);
  const isReady = look.depth !== 16 && "length" in strips && strips.length === 1;
  const pixels = isReady ? strips[0] : await copyPixels(strips, job);
  if (format === "rgba") return Buffer.from(pixels.buffer, pixels.byteOffset, pixels.byteLength);

  const image = requireNative("sharp")(pixels, { raw: { ...size, channels: 4 }, limitInputPixels: false });
  if (!look.transparent) image.removeAlpha();
  if (look.depth === 16) image.toColourspace("rgb16");
  const isSmall = size.width * size.height <= SMALL_PIXELS;
  if (format === "png") image.png(PNG);
  else if (format === "jpeg") image.jpeg({ quality, chromaSubsampling: "4:4:4", optimiseCoding: isSmall });
  else image.webp({ quality, smartSubsample: isSmall, lossless: quality === 100 });
  return image.toBuffer().catch((error: Error) => fail(messages.cannotEncode(format, error.message)));
}
