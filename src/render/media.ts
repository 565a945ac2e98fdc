import type { Texture } from "../ir/nodes.ts";
import type { Channel } from "../ir/program.ts";
import type { Device, DeviceImage, Texels } from "./device.ts";

/** A channel's contents, in its texture's format. */
export interface Media {
  readonly width: number;
  readonly height: number;
  readonly depth: number;
  readonly texels: Texels;
}

/** Supplies the `media` and `live` channels, which only the host can reach. */
export type MediaLoader = (channel: Channel) => Promise<Media>;

export const needsMedia = ({ source }: Channel): boolean => source.kind === "media" || source.kind === "live";

export const fromBytes = (bytes: Uint8Array, format: Texture["format"]): Texels =>
  format === "rgba32f" ? Float32Array.from(bytes, (byte) => byte / 255) : bytes;

/** One opaque black texel, on each face of a cube. */
function blackMedia({ dimension, format }: Texture): Media {
  const depth = dimension === "cube" ? 6 : 1;
  const bytes = Uint8Array.from({ length: 4 * depth }, (_, i) => (i % 4 === 3 ? 255 : 0));
  return { width: 1, height: 1, depth, texels: fromBytes(bytes, format) };
}

/** The image for a channel that no pass and no keyboard fills. */
export async function createMediaImage(device: Device, channel: Channel, load: MediaLoader): Promise<DeviceImage> {
  const { dimension, format, sampler } = channel.texture;
  const { texels, ...size } = channel.source.kind === "none" ? blackMedia(channel.texture) : await load(channel);
  const image = device.createImage({ dimension, format, ...size, mipmaps: sampler.mipFilter !== "none" });
  image.write(texels);
  return image;
}
