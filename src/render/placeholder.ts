import type { Channel } from "../ir/program.ts";
import { fromBytes, type Media } from "./media.ts";

const NOISE_SIZES = {
  "2d": { width: 256, height: 256, depth: 1 },
  cube: { width: 64, height: 64, depth: 6 },
  "3d": { width: 32, height: 32, depth: 32 },
};
const AUDIO_WIDTH = 512;

export const isSound = ({ source }: Channel): boolean =>
  source.kind === "live" && (source.medium === "audio" || source.medium === "microphone");

function randomByte(seed: number): number {
  const mixed = Math.imul(seed ^ (seed >>> 9), 0x9e3779b1);
  const again = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
  return Math.imul(again ^ (again >>> 13), 0xc2b2ae35) >>> 24;
}

/**
 * Green and alpha repeat red and blue at an offset of (37, 17), as in Shadertoy's noise texture. The common way of
 * getting 3D noise from one 2D lookup shows seams otherwise.
 */
function noise(width: number, height: number, depth: number): Uint8Array {
  return new Uint8Array(4 * width * height * depth).map((_, i) => {
    const [component, texel] = [i % 4, Math.floor(i / 4)];
    const shift = component % 2;
    const x = (texel - 37 * shift) & (width - 1);
    const y = (Math.floor(texel / width) - 17 * shift) & (height - 1);
    const layer = Math.floor(texel / (width * height));
    return randomByte(1 + 4 * (x + width * (y + height * layer)) + component - shift);
  });
}

/** An empty spectrum, and above it a waveform at rest. */
function silence(): Uint8Array {
  const texel = (i: number): number[] => [i < AUDIO_WIDTH ? 0 : 128, 0, 0, 255];
  return Uint8Array.from(Array.from({ length: 2 * AUDIO_WIDTH }, (_, i) => texel(i)).flat());
}

/** Stands in for media that is not at hand: silence for sound, and the same noise every time for the rest. */
export function placeholderMedia(channel: Channel): Media {
  const { dimension, format } = channel.texture;
  if (isSound(channel)) return { width: AUDIO_WIDTH, height: 2, depth: 1, texels: fromBytes(silence(), format) };
  const size = NOISE_SIZES[dimension];
  return { ...size, texels: fromBytes(noise(size.width, size.height, size.depth), format) };
}
