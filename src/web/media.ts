/** Media files to texels, with the browser's decoders. */
import { fail } from "../diagnostics/diagnostic.ts";
import { damagedImage } from "../diagnostics/messages/node.ts";
import * as messages from "../diagnostics/messages/web-files.ts";
import type { Channel } from "../ir/program.ts";
import { decodeVolume, fileNameOf, type Layer, stackLayers } from "../render/decode.ts";
import type { Media } from "../render/media.ts";
import { placeholderMedia } from "../render/placeholder.ts";
import { addressOf, type FileOptions, fetchFile } from "./fetch.ts";
import { release } from "./release.ts";

/** A 2D canvas multiplies colours by alpha, which ruins textures that hold data. WebGL does not. */
function bytesOf(bitmap: ImageBitmap): Uint8Array {
  const { width, height } = bitmap;
  const gl = new OffscreenCanvas(1, 1).getContext("webgl");
  if (!gl) {
    const context = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
    context.drawImage(bitmap, 0, 0);
    return new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
  }
  const [texture, bytes] = [gl.createTexture(), new Uint8Array(4 * width * height)];
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  release(gl);
  return bytes;
}

async function decodeImage(file: Blob, path: string, flip: boolean): Promise<Layer> {
  const bitmap = await createImageBitmap(file, {
    premultiplyAlpha: "none",
    colorSpaceConversion: "none",
    ...(flip && { imageOrientation: "flipY" }),
  }).catch((error) => fail(damagedImage(path, error.message)));
  const layer = { width: bitmap.width, height: bitmap.height, data: bytesOf(bitmap) };
  bitmap.close();
  return layer;
}

/** Fetches from around `base`. Media that a JSON file names are looked for only in the `media` folder there. */
export async function fetchMedia(
  channel: Channel,
  options: FileOptions & { readonly placeholderMedia?: boolean },
): Promise<Media> {
  const { source, texture } = channel;
  const lacking = (problem: string): Media => (options.placeholderMedia ? placeholderMedia(channel) : fail(problem));
  if (source.kind !== "media")
    return lacking(messages.liveMedia(texture.name, source.kind === "live" ? source.medium : source.kind));

  const { paths, flip, confined } = source;
  const addresses = paths.map((path) => addressOf(path, options, confined ? `media/${fileNameOf(path)}` : path));
  const files = await Promise.all(addresses.map((address) => address && fetchFile(address)));
  if (!files.every((file) => file instanceof Blob)) {
    const missing = files.findIndex((file) => !file);
    const address = addresses[missing];
    return lacking(address ? messages.notFound(address.href) : messages.noMedia(texture.name, paths[missing]));
  }
  if (texture.dimension === "3d") return decodeVolume(new Uint8Array(await files[0].arrayBuffer()), paths[0], texture);
  return stackLayers(await Promise.all(files.map((file, i) => decodeImage(file, paths[i], flip))), paths, texture);
}
