import { diagnosticsOf, fail } from "../diagnostics/diagnostic.ts";
import { disposed } from "../diagnostics/messages/render.ts";
import * as messages from "../diagnostics/messages/web.ts";
import type { ProgramParameter } from "../ir/program.ts";
import { checkOneOf } from "../render/limits.ts";
import type { Playable } from "../render/playable.ts";
import type { FrameState, Size } from "../render/state.ts";
import type { Pose } from "../scene/picture/lens.ts";
import { openScreen } from "./backend.ts";
import { Clock } from "./clock.ts";
import { attachControls } from "./controls.ts";
import { type Capture, Director, type Stagehand, type Stats } from "./director.ts";
import type { ShaderInput } from "./input.ts";
import { checkOptions, checkTime, type MountOptions } from "./options.ts";
import { reposed } from "./orbit.ts";
import { Projector } from "./projector.ts";
import type { Screen } from "./screen.ts";
import { type ParameterSettings, Settings } from "./settings.ts";
import { type LoadOptions, type Show, type Source, showOf } from "./show.ts";
import { isSameSize, Viewport } from "./viewport.ts";

/** A scene or a shader, live on a canvas. It sends `load`, `frame`, `camera` and `error` events. */
export class Player extends EventTarget {
  readonly canvas: HTMLCanvasElement;
  /** The outcome of loading the source that it was mounted with. */
  readonly ready: Promise<boolean>;
  /** Of the last frame. */
  stats: Stats = { frameMs: 0, width: 0, height: 0, samples: 0, device: "" };
  private readonly options: MountOptions;
  private readonly life = new AbortController();
  private readonly clock = new Clock();
  private readonly settings = new Settings();
  private readonly hand: Stagehand;
  private screen: Promise<Screen> | undefined;
  private input: ShaderInput | undefined;
  private director: Director | undefined;
  private loads = 0;
  private isPlaying: boolean;
  private hasControls: boolean;
  private passName: string | undefined;
  private fullSize: Size | undefined;

  /** @internal */
  constructor(canvas: HTMLCanvasElement, source: Source | undefined, options: MountOptions) {
    super();
    checkOptions(options);
    const { signal } = this.life;
    const { autoplay = true, time = 0, parameters = {}, controls = true, adaptive = true } = options;
    this.canvas = canvas;
    this.options = options;
    this.isPlaying = autoplay;
    this.hasControls = controls;
    this.clock.time = time;
    this.settings.set(parameters);
    this.hand = {
      viewport: new Viewport(canvas, options.pixelRatio, () => this.update(), signal),
      budgetMs: adaptive ? 1000 / (adaptive === true ? 60 : adaptive) : undefined,
      isPlaying: () => this.isPlaying,
      pass: () => this.program?.passes.find(({ name, target }) => name === this.passName && target !== "image"),
      stateAt: (size) => this.stateAt(size),
      onFrame: (stats) => {
        this.stats = stats;
        this.send("frame", stats);
      },
      onError: (error) => this.send("error", diagnosticsOf(error)),
    };
    const isActive = (): boolean => this.hasControls && this.settings.show?.pose !== undefined;
    const move = (change: (pose: Pose) => Pose): void => this.aim(change(this.camera as Pose));
    attachControls(canvas, { isActive, move, reset: () => this.resetCamera() }, signal);
    canvas.addEventListener("webglcontextlost", (event) => this.lose(event), { signal });
    canvas.addEventListener("webglcontextrestored", () => this.restore().catch(this.hand.onError), { signal });
    this.ready = source !== undefined ? this.load(source, options) : Promise.resolve(false);
  }

  /** Shows another source once it has compiled. Gives false if a later load, or disposal, came first. */
  async load(source: Source, options: LoadOptions = {}): Promise<boolean> {
    if (this.life.signal.aborted) fail(disposed());
    const turn = ++this.loads;
    const isWanted = (): boolean => turn === this.loads;
    try {
      if (!(await this.start(await showOf(source, options), isWanted))) return false;
    } catch (error) {
      if (isWanted()) throw error;
      return false;
    }
    this.send("load");
    return true;
  }

  get program(): Playable | undefined {
    return this.settings.show?.program;
  }

  get playing(): boolean {
    return this.isPlaying;
  }

  get time(): number {
    return this.clock.time;
  }

  play(): void {
    this.isPlaying = true;
    this.update();
  }

  pause(): void {
    this.isPlaying = false;
    this.update();
    if (this.settings.show?.isAnimated) this.director?.invalidate();
  }

  /** A project with feedback starts again from empty buffers. */
  seek(seconds: number): void {
    this.clock.time = checkTime(seconds);
    this.director?.rewind();
  }

  get parameters(): readonly ProgramParameter[] {
    return this.settings.parameters;
  }

