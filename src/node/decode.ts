/** Media files to texels. */
import { readFile } from "node:fs/promises";
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/node.ts";
import type { Texture } from "../ir/nodes.ts";
import { decodeVolume, type Layer, stackLayers } from "../render/decode.ts";
import { LIMITS } from "../render/limits.ts";
import type { Media } from "../render/media.ts";
import { causeOf } from "./files.ts";
import { requireNative } from "./package.ts";

const readBytes = (path: string): Promise<Buffer> =>
  readFile(path).catch((error) => fail(messages.cannotRead(path, causeOf(error))));

async function decodeImage(path: string, flip: boolean): Promise<Layer> {
  const [sharp, file] = [requireNative("sharp"), await readBytes(path)];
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

/** Decodes one image or volume, or the six faces of a cube. */
export async function decodeMedia(paths: readonly string[], texture: Texture, flip: boolean): Promise<Media> {
  if (texture.dimension === "3d") return decodeVolume(await readBytes(paths[0]), paths[0], texture);
  return stackLayers(await Promise.all(paths.map((path) => decodeImage(path, flip))), paths, texture);
}
