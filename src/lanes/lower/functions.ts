import type { IrFunction } from "../../ir/nodes.ts";
import { sizeOf } from "../../ir/types.ts";
import { Emitter } from "../emitter.ts";
import { checkSize } from "../limits.ts";
import { isFloating, type LaneFunction, resolve, type Value } from "../nodes.ts";
import { TUNING } from "../tuning.ts";
import { accessOf } from "./access.ts";
import { Activation, type Host, type Scalars } from "./activation.ts";
import type { Context, EntryState } from "./context.ts";
import { globalsIn, summaryOf } from "./summaries.ts";
import { Variables } from "./variables.ts";

type Arguments = readonly (Scalars | undefined)[];

const outputsOf = (fn: IrFunction): IrFunction["parameters"] =>
  fn.parameters.filter(({ direction }) => direction !== "in");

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
    checkSize(this.context.pool, callee.span);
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
        activation.labels.return = end;
        activation.lowerBlock(callee.body, "return");
      });
    } else {
      activation.lowerBlock(callee.body, "return");
    }
    if (!emitter.isReachable) return [];
    const outputs = outputsOf(callee).map((output) =>
      variables.read(
        output,
        accessOf(emitter.values, output.type, [], () => emitter.values.unset),
      ),
    );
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

  /** Globals travel as extra arguments and results, so inside each lane function they are cells like any other. */
  private call(callee: IrFunction, args: Arguments): Scalars[] {
    const { emitter, variables } = this;
    const { used, written } = summaryOf(callee.body);
    const globals = globalsIn(used).map((global) => variables.cellsOf(global).map((cell) => cell.value));
    const groups = [...args, ...globals].map((scalars) => scalars?.map(resolve));
    const { instance, isBakedIn } = this.instanceOf(callee, groups);
    const passed = groups.flatMap((scalars, group) => scalars?.filter((scalar) => !isBakedIn(scalar, group)) ?? []);
    const results = emitter
      .call(instance, passed)
      .map((result, i) => (isFloating(instance.results[i]) ? instance.results[i] : result));

    const changedCells = globalsIn(written).flatMap((global) => variables.cellsOf(global));
    const lengths = [changedCells.length, sizeOf(callee.result), ...outputsOf(callee).map(({ type }) => sizeOf(type))];
    const [changed, ...given] = split(results, lengths);
    for (const [i, cell] of changedCells.entries()) emitter.cells.set(cell, changed[i]);
    return given;
  }

  /**
   * A copy of `callee` with floating arguments baked in, so that what depends only on them floats too. As copies add
   * up, first the parameters and then the globals stop being baked in.
   */
  private instanceOf(
    callee: IrFunction,
    groups: Arguments,
  ): { instance: LaneFunction; isBakedIn: (scalar: Value, group: number) => boolean } {
    const instances = this.context.instances.get(callee) ?? new Map<string, LaneFunction>();
    this.context.instances.set(callee, instances);
    const firstBakedGroups = [0, callee.parameters.length, groups.length];
    for (let tier = 0; ; tier++) {
      const isBakedIn = (scalar: Value, group: number): boolean =>
        group >= firstBakedGroups[tier] && isFloating(scalar);
      const key = groups
        .map((scalars, group) => scalars?.map((scalar) => (isBakedIn(scalar, group) ? scalar.id : "")))
        .join();
      const room = this.context.pool.placed < TUNING.growthBudget ? TUNING.instances : 1;
      let instance = instances.get(key);
      if (!instance && tier < 2 && instances.size >= room * (tier + 1)) continue;
      instance ??= new FunctionLowering(this.context).instantiate(callee, groups, isBakedIn);
      instances.set(key, instance);
      return { instance, isBakedIn };
    }
  }

  private instantiate(
    fn: IrFunction,
    groups: Arguments,
    isBakedIn: (scalar: Value, group: number) => boolean,
  ): LaneFunction {
    const { emitter, variables } = this;
    const { used, written } = summaryOf(fn.body);
    const inputs = groups.map((scalars, group) =>
      scalars?.map((scalar) => (isBakedIn(scalar, group) ? scalar : emitter.parameter())),
    );
    globalsIn(used).forEach((global, i) => {
      variables.adopt(global, inputs[fn.parameters.length + i] ?? []);
    });
    const given = this.inline(fn, inputs).flat();
    const changed = globalsIn(written).flatMap((global) => variables.cellsOf(global).map((cell) => cell.value));
    const count = [fn.result, ...outputsOf(fn).map(({ type }) => type)].reduce((sum, type) => sum + sizeOf(type), 0);
    return emitter.finish(fn.name, [
      ...changed,
      ...(emitter.isReachable ? given : new Array(count).fill(emitter.values.unset)),
    ]);
  }
}
