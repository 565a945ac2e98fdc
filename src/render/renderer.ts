import type { EntryPoint, Texture } from "../ir/nodes.ts";
import type { Channel, Pass } from "../ir/program.ts";
import type { Device, DeviceImage, PixelKernel, Resource } from "./device.ts";
import { checkSize } from "./limits.ts";
import { developEntry, exposeEntry, formatOf, type Look, pictureEntry } from "./look.ts";
import { createMediaImage, type MediaLoader, needsMedia } from "./media.ts";
import type { Playable, Preparer } from "./playable.ts";
import { Playback, type Stage } from "./playback.ts";
import { ResourceCache } from "./resources.ts";

export interface RendererOptions {
  readonly loadMedia: MediaLoader;
}

const keyOf = ({ samples, transparent, depth }: Look): string => `${samples} ${transparent} ${depth}`;

/** A program on a device: its kernels and media, each made when first needed and shared by all its playbacks. */
export class Renderer implements Resource, Stage {
  readonly device: Device;
  readonly program: Playable;
  private readonly loader: MediaLoader;
  private readonly cache = new ResourceCache();

  constructor(device: Device, program: Playable, { loadMedia }: RendererOptions) {
    this.device = device;
    this.program = program;
    this.loader = loadMedia;
  }

  /** An opaque 8-bit picture, with the program's own number of samples. */
  get defaultLook(): Look {
    return { samples: this.program.samples ?? 1, transparent: false, depth: 8 };
  }

  /** Starts the program from its beginning, at one size. */
  open(width: number, height: number): Playback {
    checkSize(width, height);
    return new Playback(this, { width, height });
  }

  /** Compiles every pass now, and not when it is first drawn. */
  async compile(look = this.defaultLook, isBlurred = false): Promise<void> {
    for (const pass of this.program.passes.slice(0, -1)) await this.passKernel(pass);
    await (isBlurred ? Promise.all([this.exposeKernel(look), this.developKernel(look)]) : this.pictureKernel(look));
    await this.preparer();
  }

  /** Loads every channel's media now, and not when it is first sampled. */
  async loadMedia(): Promise<void> {
    const channels = this.program.passes.flatMap((pass) => pass.channels).filter(needsMedia);
    await Promise.all(channels.map((channel) => this.mediaImage(channel)));
  }

  passKernel({ name, entry }: Pass): Promise<PixelKernel> {
    return this.kernel(`pass ${name}`, "rgba32f", () => entry);
  }

  pictureKernel(look: Look): Promise<PixelKernel> {
    return this.kernel(`picture ${keyOf(look)}`, formatOf(look), (entry) => pictureEntry(entry, look));
  }

  exposeKernel(look: Look): Promise<PixelKernel> {
    return this.kernel(`expose ${keyOf(look)}`, "rgba32f", (entry) => exposeEntry(entry, look));
  }

  developKernel(look: Look): Promise<PixelKernel> {
    return this.kernel(`develop ${keyOf(look)}`, formatOf(look), () => developEntry(look));
  }

  preparer(): Promise<Preparer> | undefined {
    const make = this.program.preparer?.bind(this.program, this.device);
    return make && this.cache.get("preparer", make);
  }

  mediaImage(channel: Channel): Promise<DeviceImage> {
    const { dimension, format, sampler } = channel.texture;
    const key = JSON.stringify([channel.source, dimension, format, sampler.mipFilter !== "none"]);
    return this.cache.get(key, () => createMediaImage(this.device, channel, this.loader));
  }

  dispose(): void {
    this.cache.dispose();
  }

  private kernel(
    key: string,
    format: Texture["format"],
    wrap: (image: EntryPoint) => EntryPoint,
  ): Promise<PixelKernel> {
    const { passes } = this.program;
    return this.cache.get(key, () => this.device.compilePixels(wrap(passes[passes.length - 1].entry), format));
  }
}
