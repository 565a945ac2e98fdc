import type { Variable } from "../ir/nodes.ts";
import type { Channel, Input, Pass } from "../ir/program.ts";
import { wordOfFloat } from "../ir/words.ts";
import type { Bindings, Control, Device, DeviceImage, ImageShape, PixelKernel, Resource } from "./device.ts";
import { KEYBOARD_SHAPE, keyboardTexels } from "./keyboard.ts";
import { EXPOSURE, formatOf, type Look, MOMENT_WEIGHT, STRIP_BOTTOM } from "./look.ts";
import { feedbackPassesOf, type Playable, type Preparation, type Preparer } from "./playable.ts";
import type { FrameState, Size } from "./state.ts";
import { uniformsOf } from "./uniforms.ts";

/** What playbacks share. */
export interface Stage {
  readonly device: Device;
  readonly program: Playable;
  passKernel(pass: Pass): Promise<PixelKernel>;
  pictureKernel(look: Look): Promise<PixelKernel>;
  exposeKernel(look: Look): Promise<PixelKernel>;
  developKernel(look: Look): Promise<PixelKernel>;
  preparer(): Promise<Preparer> | undefined;
  mediaImage(channel: Channel): Promise<DeviceImage>;
}

export interface Shot extends Control {
  /** Without one, the frame only moves the buffers on. */
  readonly target?: DeviceImage;
  /** For a sharp frame in floats: the target is only a strip of it, from this row up. */
  readonly bottom?: number;
  readonly look: Look;
  /** Averages this many moments, over `seconds` from the frame's time. */
  readonly blur?: { readonly moments: number; readonly seconds: number };
}

const CUBE = { dimension: "cube", width: 1024, height: 1024, depth: 6 } as const;

/** The part of a control's progress from step `index` to the next, of `count`. */
const stepOf = ({ signal, onProgress }: Control, index: number, count: number): Control => ({
  signal,
  onProgress: onProgress && ((fraction) => onProgress((index + fraction) / count)),
});

const withFloat = (bindings: Bindings, { name }: Variable, value: number): Bindings => ({
  ...bindings,
  uniforms: new Map(bindings.uniforms).set(name, Int32Array.of(wordOfFloat(value))),
});

/** One run of a program at one size: its buffers, and the order in which its passes read and write them. */
export class Playback implements Resource {
  readonly size: Size;
  private readonly stage: Stage;
  private readonly feedback: ReadonlySet<string>;
  private readonly images = new Map<string, DeviceImage>();
  private preparation: Preparation | undefined;
  /** Which of its two images a feedback pass writes in this frame. */
  private side = 0;

  constructor(stage: Stage, size: Size) {
    this.stage = stage;
    this.size = size;
    this.feedback = feedbackPassesOf(stage.program);
  }

  /** Whether sharp frames touch nothing but their targets, so that several may be drawn at once. */
  get canOverlap(): boolean {
    const { passes, preparer } = this.stage.program;
    return passes.length === 1 && !preparer && passes[0].channels.every(({ source }) => source.kind !== "keyboard");
  }

  /** A target for `draw`, which the caller owns. */
  createPicture(look: Look, height = this.size.height): DeviceImage {
    return this.stage.device.createImage({ ...this.flatShape(), height, format: formatOf(look), isPicture: true });
  }

  /** What a buffer or cube pass drew in the last frame. */
  imageOf(pass: Pass): DeviceImage {
    return this.passImage(pass, 1 - this.side);
  }

  async draw(state: FrameState, shot: Shot): Promise<void> {
    const { target, bottom = 0, look, blur } = shot;
    if (target && blur) await this.drawBlurred(state, shot, target, blur);
    else {
      const kernel = target && (await this.stage.pictureKernel(look));
      await this.drawMoment(
        state,
        shot,
        kernel &&
          ((bindings, control) =>
            kernel.draw({ target, bindings: withFloat(bindings, STRIP_BOTTOM, bottom), ...control })),
      );
    }
    this.side = 1 - this.side;
  }

  dispose(): void {
    for (const image of this.images.values()) image.dispose();
    this.images.clear();
    this.preparation?.dispose();
    this.preparation = undefined;
  }

