import { setImmediate } from "node:timers/promises";
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/node.ts";
import type { Texels } from "../render/device.ts";
import type { Job } from "../render/job.ts";
import type { Look } from "../render/look.ts";
import type { ImageFormat } from "./formats.ts";
import { requireNative } from "./package.ts";

/** RGBA from the top row down, in the type that goes with a depth of 8, 16 or 32. */
export type Pixels = Uint8Array | Uint16Array | Float32Array;

const DEFAULT_QUALITY = 92;
/** Above this, encoders go without the refinements that hold further copies of the whole picture. */
const SMALL_PIXELS = 3840 * 2160;
/** Copied between turns of the event loop. */
const STRETCH = 1 << 21;
const PIXEL_ARRAYS = { 8: Uint8Array, 16: Uint16Array, 32: Float32Array };

/** Pixels of the caller's own, from texels on loan. */
export async function copyPixels(texels: Texels, depth: Look["depth"]): Promise<Pixels> {
  const pixels = new PIXEL_ARRAYS[depth](texels.length);
  for (let start = 0; start < texels.length; start += STRETCH) {
    if (start > 0) await setImmediate();
    const end = Math.min(start + STRETCH, texels.length);
    if (depth !== 16) pixels.set(texels.subarray(start, end), start);
    else for (let i = start; i < end; i++) pixels[i] = texels[i] * 65_535 + 0.5;
  }
  return pixels;
}

/** A frame as a file's bytes. Raw bytes are the texels themselves, and so are on loan like them. */
export async function encodeImage(
  texels: Texels,
  { size, look }: Job,
  format: ImageFormat,
  quality = DEFAULT_QUALITY,
): Promise<Buffer> {
  if (format === "exr") return (await import("./exr.ts")).encodeExr(texels as Float32Array, size, look.transparent);
  const pixels = look.depth === 16 ? await copyPixels(texels, 16) : texels;
  if (format === "rgba") return Buffer.from(pixels.buffer, pixels.byteOffset, pixels.byteLength);

  const image = requireNative("sharp")(pixels, { raw: { ...size, channels: 4 }, limitInputPixels: false });
  if (!look.transparent) image.removeAlpha();
  if (look.depth === 16) image.toColourspace("rgb16");
  const isSmall = size.width * size.height <= SMALL_PIXELS;
  if (format === "png") image.png({ adaptiveFiltering: true });
  else if (format === "jpeg") image.jpeg({ quality, chromaSubsampling: "4:4:4", optimiseCoding: isSmall });
  else image.webp({ quality, smartSubsample: isSmall, lossless: quality === 100 });
  return image.toBuffer().catch((error: Error) => fail(messages.cannotEncode(format, error.message)));
}
