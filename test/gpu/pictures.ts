/** The share of pixels whose red, green and blue are all within `levels` of the reference's. */
export function agreement(pixels: ArrayLike<number>, reference: ArrayLike<number>, levels: number): number {
  let close = 0;
  for (let i = 0; i < reference.length; i += 4) {
    if ([i, i + 1, i + 2].every((j) => Math.abs(pixels[j] - reference[j]) <= levels)) close++;
  }
  return (4 * close) / reference.length;
}

/** How many colours a picture has. Two blank pictures agree, and prove nothing. */
export const colorCountOf = (pixels: Uint8Array): number => new Set(new Uint32Array(pixels.slice().buffer)).size;
