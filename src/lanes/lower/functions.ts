import type { IrFunction, Variable } from "../../ir/nodes.ts";
import { sizeOf } from "../../ir/types.ts";
import { Emitter } from "../emitter.ts";
import { checkSize } from "../limits.ts";
import { isFloating, type LaneFunction, resolve, type Value } from "../nodes.ts";
import { TUNING } from "../tuning.ts";
import { wholeOf } from "./access.ts";
import { Activation, type Host, type Scalars } from "./activation.ts";
import type { Context, EntryState } from "./context.ts";
import { outerVariablesOf, summaryOf } from "./summaries.ts";
import { Variables } from "./variables.ts";

type Arguments = readonly (Scalars | undefined)[];

/** Whether a copy of a function is made for this scalar of its `input`th input, and so is not passed it. */
type Baking = (scalar: Value, input: number) => boolean;

const outputsOf = (fn: IrFunction): IrFunction["parameters"] =>
  fn.parameters.filter(({ direction }) => direction !== "in");

/** The sizes of what a call gives: its result, then its `out` and `inout` parameters. */
const sizesGivenBy = (fn: IrFunction): number[] => [
  sizeOf(fn.result),
  ...outputsOf(fn).map(({ type }) => sizeOf(type)),
];

/** Tells apart the copies of one function. */
const keyOf = (inputs: Arguments, isBakedIn: Baking): string =>
  inputs.map((scalars, input) => scalars?.map((scalar) => (isBakedIn(scalar, input) ? scalar.id : ""))).join();

/** Cuts a flat list into pieces of the given lengths. */
function split(flat: readonly Value[], lengths: readonly number[]): Value[][] {
  let end = 0;
  return lengths.map((length) => {
    end += length;
    return flat.slice(end - length, end);
  });
}

/** Writes one lane function, and decides for each call in it whether to inline the callee or to call a copy of it. */
export class FunctionLowering implements Host {
  readonly context: Context;
  readonly emitter: Emitter;
  readonly variables: Variables;
  entry: EntryState | undefined;
  loopDepth = 0;

  constructor(context: Context) {
    this.context = context;
    this.emitter = new Emitter(context.pool, { hoists: false });
    this.variables = new Variables(context, this.emitter);
  }

  invoke(callee: IrFunction, args: Arguments): Scalars[] {
    checkSize(this.context.pool.placed, callee.span);
    return this.shouldInline(callee) ? this.inline(callee, args) : this.call(callee, args);
  }

  inline(callee: IrFunction, args: Arguments): Scalars[] {
    const { emitter, variables } = this;
    const result = new Array(sizeOf(callee.result))
      .fill(emitter.values.constant(0))
      .map((zero) => emitter.cells.create(zero));
    for (const [i, parameter] of callee.parameters.entries()) variables.declare(parameter, args[i]);
    const activation = new Activation(this, result);
    if (summaryOf(callee.body).returnsEarly) {
      emitter.scope((end) => {
        activation.labels = { return: end };
        activation.lowerBlock(callee.body, "return");
      });
    } else {
      activation.lowerBlock(callee.body, "return");
    }
    if (!emitter.isReachable) return [];
    const outputs = outputsOf(callee).map((output) => variables.read(output, wholeOf(output.type)));
    return [result.map((cell) => cell.value), ...outputs];
  }

  private shouldInline(callee: IrFunction): boolean {
    const { size, needsEntry } = summaryOf(callee.body);
    const sites = this.context.callSites.get(callee);
    if (needsEntry || size <= TUNING.smallFunction || sites === 1) return true;
    // Inlined, a function loses what its caller does not need and what its caller's loop does not change.
    const isBuiltIn = sites === undefined;
    return (this.loopDepth > 0 || isBuiltIn) && this.context.pool.placed + size < TUNING.growthBudget;
  }

  /** Outer variables travel as extra arguments and results, so inside each lane function they are cells like any other. */
  private call(callee: IrFunction, args: Arguments): Scalars[] {
    const { emitter, variables } = this;
    const { used, written } = outerVariablesOf(callee);
    const inputs = [...args, ...used.map(this.scalarsIn)].map((scalars) => scalars?.map(resolve));
    const { instance, isBakedIn } = this.instanceOf(callee, inputs);
    const passed = inputs.flatMap((scalars, input) => scalars?.filter((scalar) => !isBakedIn(scalar, input)) ?? []);
    const results = emitter
      .call(instance, passed)
      .map((result, i) => (isFloating(instance.results[i]) ? instance.results[i] : result));

    const changedCells = written.flatMap((variable) => variables.cellsOf(variable));
    const [changed, ...given] = split(results, [changedCells.length, ...sizesGivenBy(callee)]);
    for (const [i, cell] of changedCells.entries()) emitter.cells.set(cell, changed[i]);
    return given;
  }

  private readonly scalarsIn = (variable: Variable): Scalars =>
    this.variables.cellsOf(variable).map((cell) => cell.value);

  /**
   * A copy of `callee` with floating inputs baked in, so that what depends only on them floats too. As copies add up,
   * first the arguments and then the outer variables stop being baked in.
   */
  private instanceOf(callee: IrFunction, inputs: Arguments): { instance: LaneFunction; isBakedIn: Baking } {
    const { context } = this;
    const instances = context.instances.get(callee) ?? new Map<string, LaneFunction>();
    context.instances.set(callee, instances);

    const room = context.pool.placed < TUNING.growthBudget ? TUNING.instances : 1;
    const fits = (baking: Baking, most: number): boolean =>
      instances.size < most || instances.has(keyOf(inputs, baking));
    const all: Baking = isFloating;
    const outerOnly: Baking = (scalar, input) => input >= callee.parameters.length && isFloating(scalar);
    const isBakedIn = fits(all, room) ? all : fits(outerOnly, 2 * room) ? outerOnly : (): boolean => false;

    const key = keyOf(inputs, isBakedIn);
    const instance = instances.get(key) ?? new FunctionLowering(context).instantiate(callee, inputs, isBakedIn);
    instances.set(key, instance);
    return { instance, isBakedIn };
  }

  private instantiate(fn: IrFunction, inputs: Arguments, isBakedIn: Baking): LaneFunction {
    const { emitter, variables } = this;
    const { used, written } = outerVariablesOf(fn);
    const received = inputs.map((scalars, input) =>
      scalars?.map((scalar) => (isBakedIn(scalar, input) ? scalar : emitter.parameter())),
    );
    for (const [i, variable] of used.entries()) variables.adopt(variable, received[fn.parameters.length + i] ?? []);
    const given = this.inline(fn, received);
    // A function that never returns must still have all of its results.
    const results = emitter.isReachable
      ? given
      : sizesGivenBy(fn).map((size) => new Array(size).fill(emitter.values.unset));
    return emitter.finish(fn.name, [...written.flatMap(this.scalarsIn), ...results.flat()]);
  }
}
