/** Media files to texels. */
import { readFile } from "node:fs/promises";
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/node.ts";
import type { Texture } from "../ir/nodes.ts";
import { LIMITS } from "../render/limits.ts";
import { fromBytes, type Media } from "../render/media.ts";
import { causeOf } from "./files.ts";

const VOLUME = { headerBytes: 20, floatFormat: 10 };

const readBytes = (path: string): Promise<Buffer> =>
  readFile(path).catch((error) => fail(messages.cannotRead(path, causeOf(error))));

async function decodeImage(path: string, flip: boolean): Promise<{ data: Buffer; width: number; height: number }> {
  const [{ default: sharp }, file] = await Promise.all([import("sharp"), readBytes(path)]);
  try {
    // Shaders take texels as data, so a colour profile must not change them.
    const image = sharp(file, {
      failOn: "error",
      ignoreIcc: true,
      autoOrient: true,
      limitInputPixels: LIMITS.side ** 2,
    });
    const raw = image.flip(flip).toColourspace("srgb").ensureAlpha().raw();
    const { data, info } = await raw.toBuffer({ resolveWithObject: true });
    return { data, width: info.width, height: info.height };
  } catch (error) {
    return fail(messages.damagedImage(path, (error as Error).message.split("\n")[0]));
  }
}

async function decodeVolume(path: string, format: Texture["format"]): Promise<Media> {
  const file = await readBytes(path);
  if (file.length < VOLUME.headerBytes) fail(messages.damagedVolume(path));
  const [width, height, depth] = [4, 8, 12].map((offset) => file.readUInt32LE(offset));
  const [channels, isFloat] = [file[16], file.readUInt16LE(18) === VOLUME.floatFormat];
  const count = width * height * depth;
  const body = file.subarray(VOLUME.headerBytes);
  const fits = count > 0 && channels >= 1 && channels <= 4 && body.length >= count * channels * (isFloat ? 4 : 1);
  if (!fits) fail(messages.damagedVolume(path));

  const component = (_: unknown, i: number): number => {
    if (i % 4 >= channels) return i % 4 === 3 ? 1 : 0;
    const index = Math.floor(i / 4) * channels + (i % 4);
    return isFloat ? body.readFloatLE(4 * index) : body[index] / 255;
  };
  const floats = new Float32Array(4 * count).map(component);
  const toBytes = (): Uint8Array => new Uint8Array(new Uint8ClampedArray(floats.map((value) => 255 * value)).buffer);
  return { width, height, depth, texels: format === "rgba32f" ? floats : toBytes() };
}

/** Decodes one image or volume, or the six faces of a cube. */
export async function decodeMedia(paths: readonly string[], texture: Texture, flip: boolean): Promise<Media> {
  if (texture.dimension === "3d") return decodeVolume(paths[0], texture.format);
  const layers = await Promise.all(paths.map((path) => decodeImage(path, flip)));
  const [{ width, height }] = layers;
  const uneven = layers.findIndex((face) => face.width !== width || face.height !== width);
  if (texture.dimension === "cube" && uneven >= 0) fail(messages.unevenCube(paths[uneven]));
  const bytes = layers.length === 1 ? layers[0].data : Buffer.concat(layers.map(({ data }) => data));
  return { width, height, depth: layers.length, texels: fromBytes(bytes, texture.format) };
}