  set(values: ParameterSettings): void {
    this.settings.set(values);
    this.director?.invalidate();
  }

  get(name: string): readonly number[] | undefined {
    return this.settings.get(name);
  }

  get camera(): Pose | undefined {
    return this.settings.poseAt(this.time);
  }

  set camera(given: Partial<Pose> | undefined) {
    this.aim(given && reposed(this.camera ?? fail(messages.noCamera()), given));
  }

  /** Hands the camera back to the scene. */
  resetCamera(): void {
    this.aim(undefined);
  }

  /** The buffer or cube that is shown in place of the image. */
  get pass(): string | undefined {
    return this.hand.pass()?.name;
  }

  set pass(name: string | undefined) {
    this.passName = name && checkOneOf("pass", name, this.program?.passes.map((pass) => pass.name) ?? []);
    this.director?.invalidate();
  }

  get controls(): boolean {
    return this.hasControls;
  }

  set controls(isOn: boolean) {
    this.hasControls = isOn;
    this.update();
  }

  /** The finished picture of this moment, at full resolution. */
  async snapshot(): Promise<ImageData> {
    return (this.director ?? fail(messages.nothingLoaded())).snapshot();
  }

  /** What the inspector needs to replay the frame of this moment. */
  async capture(): Promise<Capture> {
    return (this.director ?? fail(messages.nothingLoaded())).capture();
  }

  /** Frees everything. The canvas may be mounted again. */
  dispose(): void {
    this.loads++;
    this.director?.stop();
    this.director = undefined;
    this.controls = false;
    this.life.abort();
  }

  private async start(show: Show, isWanted: () => boolean): Promise<boolean> {
    if (show.takes.drag || show.takes.keys) await this.listen();
    if (!isWanted()) return false;
    this.screen ??= openScreen(this.canvas, this.options.backend ?? "auto", this.life.signal);
    const opened = this.screen;
    const projector = new Projector(await opened, show, this.options.refine);
    try {
      // On a lost context the show is taken on trust, and compiled when the context is back.
      await projector.compile().catch((error) => (projector.screen.isLost() ? undefined : Promise.reject(error)));
      if (isWanted() && opened === this.screen) {
        this.settings.adopt(show);
        this.director = new Director(projector, this.hand, this.director?.stop());
        this.update();
      }
    } finally {
      if (this.director?.projector !== projector) projector.dispose();
    }
    return this.director?.projector === projector || this.start(show, isWanted);
  }

  private async listen(): Promise<void> {
    const { ShaderInput } = await import("./input.ts");
    const listener = (): Show | undefined => (this.hasControls ? this.settings.show : undefined);
    this.input ??= new ShaderInput(this.canvas, listener, () => this.director?.invalidate(), this.life.signal);
  }

  private lose(event: Event): void {
    // Unless its loss is cancelled, the browser never restores a context.
    event.preventDefault();
    // Once it is back, the context would refuse to delete what it had before.
    this.director?.stop();
  }

  private async restore(): Promise<void> {
    const { director } = this;
    this.screen = undefined;
    this.director = undefined;
    await director?.stop();
    if (director) await this.start(director.projector.show, () => !this.director && !this.life.signal.aborted);
  }

  /** Brings the clock, the canvas and the director into line with the player's state. */
  private update(): void {
    const { canvas, director, hand } = this;
    const { size, isVisible } = hand.viewport;
    this.clock.run(this.isPlaying && isVisible && director !== undefined);
    const takes = (input: "drag" | "keys"): boolean =>
      this.hasControls && (this.settings.show?.pose !== undefined || this.settings.show?.takes[input] === true);
    canvas.style.touchAction = takes("drag") ? "none" : "";
    if (takes("keys") && !canvas.hasAttribute("tabindex")) canvas.tabIndex = 0;
    if (isSameSize(size, this.fullSize)) director?.wake();
    else director?.invalidate();
    this.fullSize = size;
  }

  private aim(pose: Pose | undefined): void {
    this.settings.pose = pose;
    this.director?.invalidate();
    this.send("camera", this.camera);
  }

  private stateAt(size: Size): Omit<FrameState, "frame" | "timeDelta"> {
    const { time, input } = this;
    // A click or a key press shows for one frame, so another must follow.
    if (input?.hasNews) this.director?.invalidate();
    const date = new Date(Date.now() - 60_000 * new Date().getTimezoneOffset() - 1000 * time);
    return { time, date, ...input?.take(size), ...this.settings.state };
  }

  private send(type: string, detail?: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

/** Shows a scene or a shader on a canvas, at the size that the page gives the canvas. */
export function mount(canvas: HTMLCanvasElement, source?: Source, options: MountOptions = {}): Player {
  return typeof canvas?.getContext === "function" ? new Player(canvas, source, options) : fail(messages.notACanvas());
}
