/**
 * The reference meaning of the IR. It gives the same bits as the CPU targets, under the same `Arithmetic`.
 * Values are the words of their flat layouts.
 */
import { primitiveFormOf } from "../builtins/arithmetic.ts";
import { definitionOf } from "../builtins/definitions.ts";
import type { EntryPoint, IrFunction, Statement } from "../ir/nodes.ts";
import { reachOf, walk } from "../ir/walk.ts";
import { type Word, wordOfFloat } from "../ir/words.ts";
import { axisOf } from "./instructions.ts";
import { Machine } from "./machine.ts";
import type { InterpreterOptions, ReplayOptions } from "./options.ts";
import { type Cell, clear, fill, type Mask } from "./quad.ts";

type Arguments = readonly (readonly Word[])[];

/** A rectangle of cells. The right and top edges are excluded. */
interface Rectangle {
  readonly left: number;
  readonly right: number;
  readonly bottom: number;
  readonly top: number;
}

const QUAD = [0, 1, 2, 3];
const SLICE_MS = 20;

function calleeOf(statement: Statement): IrFunction | undefined {
  if (statement.kind === "call") return statement.callee;
  const isDefined = statement.kind === "operation" && !axisOf(statement) && !primitiveFormOf(statement, "portable");
  return isDefined || statement.kind === "sample" ? definitionOf(statement) : undefined;
}

function takesDerivatives(root: IrFunction): boolean {
  const functions = new Set([root]);
  let found = false;
  for (const { body } of functions) {
    walk(body, (statement) => {
      found ||= axisOf(statement) !== undefined;
      functions.add(calleeOf(statement) ?? root);
    });
  }
  return found;
}

/** Runs one function any number of times: as a quad if it takes derivatives, and otherwise one lane at a time. */
class Runner {
  private readonly fn: IrFunction;
  private readonly machine: Machine;
  private readonly globals: Cell[];

  constructor(fn: IrFunction, options: InterpreterOptions) {
    this.fn = fn;
    this.machine = new Machine(takesDerivatives(fn) ? QUAD.length : 1, options);
    const { cells } = this.machine;
    const { globals, uniforms } = reachOf(fn);
    this.globals = Array.from(globals, (global) => cells.of(global));
    for (const uniform of uniforms) {
      for (const words of cells.of(uniform)) fill(words, options.uniforms?.get(uniform.name));
    }
  }

  /** The results of some lanes of a quad. */
  *run(lanes: readonly number[], argumentsOf: (lane: number) => Arguments): Generator<void, Word[][]> {
    if (this.machine.cells.laneCount > 1) {
      const covered = lanes.reduce((mask, lane) => mask | (1 << lane), 0);
      const result = yield* this.start(QUAD.map(argumentsOf), covered);
      return lanes.map((lane) => [...result[lane]]);
    }
    const results: Word[][] = [];
    for (const lane of lanes) results.push([...(yield* this.start([argumentsOf(lane)], 1))[0]]);
    return results;
  }

  pixel(x: number, y: number): Generator<void, Word[][]> {
    const centreOf = (lane: number): Arguments => [cellOf(x, y, lane).map((along) => wordOfFloat(along + 0.5))];
    return this.run([(x & 1) + 2 * (y & 1)], centreOf);
  }

  private start(argumentsByLane: readonly Arguments[], covered: Mask): Generator<void, Cell> {
    this.globals.forEach(clear);
    this.fn.parameters.forEach((parameter, i) => {
      const cell = this.machine.cells.of(parameter);
      for (const [lane, given] of argumentsByLane.entries()) fill(cell[lane], given[i]);
    });
    return this.machine.run(this.fn, covered);
  }
}

/** The cell that a lane has, in the quad that holds (x, y). */
const cellOf = (x: number, y: number, lane: number): number[] => [(x & ~1) + (lane & 1), (y & ~1) + (lane >> 1)];

function withoutPause<Result>(run: Generator<void, Result>): Result {
  for (;;) {
    const { done, value } = run.next();
    if (done) return value;
  }
}

/** Calls a function once. Derivatives are zero. */
export function interpret(fn: IrFunction, given: Arguments, options: InterpreterOptions = {}): Word[] {
  return withoutPause(new Runner(fn, options).run([0], () => given))[0];
}

/** Makes a pixel entry into a function from a pixel, counted from the bottom left, to the words of its colour. */
export function interpretPixels(
  { main }: EntryPoint,
  options: InterpreterOptions = {},
): (x: number, y: number) => Word[] {
  const runner = new Runner(main, options);
  return (x, y) => withoutPause(runner.pixel(x, y))[0];
}

/** One such pixel. With a signal, it lets the thread's other work run now and then, so that the signal can fire. */
export async function replayPixel({ main }: EntryPoint, x: number, y: number, options: ReplayOptions): Promise<Word[]> {
  const { signal } = options;
  const run = new Runner(main, options).pixel(x, y);
  for (let pauseAt = performance.now() + SLICE_MS; ; ) {
    signal?.throwIfAborted();
    const { done, value } = run.next();
    if (done) return value[0];
    if (!signal || performance.now() < pauseAt) continue;
    await new Promise((resolve) => setTimeout(resolve));
    pauseAt = performance.now() + SLICE_MS;
  }
}

export function interpretGrid({ main }: EntryPoint, area: Rectangle, options: InterpreterOptions = {}): void {
  const runner = new Runner(main, options);
  const isInside = ([x, y]: number[]): boolean => x >= area.left && x < area.right && y >= area.bottom && y < area.top;
  for (let y = area.bottom & ~1; y < area.top; y += 2) {
    for (let x = area.left & ~1; x < area.right; x += 2) {
      const lanes = QUAD.filter((lane) => isInside(cellOf(x, y, lane)));
      withoutPause(runner.run(lanes, (lane) => [cellOf(x, y, lane)]));
    }
  }
}

export function interpretBatch({ main }: EntryPoint, count: number, options: InterpreterOptions = {}): void {
  const runner = new Runner(main, options);
  for (let item = 0; item < count; item++) withoutPause(runner.run([0], () => [[item]]));
}
