/** Replays pixels of a program, and records what passes through its sites. */
import { replayPixel } from "../interpreter/interpret.ts";
import type { Observer, ReplayOptions, WordsOf } from "../interpreter/options.ts";
import type { EntryPoint, IrFunction, Loop, Statement, Value } from "../ir/nodes.ts";
import { VOID } from "../ir/types.ts";
import type { Vec3 } from "../ir/vec3.ts";
import { blocksOf, statementsIn } from "../ir/walk.ts";
import { floatOfWord, type Word } from "../ir/words.ts";
import { type Insertion, instrument } from "./instrument.ts";
import { addTo } from "./lists.ts";
import { isOrdering, loopsFrom } from "./proposals.ts";
import { rayOf } from "./rays.ts";
import { exitsOf, type Reading, type Site } from "./site.ts";

export interface Step {
  readonly position: Vec3;
  readonly distance: number;
}

export interface Ray {
  readonly origin: Vec3;
  readonly direction: Vec3;
}

/** One run of a loop, from entering it to leaving it. */
export interface LoopRun {
  readonly loop: Loop;
  /** The turn that it is in, from 0. */
  turn: number;
}

/** What passed through one site in one run of its loop. */
export interface Run {
  readonly site: Site;
  readonly loopRun?: LoopRun;
  /** Whether this is the first time that the pixel came to the loop, even if it then took no turn. */
  readonly isFirst: boolean;
  readonly steps: Step[];
  /** The loop's turn at each step. */
  readonly turns: number[];
  /** The words of the site's context at the first step. */
  readonly context: readonly Word[][];
  /** The ray as the code states it at the first step, if it does. Its direction may have any length. */
  readonly stated?: Ray;
  /** How the loop's own comparisons came out in its last turn. */
  readonly comparisons: ReadonlyMap<Value, boolean>;
  /** The jump that left the loop, unless its own condition did. */
  exit?: Statement;
}

interface Trace {
  readonly color: readonly Word[];
  /** In the order that they began. */
  readonly runs: readonly Run[];
}

interface ActiveLoop extends LoopRun {
  readonly isFirst: boolean;
  readonly runs: Map<Site, Run>;
  readonly comparisons: Map<Value, boolean>;
}

/** What one replay has seen so far. */
class Recording {
  readonly runs: Run[] = [];
  readonly loops: ActiveLoop[] = [];
  private readonly begun = new Map<Site, { readonly run: Run; readonly position: Vec3 }>();
  private readonly entered = new Set<Loop>();

  enter(loop: Loop): void {
    this.loops.push({ loop, turn: 0, isFirst: !this.entered.has(loop), runs: new Map(), comparisons: new Map() });
    this.entered.add(loop);
  }

  begin(site: Site, position: Vec3, startOf: () => Pick<Run, "context" | "stated">): void {
    const active = this.loops.at(-1);
    if (active?.loop !== site.loop) return;
    const { comparisons, isFirst } = active ?? { comparisons: new Map(), isFirst: true };
    const run = active?.runs.get(site) ?? {
      ...startOf(),
      site,
      loopRun: active,
      isFirst,
      steps: [],
      turns: [],
      comparisons,
    };
    active?.runs.set(site, run);
    this.begun.set(site, { run, position });
  }

  measure(site: Site, distance: number): void {
    const begun = this.begun.get(site);
    if (!begun) return;
    const { run, position } = begun;
    this.begun.delete(site);
    if (run.steps.push({ position, distance }) === 1) this.runs.push(run);
    run.turns.push(run.loopRun?.turn ?? 0);
  }

  leave(exit?: Statement): void {
    for (const run of this.loops.pop()?.runs.values() ?? []) run.exit = exit;
  }
}

type Handler = (recording: Recording, wordsOf: WordsOf) => void;

/** Follows a replay beside the tracer. `loops` is kept up to date, from the outermost loop in. */
export type Follower = (loops: readonly LoopRun[]) => Observer;

