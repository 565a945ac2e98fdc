import type { ReplayFrame } from "../analysis/survey.ts";
import { imageLayoutOf } from "../builtins/textures/layout.ts";
import { MarchlightError } from "../diagnostics/diagnostic.ts";
import type { Texture } from "../ir/nodes.ts";
import type { Channel, Pass, Program } from "../ir/program.ts";
import type { Bindings, Device, DeviceImage, Resource } from "../render/device.ts";
import { type FrameSettings, type Job, planJob, stateAt } from "../render/job.ts";
import type { MediaLoader } from "../render/media.ts";
import { placeholderMedia } from "../render/placeholder.ts";
import type { Playback } from "../render/playback.ts";
import { Renderer } from "../render/renderer.ts";
import { uniformsOf } from "../render/uniforms.ts";

export interface ShaderFrameOptions extends Pick<FrameSettings, "time" | "set" | "mouse" | "date"> {
  readonly loadMedia: MediaLoader;
  readonly signal?: AbortSignal;
}

export type Needs = Pick<Pass, "inputs" | "channels">;

/**
 * The uniforms and textures of a shader at one moment. Most textures only colour the picture, so one that is missing is
 * an error only if the field turns out to read it.
 */
export class ShaderFrame implements Resource {
  private readonly renderer: Renderer;
  private readonly playback: Playback;
  private readonly job: Job;
  private readonly signal: AbortSignal | undefined;
  private playing: Promise<void> | undefined;
  /** Why media could not be loaded, by their source. */
  private readonly failures = new Map<string, MarchlightError>();
  /** The source of each texture that was last bound, by name. */
  private readonly sources = new Map<string, Channel["source"]>();

  constructor(device: Device, program: Program, { time, set, mouse, date, loadMedia, signal }: ShaderFrameOptions) {
    this.job = planJob(program, { time, set, mouse, date });
    this.signal = signal;
    this.renderer = new Renderer(device, program, {
      loadMedia: (channel) =>
        loadMedia(channel).catch((error) => {
          if (!(error instanceof MarchlightError)) throw error;
          this.failures.set(JSON.stringify(channel.source), error);
          return placeholderMedia(channel);
        }),
    });
    this.playback = this.renderer.open(this.job.size.width, this.job.size.height);
  }

  async bind({ inputs, channels }: Needs): Promise<Bindings> {
    const { job } = this;
    const images = new Map<string, DeviceImage>();
    for (const channel of channels) {
      if (images.has(channel.texture.name)) continue;
      this.sources.set(channel.texture.name, channel.source);
      images.set(channel.texture.name, await this.imageOf(channel));
    }
    const { parameters } = this.renderer.program;
    const uniforms = uniformsOf(inputs, { size: job.size, state: stateAt(job, job.history), parameters, images });
    return { uniforms, images, buffers: new Map() };
  }

  /** The same, for the interpreter. */
  async replayOf(needs: Needs): Promise<ReplayFrame> {
    const { uniforms, images } = await this.bind(needs);
    const buffers = new Map<string, Int32Array>();
    for (const [name, image] of images) {
      const { words, header, levels } = imageLayoutOf({ ...image.shape, mipmaps: false });
      const texels = await image.read();
      const buffer = new Int32Array(words);
      buffer.set(header);
      buffer.set(new Int32Array(texels.buffer, texels.byteOffset, texels.byteLength / 4), levels[0].start);
      buffers.set(name, buffer);
    }
    return { size: this.job.size, uniforms, buffers, signal: this.signal };
  }

  /** A pass may have read any of the missing media. */
  checkTextures(textures: Iterable<Texture>): void {
    for (const { name } of textures) {
      const source = this.sources.get(name);
      const [failure] = source?.kind === "pass" ? this.failures.values() : [this.failures.get(JSON.stringify(source))];
      if (failure) throw failure;
    }
  }

  dispose(): void {
    this.playback.dispose();
    this.renderer.dispose();
  }

  private async imageOf({ source, texture }: Channel): Promise<DeviceImage> {
    const { renderer } = this;
    const pass = source.kind === "pass" && renderer.program.passes.find(({ name }) => name === source.name);
    if (pass) {
      this.playing ??= this.play();
      await this.playing;
      return this.playback.imageOf(pass);
    }
    const isBlank = source.kind === "keyboard" || source.kind === "pass";
    return renderer.mediaImage({ texture, source: isBlank ? { kind: "none" } : source });
  }

  /** Draws the buffers, up to this frame. */
  private async play(): Promise<void> {
    const { job, signal } = this;
    for (let frame = 0; frame <= job.history; frame++) {
      await this.playback.draw(stateAt(job, frame), { look: job.look, signal });
    }
  }
}