  /** Every moment starts from the same last frame. The frame's own time comes last, so blur changes no history. */
  private async drawBlurred(
    state: FrameState,
    shot: Shot,
    target: DeviceImage,
    { moments, seconds }: NonNullable<Shot["blur"]>,
  ): Promise<void> {
    const [expose, develop] = [await this.stage.exposeKernel(shot.look), await this.stage.developKernel(shot.look)];
    const exposure = (count: number): DeviceImage => this.image(`exposure ${count % 2}`, () => this.flatShape());
    for (let taken = 0; taken < moments; taken++) {
      const time = state.time + (seconds * (moments - 1 - taken)) / moments;
      await this.drawMoment({ ...state, time }, stepOf(shot, taken, moments), (given, control) => {
        const weighted = withFloat(given, MOMENT_WEIGHT, 1 / (taken + 1));
        const images = new Map(given.images).set(EXPOSURE.name, exposure(taken));
        return expose.draw({ target: exposure(taken + 1), bindings: { ...weighted, images }, ...control });
      });
    }
    const bindings = { uniforms: new Map(), buffers: new Map(), images: new Map([[EXPOSURE.name, exposure(moments)]]) };
    await develop.draw({ target, bindings, signal: shot.signal });
  }

  private async drawMoment(
    state: FrameState,
    control: Control,
    drawImage?: (bindings: Bindings, control: Control) => Promise<void>,
  ): Promise<void> {
    const { passes } = this.stage.program;
    const prepared = await this.prepare(state, control.signal);
    for (const [position, pass] of passes.entries()) {
      const step = stepOf(control, position, passes.length);
      if (pass.target === "image") {
        await drawImage?.(await this.bindingsOf(pass, state, prepared), step);
        continue;
      }
      const kernel = await this.stage.passKernel(pass);
      const target = this.passImage(pass, this.side);
      const { depth } = target.shape;
      for (let layer = 0; layer < depth; layer++) {
        const bindings = await this.bindingsOf(pass, state, prepared, layer);
        await kernel.draw({ target, layer, bindings, ...stepOf(step, layer, depth) });
      }
    }
  }

  private async prepare(state: FrameState, signal?: AbortSignal): Promise<Partial<Bindings>> {
    this.preparation ??= (await this.stage.preparer())?.open();
    const context = { size: this.size, state, parameters: this.stage.program.parameters };
    const frame = { state, signal, uniformsOf: (inputs: readonly Input[]) => uniformsOf(inputs, context) };
    return this.preparation?.prepare(frame) ?? {};
  }

  private async bindingsOf(
    pass: Pass,
    state: FrameState,
    prepared: Partial<Bindings>,
    cubeFace = 0,
  ): Promise<Bindings> {
    const images = new Map(prepared.images);
    for (const channel of pass.channels) images.set(channel.texture.name, await this.read(pass, channel, state));
    const { parameters } = this.stage.program;
    const size = pass.target === "cube" ? CUBE : this.size;
    const uniforms = uniformsOf(pass.inputs, { size, state, parameters, images, cubeFace });
    for (const [name, words] of prepared.uniforms ?? []) uniforms.set(name, words);
    return { uniforms, images, buffers: prepared.buffers ?? new Map() };
  }

  private read(reader: Pass, channel: Channel, state: FrameState): DeviceImage | Promise<DeviceImage> {
    const { source, texture } = channel;
    if (source.kind === "keyboard") {
      const mipmaps = texture.sampler.mipFilter !== "none";
      const image = this.image(`keyboard ${mipmaps}`, () => ({ ...KEYBOARD_SHAPE, mipmaps }));
      image.write(keyboardTexels(state.keyboard));
      return image;
    }
    if (source.kind !== "pass") return this.stage.mediaImage(channel);
    const { passes } = this.stage.program;
    const position = passes.findIndex(({ name }) => name === source.name);
    return this.passImage(passes[position], position < passes.indexOf(reader) ? this.side : 1 - this.side);
  }

  private passImage({ name, target }: Pass, side: number): DeviceImage {
    return this.image(`pass ${name} ${this.feedback.has(name) ? side : 0}`, () => {
      const mipmaps = this.stage.program.passes
        .flatMap((pass) => pass.channels)
        .some(
          ({ source, texture }) =>
            source.kind === "pass" && source.name === name && texture.sampler.mipFilter !== "none",
        );
      return { ...this.flatShape(), mipmaps, ...(target === "cube" && CUBE) };
    });
  }

  private flatShape(): ImageShape {
    return { ...this.size, dimension: "2d", format: "rgba32f", depth: 1, mipmaps: false };
  }

  private image(key: string, shapeOf: () => ImageShape): DeviceImage {
    const image = this.images.get(key) ?? this.stage.device.createImage(shapeOf());
    this.images.set(key, image);
    return image;
  }
}
