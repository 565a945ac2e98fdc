import { wordOfFloat } from "../../ir/words.ts";
import { CELLS, LISTS } from "../../scene/field/grid.ts";
import { BRANCHING, COARSE, FINE, FINE_CELLS, FINE_LISTS, MEASURES } from "../../scene/field/prune.ts";
import { MEMBERS } from "../../scene/field/table.ts";
import { FAR } from "../../scene/forms/functions.ts";
import { TUNING } from "../../scene/tuning.ts";
import type { BatchKernel, ComputeDevice, Resource } from "../device.ts";
import { GrowingBuffer } from "./growing-buffer.ts";
import { bindLayout, cellCountOf, type GridLayout } from "./layout.ts";

/** One group's cells and lists, laid out as `scene/field/grid.ts` says, with one more cell to end the last list. */
export interface Grid {
  readonly layout: GridLayout;
  readonly cells: Int32Array;
  readonly lists: Int32Array;
}

export interface Refinement {
  readonly measure: BatchKernel;
  readonly fill: BatchKernel;
  readonly members: number;
  readonly levels: readonly GridLayout[];
  readonly uniforms: ReadonlyMap<string, Int32Array>;
  readonly signal?: AbortSignal;
}

/** Gives each measured list its place. */
function cellsOf(measures: ArrayBuffer, count: number): { cells: Int32Array; entries: number } {
  const [words, numbers] = [new Int32Array(measures), new Float32Array(measures)];
  const cells = new Int32Array(2 * count + 2);
  let entries = 0;
  for (let cell = 0; cell < count; cell++) {
    cells[2 * cell] = words[4 * cell];
    cells[2 * cell + 1] = entries;
    entries += numbers[4 * cell + 2];
  }
  cells[2 * count + 1] = entries;
  return { cells, entries };
}

/** Runs the pruning kernels from coarse to fine. */
export class Refiner implements Resource {
  private readonly buffers: readonly GrowingBuffer[];

  constructor(device: ComputeDevice) {
    this.buffers = Array.from({ length: 6 }, () => new GrowingBuffer(device));
  }

  async refine(rows: Float32Array, { measure, fill, members, levels, signal, ...given }: Refinement): Promise<Grid> {
    const [rowBuffer, measures, ...turns] = this.buffers;
    const uniforms = new Map(given.uniforms);
    const everyMember = Int32Array.from({ length: members }, (_, member) => member);
    let kept = {
      layout: levels[0],
      cells: Int32Array.of(wordOfFloat(-FAR), 0, 0, members) as Int32Array,
      entries: members,
    };
    let [cellBuffer, listBuffer] = [turns[0].write(kept.cells), turns[1].write(everyMember)];
    const buffers = new Map([[MEMBERS.name, rowBuffer.write(rows)]]);
    const bindings = { uniforms, buffers, images: new Map() };

    for (let depth = 1; depth < levels.length; depth++) {
      const layout = levels[depth];
      const items = cellCountOf(kept.layout) * BRANCHING ** 3;
      const measured = measures.reserve(4 * cellCountOf(layout));
      bindLayout(uniforms, COARSE, kept.layout);
      bindLayout(uniforms, FINE, layout);
      buffers.set(CELLS.name, cellBuffer).set(LISTS.name, listBuffer).set(MEASURES.name, measured);
      await measure.run(items, bindings, { signal });

      const { cells, entries } = cellsOf(await measured.read(), cellCountOf(layout));
      if (entries > TUNING.mostEntries) break;
      const turn = 2 * (depth % 2);
      [cellBuffer, listBuffer] = [turns[turn].write(cells), turns[turn + 1].reserve(entries)];
      buffers.set(FINE_CELLS.name, cellBuffer).set(FINE_LISTS.name, listBuffer);
      await fill.run(items, bindings, { signal });
      kept = { layout, cells, entries };
    }
    return { layout: kept.layout, cells: kept.cells, lists: new Int32Array(await listBuffer.read(), 0, kept.entries) };
  }

  dispose(): void {
    for (const buffer of this.buffers) buffer.dispose();
  }
}
