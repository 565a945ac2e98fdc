import type { Control, DeviceImage, Resource, Texels } from "./device.ts";
import { type Job, stateAt } from "./job.ts";
import type { Playback } from "./playback.ts";
import type { Renderer } from "./renderer.ts";
import { drawStrips } from "./strips.ts";

/** RGBA from the top row down, usually in one piece. Each is on loan, until the next strip or frame is asked for. */
export type Strips = readonly Texels[] | AsyncIterable<Texels>;

export interface RenderedFrame {
  /** Counted from the job's first frame. */
  readonly number: number;
  readonly time: number;
  readonly strips: Strips;
}

/** A playback, and the frame that it would draw next. */
interface Run {
  readonly playback: Playback;
  /** All that its history depends on. */
  readonly key: string;
  next: number;
}

/** One picture is with the reader, one is being drawn, and one is queued behind it so that no thread idles. */
const PICTURES = 3;
/** Frames this large take so long that a queued one gains nothing. */
const isLarge = ({ size }: Job): boolean => size.width * size.height > 3840 * 2160;

/** Buffers are large and the garbage collector cannot see them, so only the latest few sources keep a run. */
const KEPT_RUNS = 4;
const keepers = new Set<FrameSource>();

const historyKeyOf = ({ size, fps, parameters, mouse, date, keys }: Job): string =>
  JSON.stringify([size, fps, [...parameters], mouse, date, keys]);

/** Renders jobs offline. It keeps the last feedback run, so that a later time carries on from an earlier one. */
export class FrameSource implements Resource {
  private readonly renderer: Renderer;
  private parked: Run | undefined;

  constructor(renderer: Renderer) {
    this.renderer = renderer;
  }

  /** Draws the job's frames of the given ascending numbers, staying ahead of the reader. */
  async *frames(job: Job, numbers: readonly number[], control: Control = {}): AsyncGenerator<RenderedFrame, void> {
    control.signal?.throwIfAborted();
    if (numbers.length === 0) return;
    const isInStrips = isLarge(job) && job.look.depth > 8 && !job.blur && this.renderer.program.passes.length === 1;
    yield* isInStrips ? this.stripped(job, numbers, control) : this.whole(job, numbers, control);
  }

  dispose(): void {
    this.park(undefined);
  }

  private async *stripped(
    job: Job,
    numbers: readonly number[],
    { signal, onProgress }: Control,
  ): AsyncGenerator<RenderedFrame, void> {
    const playback = this.renderer.open(job.size.width, job.size.height);
    try {
      for (const [index, number] of numbers.entries()) {
        const state = stateAt(job, number);
        const report = (fraction: number): void => onProgress?.((index + fraction) / numbers.length);
        yield {
          number,
          time: state.time,
          strips: drawStrips(playback, state, job.look, { signal, onProgress: report }),
        };
      }
    } finally {
      playback.dispose();
    }
  }

  private async *whole(job: Job, numbers: readonly number[], control: Control): AsyncGenerator<RenderedFrame, void> {
    const run = this.runFor(job, job.history + numbers[0]);
    const { playback } = run;
    const stop = new AbortController();
    const abort = (): void => stop.abort(control.signal?.reason);
    control.signal?.addEventListener("abort", abort);

    const total = job.hasFeedback ? job.history + numbers[numbers.length - 1] + 1 - run.next : numbers.length;
    let [started, reported] = [0, 0];
    const drawFrame = async (frame: number, target?: DeviceImage): Promise<void> => {
      const step = started++;
      const onProgress = (fraction: number): void => {
        if (step + fraction <= reported) return;
        reported = step + fraction;
        control.onProgress?.(reported / total);
      };
      await playback.draw(stateAt(job, frame), {
        target,
        look: job.look,
        blur: job.blur,
        signal: stop.signal,
        onProgress,
      });
      onProgress(1);
    };
    const drawUpTo = async (frame: number, target: DeviceImage): Promise<void> => {
      while (job.hasFeedback && run.next < frame) await drawFrame(run.next++);
      await drawFrame(frame, target);
      run.next++;
    };

    const depth = isLarge(job) ? PICTURES - 1 : PICTURES;
    const pictures: DeviceImage[] = [];
    const drawn: Promise<void>[] = [];
    const queue = (index: number): void => {
      if (index >= numbers.length) return;
      const slot = index % depth;
      pictures[slot] ??= playback.createPicture(job.look);
      const before = playback.canOverlap && !job.blur ? undefined : drawn[(index - 1) % depth];
      drawn[slot] = Promise.resolve(before).then(() => drawUpTo(job.history + numbers[index], pictures[slot]));
      // A failure is thrown when its frame's turn comes.
      drawn[slot].catch(() => {});
    };

    try {
      for (let index = 0; index < depth; index++) queue(index);
      for (const [index, number] of numbers.entries()) {
        await drawn[index % depth];
        stop.signal.throwIfAborted();
        const texels = await pictures[index % depth].read();
        yield { number, time: stateAt(job, job.history + number).time, strips: [texels] };
        queue(index + depth);
      }
    } finally {
      control.signal?.removeEventListener("abort", abort);
      stop.abort();
      const isWhole = (await Promise.allSettled(drawn)).every(({ status }) => status === "fulfilled");
      for (const picture of pictures) picture.dispose();
      if (isWhole && job.hasFeedback) this.park(run);
      else playback.dispose();
    }
  }

  private runFor(job: Job, firstFrame: number): Run {
    const key = historyKeyOf(job);
    const { parked } = this;
    if (parked?.key === key && parked.next <= firstFrame) {
      this.parked = undefined;
      return parked;
    }
    this.park(undefined);
    return { playback: this.renderer.open(job.size.width, job.size.height), key, next: 0 };
  }

  private park(run: Run | undefined): void {
    this.parked?.playback.dispose();
    this.parked = run;
    keepers.delete(this);
    if (run) keepers.add(this);
    if (keepers.size > KEPT_RUNS) keepers.values().next().value?.dispose();
  }
}