/** Calls of this carry nothing. They only mark the moments at which the tracer looks. */
const MARK: IrFunction = { name: "mark", parameters: [], result: VOID, body: [] };

const pointOf = ([x, y, z]: readonly Word[]): Vec3 => [floatOfWord(x), floatOfWord(y), floatOfWord(z)];

export class Tracer {
  readonly sites: readonly Site[];
  private readonly entry: EntryPoint;
  private readonly handlers = new Map<Statement, Handler[]>();

  constructor({ main }: EntryPoint, sites: readonly Site[]) {
    this.sites = sites;
    const { root, copyOf } = instrument(
      main,
      sites.flatMap((site) => this.marksOf(site)),
    );
    this.entry = { kind: "pixel", main: root };
    for (const loop of loopsFrom(main.body)) this.follow(loop, copyOf);
  }

  /** Replays a pixel, counted from the bottom left. */
  async trace(x: number, y: number, options: ReplayOptions, follower?: Follower): Promise<Trace> {
    const recording = new Recording();
    const other = follower?.(recording.loops);
    const observer: Observer = {
      ...other,
      statement: (statement, wordsOf) => {
        other?.statement?.(statement, wordsOf);
        const handlers = this.handlers.get(statement);
        if (handlers) for (const handle of handlers) handle(recording, wordsOf);
      },
      turn: (_, turn) => {
        const active = recording.loops[recording.loops.length - 1];
        active.turn = turn;
        active.comparisons.clear();
      },
    };
    return { color: await replayPixel(this.entry, x, y, { ...options, observer }), runs: recording.runs };
  }

  private on(statement: Statement, handler: Handler): void {
    addTo(this.handlers, statement, handler);
  }

  private marksOf(site: Site): Insertion[] {
    const mark = (index: number, readings: readonly Reading[], handlerOf: (values: Value[]) => Handler): Insertion => ({
      block: site.block,
      index,
      write: (b, read) => {
        const handler = handlerOf(readings.map((reading) => read(reading).value));
        this.on(b.call(MARK).value as Statement, handler);
      },
    });
    const { position, distance, context } = site;
    const ray = rayOf(site) ?? [];
    const wholes = [...ray, ...context].map((holder) => ({ holder, parts: [] }));
    return [
      mark(position.index, [position, ...wholes], ([point, ...rest]) => (recording, wordsOf) => {
        recording.begin(site, pointOf(wordsOf(point)), () => {
          const [origin, direction] = rest.slice(0, ray.length).map((value) => pointOf(wordsOf(value)));
          return { stated: origin && { origin, direction }, context: rest.slice(ray.length).map(wordsOf) };
        });
      }),
      mark(distance.index, [distance], ([value]) => (recording, wordsOf) => {
        recording.measure(site, floatOfWord(wordsOf(value)[0]));
      }),
    ];
  }

  /** Keeps the stack of active loops, which the interpreter's observer does not tell of. */
  private follow(loop: Loop, copyOf: <T extends Statement>(original: T) => T): void {
    this.on(copyOf(loop), (recording) => recording.enter(loop));
    if (this.sites.some((site) => site.loop === loop)) {
      for (const comparison of statementsIn(blocksOf(loop).flat()).filter(isOrdering)) {
        const copy = copyOf(comparison);
        this.on(copy, ({ loops }, wordsOf) => loops.at(-1)?.comparisons.set(comparison, wordsOf(copy)[0] !== 0));
      }
    }
    for (const exit of exitsOf(loop.body)) {
      if (exit.kind !== "continue") this.on(copyOf(exit), (recording) => recording.leave(exit));
    }
    const { condition, test } = copyOf(loop);
    const leaveUnlessHolds: Handler = (recording, wordsOf) => wordsOf(condition)[0] === 0 && recording.leave();
    this.on(test.at(-1) ?? copyOf(loop), leaveUnlessHolds);
  }
}
