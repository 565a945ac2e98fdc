/** What decoding media takes on any host, beside an image decoder. */
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/node.ts";
import type { Texture } from "../ir/nodes.ts";
import { joinBytes } from "./bytes.ts";
import { fromBytes, type Media } from "./media.ts";

const VOLUME = { headerBytes: 20, floatFormat: 10 };

/** A decoded image, with four bytes to a texel. */
export interface Layer {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

/** The last part of a path or an address. */
export const fileNameOf = (path: string): string => path.replace(/\?.*/, "").replace(/^.*[\\/]/s, "");

/** Decodes Shadertoy's `.bin` format. */
export function decodeVolume(file: Uint8Array, path: string, { format }: Texture): Media {
  if (file.length < VOLUME.headerBytes) fail(messages.damagedVolume(path));
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const [width, height, depth] = [4, 8, 12].map((offset) => view.getUint32(offset, true));
  const [channels, isFloat] = [file[16], view.getUint16(18, true) === VOLUME.floatFormat];
  const count = width * height * depth;
  const body = file.subarray(VOLUME.headerBytes);
  const fits = count > 0 && channels >= 1 && channels <= 4 && body.length >= count * channels * (isFloat ? 4 : 1);
  if (!fits) fail(messages.damagedVolume(path));

  const component = (_: unknown, i: number): number => {
    if (i % 4 >= channels) return i % 4 === 3 ? 1 : 0;
    const index = Math.floor(i / 4) * channels + (i % 4);
    return isFloat ? view.getFloat32(VOLUME.headerBytes + 4 * index, true) : body[index] / 255;
  };
  const floats = new Float32Array(4 * count).map(component);
  const toBytes = (): Uint8Array => new Uint8Array(new Uint8ClampedArray(floats.map((value) => 255 * value)).buffer);
  return { width, height, depth, texels: format === "rgba32f" ? floats : toBytes() };
}

/** Joins one image, or the six faces of a cube. */
export function stackLayers(layers: readonly Layer[], paths: readonly string[], texture: Texture): Media {
  const [{ width, height, data }] = layers;
  const uneven = layers.findIndex((face) => face.width !== width || face.height !== width);
  if (texture.dimension === "cube" && uneven >= 0) fail(messages.unevenCube(paths[uneven]));
  const bytes = layers.length === 1 ? data : joinBytes(layers.map((layer) => layer.data));
  return { width, height, depth: layers.length, texels: fromBytes(bytes, texture.format) };
}
