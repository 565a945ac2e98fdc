import { fail } from "../diagnostics/diagnostic.ts";
import { lost } from "../diagnostics/messages/gpu.ts";
import type { Pass } from "../ir/program.ts";
import type { Texels } from "../render/device.ts";
import type { FrameState, Size } from "../render/state.ts";
import { Governor } from "./governor.ts";
import type { Frame, Projector } from "./projector.ts";
import { type Queue, queue } from "./queue.ts";
import { isSameSize, scaled, type Viewport } from "./viewport.ts";

export interface Stats extends Size {
  /** From the start of the last frame until the device had finished it. */
  readonly frameMs: number;
  /** How many the picture has for each pixel so far. */
  readonly samples: number;
  readonly device: string;
}

/** A frame, with all that is needed to draw it again elsewhere. */
export interface Capture {
  readonly size: Size;
  readonly state: FrameState;
  /** The passes that have feedback, as the frame before left them. */
  readonly buffers: ReadonlyMap<string, Texels>;
}

/** What a director needs of its player. */
export interface Stagehand {
  readonly viewport: Viewport;
  /** Absent if the resolution is fixed. */
  readonly budgetMs: number | undefined;
  isPlaying(): boolean;
  pass(): Pass | undefined;
  stateAt(size: Size): Omit<FrameState, "frame" | "timeDelta">;
  onFrame(stats: Stats): void;
  onError(error: unknown): void;
}

/** How long nothing must change before a still is begun. A gap between two events of one drag is shorter. */
const REST_MS = 120;

/** Decides when a projector draws, and what: quick frames while things move, then a full still, then nothing. */
export class Director {
  readonly projector: Projector;
  private readonly hand: Stagehand;
  private readonly governor: Governor | undefined;
  private last: Frame | undefined;
  private frame = 0;
  private isStale = true;
  private changedAt = 0;
  /** Once it has stopped, a frame that is under way must leave the canvas alone. */
  private readonly life = new AbortController();
  private request: number | undefined;
  /** Whether it was woken since the last refresh began, perhaps after that had found nothing to draw. */
  private isWoken = false;
  private still: AbortController | undefined;
  /** Frames are drawn one at a time, so that a slow device is never buried in them. */
  private readonly inTurn: Queue;

  /** Nothing is drawn until `after` resolves. */
  constructor(projector: Projector, hand: Stagehand, after?: Promise<unknown>) {
    const { width, height } = hand.viewport.size;
    const { longestMs, firstPixels } = projector.screen;
    this.projector = projector;
    this.hand = hand;
    this.inTurn = queue(after);
    // A change of size would wipe the buffers' history.
    if (hand.budgetMs && projector.feedback.length === 0)
      this.governor = new Governor(hand.budgetMs, longestMs, firstPixels / (width * height));
  }

  /** Says that the picture is out of date. */
  invalidate(): void {
    this.isStale = true;
    this.changedAt = performance.now();
    this.still?.abort();
    this.wake();
  }

  /** Looks for something to draw at the display's next refresh. */
  wake(): void {
    if (this.isStopped || !this.hand.viewport.isVisible) return;
    this.isWoken = true;
    this.request ??= requestAnimationFrame(async () => {
      this.isWoken = false;
      const goesOn = await this.inTurn(() => this.advance()).catch((error) => {
        if (error?.name === "AbortError") return true;
        if (!this.isStopped && !this.projector.screen.isLost()) this.hand.onError(error);
        return false;
      });
      this.request = undefined;
      if (goesOn || this.isWoken) this.wake();
    });
  }

  /** Starts again from frame 0, with empty buffers. */
  rewind(): void {
    this.inTurn(async () => {
      this.frame = 0;
      if (this.projector.feedback.length > 0) this.projector.rewind();
      this.invalidate();
    });
  }

  /** The next frame, at full resolution. With feedback it is drawn too, so that the picture is the one that those buffers lead to. */
  capture(): Promise<Capture> {
    return this.readInTurn(async () => {
      const { size } = this.hand.viewport;
      if (this.projector.feedback.length === 0) return { size, state: this.nextState(size), buffers: new Map() };
      const buffers = await this.projector.readFeedback(size);
      await this.drawNew(size);
      this.wake();
      return { size, state: (this.last as Frame).state, buffers };
    });
  }

