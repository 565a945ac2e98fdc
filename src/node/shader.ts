import { type Diagnostic, failOnErrors } from "../diagnostics/diagnostic.ts";
import type { ProgramParameter } from "../ir/program.ts";
import type { Control, Device } from "../render/device.ts";
import { FrameSource, type RenderedFrame } from "../render/frames.ts";
import { type FrameSettings, type Job, planJob } from "../render/job.ts";
import { checkWhole, LIMITS } from "../render/limits.ts";
import type { Playable } from "../render/playable.ts";
import { Renderer } from "../render/renderer.ts";
import { copyPixels, encodeImage, type Pixels } from "./encode.ts";
import { checkImageFormat, type ImageFormat, settingsFor } from "./formats.ts";
import { Handle } from "./handle.ts";
import type { MediaLibrary } from "./media.ts";
import { checkOptions } from "./options.ts";

export interface RenderOptions extends FrameSettings, Control {}

export interface ImageOptions extends RenderOptions {
  /** PNG by default. */
  readonly format?: ImageFormat;
  /** From 1 to 100, for JPEG and WebP. WebP is lossless at 100. */
  readonly quality?: number;
}

export interface SequenceOptions extends RenderOptions {
  readonly frames: number;
  /** The number of the first frame to draw, for one part of a longer job. 0 by default. */
  readonly first?: number;
}

export interface Frame {
  readonly width: number;
  readonly height: number;
  readonly number: number;
  readonly time: number;
  readonly pixels: Pixels;
}

/** A compiled program. Any number of renders may run at once, at any sizes and settings. */
export class Shader extends Handle {
  /** The uniforms and parameters that `set` takes. */
  readonly parameters: readonly ProgramParameter[];
  readonly warnings: readonly Diagnostic[];
  /** The back end that runs it, in words. */
  readonly device: string;
  private readonly program: Playable;
  private readonly source: FrameSource;

  private constructor(renderer: Renderer, warnings: readonly Diagnostic[]) {
    const source = new FrameSource(renderer);
    super([source, renderer, renderer.device]);
    this.parameters = renderer.program.parameters;
    this.warnings = warnings;
    this.device = renderer.device.description;
    this.program = renderer.program;
    this.source = source;
  }

  /** Compiles a program and loads its media, so that mistakes in either show now. The shader owns the device. */
  static async create(device: Device, program: Playable, media: MediaLibrary): Promise<Shader> {
    const warnings = [...program.warnings, ...media.diagnose(program)];
    const renderer = new Renderer(device, program, { loadMedia: media.load });
    const shader = new Shader(renderer, warnings);
    try {
      failOnErrors(warnings);
      await Promise.all([renderer.loadMedia(), renderer.compile()]);
      return shader;
    } catch (error) {
      shader.dispose();
      throw error;
    }
  }

  /** One frame's pixels. */
  async render(options: RenderOptions = {}): Promise<Frame> {
    const job = planJob(this.program, checkOptions(options));
    return this.still(job, options, (frame) => keep(frame, job));
  }

  /** One frame as the bytes of an image file. */
  async renderImage(options: ImageOptions = {}): Promise<Buffer> {
    const format = checkImageFormat(checkOptions(options).format ?? "png");
    const quality = options.quality === undefined ? undefined : checkWhole("quality", options.quality, 1, 100);
    const job = planJob(this.program, settingsFor(format, options));
    return this.still(job, options, async ({ strips }) => {
      const bytes = await encodeImage(strips, job, format, quality);
      return format === "rgba" ? Buffer.from(bytes) : bytes;
    });
  }

  /** Frames in order. The next ones are drawn while the caller works on the last. */
  async *frames(options: SequenceOptions): AsyncGenerator<Frame, void> {
    const job = planJob(this.program, checkOptions(options));
    const first = checkWhole("first", options.first ?? 0, 0, LIMITS.frames);
    const numbers = Array.from({ length: checkWhole("frames", options.frames, 0, LIMITS.frames) }, (_, i) => first + i);
    this.checkAlive();
    for await (const frame of this.source.frames(job, numbers, options)) {
      yield await keep(frame, job);
      this.checkAlive();
    }
  }

  private async still<T>(job: Job, control: Control, use: (frame: RenderedFrame) => Promise<T>): Promise<T> {
    this.checkAlive();
    const results: T[] = [];
    for await (const frame of this.source.frames(job, [0], control)) results.push(await use(frame));
    return results[0];
  }
}

async function keep({ number, time, strips }: RenderedFrame, job: Job): Promise<Frame> {
  return { ...job.size, number, time, pixels: await copyPixels(strips, job) };
}
