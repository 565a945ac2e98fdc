/** What the two GPU devices have in common about images. */
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/gpu.ts";
import type { ImageShape, Texels } from "./device.ts";

const longestSideOf = ({ dimension, width, height, depth }: ImageShape): number =>
  Math.max(width, height, dimension === "3d" ? depth : 1);

export const levelCountOf = (shape: ImageShape): number => (shape.mipmaps ? 32 - Math.clz32(longestSideOf(shape)) : 1);

export function checkFits(shape: ImageShape, most: number): void {
  const side = longestSideOf(shape);
  if (side > most) fail(messages.imageTooLarge(side, most));
}

/** An image's texels as `read` gives them, from rows that run from the bottom up and start `stride` bytes apart. */
export function gatherRows(shape: ImageShape, source: ArrayBuffer, stride: number): Texels {
  const { format, width, height, depth, isPicture } = shape;
  const texels = new (format === "rgba32f" ? Float32Array : Uint8Array)(4 * width * height * depth);
  const bytes = new Uint8Array(texels.buffer);
  const length = 4 * width * texels.BYTES_PER_ELEMENT;
  for (let row = 0; row < height * depth; row++) {
    bytes.set(new Uint8Array(source, row * stride, length), (isPicture ? height - 1 - row : row) * length);
  }
  return texels;
}
