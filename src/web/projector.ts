import type { EntryPoint } from "../ir/nodes.ts";
import type { Pass } from "../ir/program.ts";
import { wordOfFloat } from "../ir/words.ts";
import type { DeviceImage, Resource, Texels } from "../render/device.ts";
import { feedbackPassesOf } from "../render/playable.ts";
import type { Playback } from "../render/playback.ts";
import { Renderer } from "../render/renderer.ts";
import { ResourceCache } from "../render/resources.ts";
import type { FrameState, Size } from "../render/state.ts";
import { blendEntry, JITTER, jitterOf, liveProgram, MEAN, SAMPLE, WEIGHT } from "./darkroom.ts";
import { imageDataOf, type Screen } from "./screen.ts";
import type { Show } from "./show.ts";
import { isSameSize } from "./viewport.ts";

export interface Frame {
  readonly state: FrameState;
  readonly size: Size;
  /** Any but the first is blended into the picture that is already there. */
  readonly sample: number;
  /** Shown in place of the image. */
  readonly pass?: Pass;
  /** Whether `readPicture` may follow. */
  readonly isKept?: boolean;
  readonly signal?: AbortSignal;
}

const STILL_SAMPLES = 16;

/** One show on one screen. The canvas only ever gets whole pictures. */
export class Projector implements Resource {
  readonly screen: Screen;
  readonly show: Show;
  readonly feedback: readonly Pass[];
  /** How many a still gets. */
  readonly samples: number;
  /** Whether a frame can go straight to the canvas: no sample is added to it, and a snapshot can draw it again. */
  readonly isDirect: boolean;
  private readonly renderer: Renderer;
  private readonly kernels = new ResourceCache();
  private playback: Playback | undefined;
  /** The picture, and then the two that refining needs. */
  private images: DeviceImage[] = [];

  constructor(screen: Screen, show: Show, refine: boolean | number | undefined) {
    const { program, loadMedia } = show;
    const fed = feedbackPassesOf(program);
    // A shader's pixels are its author's: dithering or grain would be averaged away.
    const wanted = refine ?? ((program.samples ?? 1) > 1 && Math.max(program.samples ?? 1, STILL_SAMPLES));
    this.screen = screen;
    this.show = show;
    this.feedback = program.passes.filter(({ name }) => fed.has(name));
    this.samples = fed.size > 0 ? 1 : wanted === true ? STILL_SAMPLES : wanted || 1;
    this.isDirect = fed.size === 0 && this.samples === 1 && screen.showDirectly !== undefined;
    this.renderer = new Renderer(screen.device, liveProgram(program, this.samples > 1), { loadMedia });
  }

  get size(): Size | undefined {
    return this.playback?.size;
  }

  async compile(): Promise<void> {
    await Promise.all([this.renderer.compile(), this.renderer.loadMedia()]);
  }

  /** Clears the buffers, as a change of size also does. */
  rewind(): void {
    for (const resource of [this.playback, ...this.images]) resource?.dispose();
    this.playback = undefined;
    this.images = [];
  }

  async draw({ state, size, sample, pass, isKept, signal }: Frame): Promise<void> {
    if (!isSameSize(size, this.size)) this.rewind();
    this.playback ??= this.renderer.open(size.width, size.height);
    const { playback, images, screen } = this;
    const parameters = new Map(state.parameters).set(JITTER.name, jitterOf(sample));
    const drawTo = (target?: DeviceImage): Promise<void> =>
      playback.draw({ ...state, parameters }, { target, look: this.renderer.defaultLook, signal });
    if (this.isDirect && !pass && !isKept) return screen.showDirectly?.(size, drawTo);

    const shape = { ...size, dimension: "2d", format: "rgba8", depth: 1, mipmaps: false } as const;
    while (images.length < (sample > 0 ? 3 : 1)) images.push(screen.device.createImage(shape));
    if (pass) await drawTo().then(() => this.showPass(playback.imageOf(pass)));
    else if (sample > 0) await drawTo(images[2]).then(() => this.blend(sample));
    else await drawTo(images[0]);
    await screen.show(this.images[0], signal);
  }

  readPicture(): Promise<ImageData> {
    return imageDataOf(this.images[0]);
  }

  /** What the next frame of this size will find in the passes that have feedback. */
  async readFeedback(size: Size): Promise<Map<string, Texels>> {
    const { playback } = this;
    if (!playback || !isSameSize(size, playback.size)) return new Map();
    const read = async (pass: Pass): Promise<[string, Texels]> => [pass.name, await playback.imageOf(pass).read()];
    return new Map(await Promise.all(this.feedback.map(read)));
  }

  dispose(): void {
    this.rewind();
    this.kernels.dispose();
    this.renderer.dispose();
  }

  private async showPass(image: DeviceImage): Promise<void> {
    const { PASS, passEntry, SIZE } = await import("./pass-view.ts");
    const [{ dimension }, [picture]] = [image.shape, this.images];
    const uniforms = { [SIZE.name]: [picture.shape.width, picture.shape.height] };
    await this.run(dimension, () => passEntry(dimension), picture, { [PASS.name]: image }, uniforms);
  }

  private async blend(sample: number): Promise<void> {
    const [picture, spare, fresh] = this.images;
    const sources = { [MEAN.name]: picture, [SAMPLE.name]: fresh };
    await this.run("blend", blendEntry, spare, sources, { [WEIGHT.name]: [1 / (sample + 1)] });
    this.images = [spare, picture, fresh];
  }

  private async run(
    key: string,
    entryOf: () => EntryPoint,
    target: DeviceImage,
    images: Readonly<Record<string, DeviceImage>>,
    floats: Readonly<Record<string, readonly number[]>>,
  ): Promise<void> {
    const kernel = await this.kernels.get(key, () => this.screen.device.compilePixels(entryOf(), "rgba8"));
    const uniforms = new Map(Object.entries(floats).map(([name, v]) => [name, Int32Array.from(v, wordOfFloat)]));
    await kernel.draw({ target, bindings: { uniforms, images: new Map(Object.entries(images)), buffers: new Map() } });
  }
}
