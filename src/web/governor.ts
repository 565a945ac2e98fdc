/** Each step down leaves 71% of the pixels, and the last leaves 1 in 64. */
const STEPS_PER_HALVING = 2;
const LAST_STEP = 12;

/** Shares of a frame's time: what a change of resolution aims for, and what is too slow. */
const AIM = 0.85;
const SLOW = 1.25;

/** One slow frame is a hiccup. This many in a row are a trend. */
const TREND = 3;
/** A frame that takes this many frames' time is acted on at once. */
const STALL = 18;
/** Frames in good time before a step up is tried. */
const [FIRST_PATIENCE, MOST_PATIENCE] = [60, 1000];

const stepsFor = (ratio: number): number => Math.ceil(STEPS_PER_HALVING * Math.log2(ratio));
const limited = (step: number): number => Math.min(Math.max(step, 0), LAST_STEP);
const scaleOf = (step: number): number => 2 ** (-step / STEPS_PER_HALVING / 2);

/** Chooses the resolution from how long frames take. A scale is a share of the full width and height. */
export class Governor {
  private readonly budgetMs: number;
  private readonly longestMs: number;
  private step: number;
  private stillStep: number;
  private recent: number[] = [];
  private calm = 0;
  private patience = FIRST_PATIENCE;

  /** No still may take more than `longestMs`. The first frame has `firstShare` of the pixels. */
  constructor(budgetMs: number, longestMs: number, firstShare: number) {
    this.budgetMs = budgetMs;
    this.longestMs = longestMs;
    this.step = this.stillStep = limited(stepsFor(1 / firstShare));
  }

  get movingScale(): number {
    return scaleOf(this.step);
  }

  get stillScale(): number {
    return scaleOf(Math.min(this.step, this.stillStep));
  }

  /** Takes the time of a frame that was drawn at the still scale. */
  recordStill(ms: number): void {
    this.stillStep = limited(Math.min(this.step, this.stillStep) + Math.min(stepsFor(ms / this.longestMs), 0));
  }

  /** Takes the time of a frame that was drawn at the moving scale. */
  recordMoving(ms: number): void {
    const { budgetMs } = this;
    this.stillStep = limited(this.step + stepsFor(ms / this.longestMs));
    this.recent = [...this.recent.slice(1 - TREND), ms];
    this.calm = ms > SLOW * budgetMs ? 0 : this.calm + 1;
    if (this.recent.length < TREND && ms < STALL * budgetMs) return;

    const [best, worst] = [Math.min(...this.recent), Math.max(...this.recent)];
    const spare = stepsFor(worst / (AIM * budgetMs));
    if (best > SLOW * budgetMs) this.move(stepsFor(best / (AIM * budgetMs)));
    else if (spare < 0) this.move(spare);
    // Some browsers report a frame's end only at the next refresh, which hides any time to spare. Trying is the one
    // way to find it, and is done more rarely after each step down.
    else if (this.calm >= this.patience) this.move(-1);
  }

  private move(steps: number): void {
    if (steps > 0) this.patience = Math.min(2 * this.patience, MOST_PATIENCE);
    this.step = limited(this.step + steps);
    this.recent = [];
    this.calm = 0;
  }
}