  /** Finishes the still now, seen or not. */
  snapshot(): Promise<ImageData> {
    return this.readInTurn(async () => {
      const { size } = this.hand.viewport;
      if (this.isStale || this.projector.isDirect || !isSameSize(size, this.last?.size))
        await this.drawNew(size, { isKept: true });
      for (let next = this.nextSample(); next; next = this.nextSample()) await this.draw(next);
      return this.projector.readPicture();
    });
  }

  /** Resolves when the screen is free for another. */
  stop(): Promise<void> {
    this.life.abort();
    this.still?.abort();
    return this.inTurn(async () => this.projector.dispose());
  }

  private get isStopped(): boolean {
    return this.life.signal.aborted;
  }

  /** A lost context reads as zeros, which would pass for a picture. */
  private readInTurn<T>(job: () => Promise<T>): Promise<T> {
    return this.inTurn(job).finally(() => this.projector.screen.isLost() && fail(lost("WebGL2")));
  }

  /** Does one refresh's work, and says whether there may be more. */
  private async advance(): Promise<boolean> {
    const { governor, hand, last } = this;
    if (this.isStopped || this.projector.screen.isLost()) return false;
    if (!last || this.isStale || (hand.isPlaying() && this.projector.show.isAnimated)) {
      const ms = await this.drawNew(scaled(hand.viewport.size, governor?.movingScale ?? 1), {
        signal: this.life.signal,
      });
      // A driver finishes compiling in the first frame, whose time therefore says nothing.
      if (last) governor?.recordMoving(ms);
      else if (governor) this.isStale = true;
      return true;
    }
    return this.improveStill(last);
  }

  /** Draws the last frame again at full resolution, or adds a sample to it. */
  private async improveStill(last: Frame): Promise<boolean> {
    const { governor, hand } = this;
    const full = scaled(hand.viewport.size, governor?.stillScale ?? 1);
    const isSharp = last.size.width >= full.width;
    const next = isSharp ? this.nextSample() : { ...last, size: full, sample: 0 };
    if (!next) return this.isStale;
    if (performance.now() - this.changedAt < REST_MS) return true;

    this.still = new AbortController();
    const state = isSharp ? last.state : { ...last.state, mouse: hand.stateAt(full).mouse };
    const ms = await this.draw({ ...next, state, signal: this.still.signal });
    if (!isSharp) governor?.recordStill(ms);
    return true;
  }

  private nextSample(): Frame | undefined {
    const { last } = this;
    const isWanted = last && !last.pass && last.sample + 1 < this.projector.samples;
    return isWanted ? { ...last, sample: last.sample + 1, signal: undefined } : undefined;
  }

  private nextState(size: Size): FrameState {
    const given = this.hand.stateAt(size);
    const elapsed = this.last && this.frame > 0 ? given.time - this.last.state.time : 0;
    return { ...given, frame: this.frame, timeDelta: elapsed > 0 ? elapsed : 1 / 60 };
  }

  private drawNew(size: Size, how?: Pick<Frame, "isKept" | "signal">): Promise<number> {
    const { hand, projector } = this;
    // Shaders fill their buffers in frame 0, and a new size has emptied them.
    if (projector.feedback.length > 0 && !isSameSize(size, projector.size)) this.frame = 0;
    this.isStale = false;
    const state = this.nextState(size);
    if (hand.isPlaying() || projector.feedback.length > 0) this.frame++;
    return this.draw({ state, size, sample: 0, pass: hand.pass(), ...how });
  }

  private async draw(frame: Frame): Promise<number> {
    const start = performance.now();
    await this.projector.draw(frame);
    const frameMs = performance.now() - start;
    this.last = frame;
    const device = this.projector.screen.device.description;
    if (!this.isStopped) this.hand.onFrame({ ...frame.size, frameMs, samples: frame.sample + 1, device });
    return frameMs;
  }
}
