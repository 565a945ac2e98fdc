import type { Input } from "../../ir/program.ts";
import { CLEARANCES, LISTS, STARTS } from "../../scene/field/grid.ts";
import { MEMBERS } from "../../scene/field/members.ts";
import { COARSE, FINE, FINE_LISTS, FINE_STARTS, MEASURES } from "../../scene/field/prune.ts";
import { FAR } from "../../scene/forms/functions.ts";
import * as tuning from "../../scene/tuning.ts";
import type { BatchKernel, ComputeDevice, Resource } from "../device.ts";
import { GrowingBuffer } from "./growing-buffer.ts";
import { bindLayout, cellCountOf, type Fineness, type GridLayout, levelsOf } from "./layout.ts";

/** One group's buffers, as `scene/field/grid.ts` lays them out. One spare cell ends the last list. */
export interface Grid {
  readonly layout: GridLayout;
  readonly clearances: Float32Array;
  readonly starts: Int32Array;
  readonly lists: Int32Array;
}

type Level = Omit<Grid, "lists"> & { readonly entries: number };

/** How one group is pruned. */
export interface GroupPruner extends Fineness {
  readonly measure: BatchKernel;
  readonly fill: BatchKernel;
  readonly inputs: readonly Input[];
  readonly members: number;
}

/** What a grid depends on besides the rows. */
interface Refinement {
  readonly bounds: readonly number[];
  readonly uniforms: ReadonlyMap<string, Int32Array>;
  readonly signal?: AbortSignal;
}

/** Gives each measured list its place. */
function levelOf(layout: GridLayout, measures: Float32Array): Level {
  const count = cellCountOf(layout);
  const [clearances, starts] = [new Float32Array(count + 1), new Int32Array(2 * count + 2)];
  let entries = 0;
  for (let cell = 0; cell < count; cell++) {
    clearances[cell] = measures[4 * cell];
    starts[2 * cell + 1] = entries += measures[4 * cell + 2];
    starts[2 * cell + 2] = entries += measures[4 * cell + 3];
  }
  return { layout, clearances, starts, entries };
}

/** Runs the pruning kernels from coarse to fine. */
export class Refiner implements Resource {
  private readonly buffers: readonly GrowingBuffer[];

  constructor(device: ComputeDevice) {
    this.buffers = Array.from({ length: 7 }, () => new GrowingBuffer(device));
  }

  async refine(rows: Float32Array, group: GroupPruner, { bounds, signal, ...given }: Refinement): Promise<Grid> {
    const { measure, fill, members, branching } = group;
    const levels = levelsOf(members, bounds, group);
    const [rowBuffer, measures, clearances, ...turns] = this.buffers;
    const uniforms = new Map(given.uniforms);
    const everyMember = Int32Array.from({ length: 2 * members }, (_, entry) => entry % members);
    let kept = levelOf(levels[0], Float32Array.of(-FAR, 0, members, members));
    let [starts, lists] = [turns[0].write(kept.starts), turns[1].write(everyMember)];
    const buffers = new Map([[MEMBERS.name, rowBuffer.write(rows)]]);
    const bindings = { uniforms, buffers, images: new Map() };

    for (let depth = 1; depth < levels.length; depth++) {
      const items = cellCountOf(kept.layout) * branching ** 3;
      const measured = measures.reserve(4 * cellCountOf(levels[depth]));
      bindLayout(uniforms, COARSE, kept.layout);
      bindLayout(uniforms, FINE, levels[depth]);
      buffers.set(CLEARANCES.name, clearances.write(kept.clearances)).set(STARTS.name, starts).set(LISTS.name, lists);
      buffers.set(MEASURES.name, measured);
      await measure.run(items, bindings, { signal });

      const level = levelOf(levels[depth], new Float32Array(await measured.read()));
      if (level.entries > tuning.mostEntries) break;
      const turn = 2 * (depth % 2);
      [starts, lists] = [turns[turn].write(level.starts), turns[turn + 1].reserve(level.entries)];
      buffers.set(FINE_STARTS.name, starts).set(FINE_LISTS.name, lists);
      await fill.run(items, bindings, { signal });
      kept = level;
    }
    return { ...kept, lists: new Int32Array(await lists.read(), 0, kept.entries) };
  }

  dispose(): void {
    for (const buffer of this.buffers) buffer.dispose();
  }
}
