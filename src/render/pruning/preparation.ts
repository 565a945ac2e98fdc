import { wordOfFloat } from "../../ir/words.ts";
import { CLEARANCES, LISTS, STARTS } from "../../scene/field/grid.ts";
import type { SceneData } from "../../scene/field/hosted.ts";
import { finite } from "../../scene/field/linker.ts";
import { dependsOn, MEMBERS } from "../../scene/field/members.ts";
import { evaluateRoutine } from "../../scene/formula/evaluate.ts";
import type { Bindings, BufferDevice, ComputeDevice, DeviceBuffer } from "../device.ts";
import type { FrameToPrepare, Preparation } from "../playable.ts";
import { GrowingBuffer } from "./growing-buffer.ts";
import { bindLayout } from "./layout.ts";
import { type Grid, type GroupPruner, Refiner } from "./refiner.ts";

export interface Pruner {
  readonly device: ComputeDevice;
  /** For each of the data's grids. */
  readonly groups: readonly GroupPruner[];
}

/** Puts grids end to end, and moves each one's list starts to where its lists now are. */
function concatenate(grids: readonly Grid[]): Omit<Grid, "layout"> {
  if (grids.length === 1) return grids[0];
  const lengthOf = (key: "clearances" | "lists"): number => grids.reduce((sum, grid) => sum + grid[key].length, 0);
  const [clearances, lists] = [new Float32Array(lengthOf("clearances")), new Int32Array(lengthOf("lists"))];
  const starts = new Int32Array(2 * clearances.length);
  let [cell, entry] = [0, 0];
  for (const grid of grids) {
    clearances.set(grid.clearances, cell);
    starts.set(
      grid.starts.map((start) => start + entry),
      2 * cell,
    );
    lists.set(grid.lists, entry);
    cell += grid.clearances.length;
    entry += grid.lists.length;
  }
  return { clearances, starts, lists };
}

/** Keeps a scene's buffers in step with time and parameters, and prunes again only the groups whose members moved. */
export class ScenePreparation implements Preparation {
  private readonly data: SceneData;
  private readonly pruner: Pruner | undefined;
  private readonly refiner: Refiner | undefined;
  private readonly rows: Float32Array;
  private readonly storage: ReadonlyMap<string, GrowingBuffer>;
  private readonly buffers = new Map<string, DeviceBuffer>();
  /** Each grid, and the numbers besides its rows that it was made from. It is dropped when they or its rows change. */
  private readonly grids: ({ readonly grid: Grid; readonly causes: string } | undefined)[] = [];

  constructor(data: SceneData, device: BufferDevice, pruner: Pruner | undefined) {
    this.data = data;
    this.pruner = pruner;
    this.refiner = pruner && new Refiner(pruner.device);
    this.rows = data.members.slice();
    this.storage = new Map([MEMBERS, CLEARANCES, STARTS, LISTS].map(({ name }) => [name, new GrowingBuffer(device)]));
  }

  async prepare({ state, uniformsOf, signal }: FrameToPrepare): Promise<Partial<Bindings>> {
    const { data, pruner, refiner } = this;
    const values = evaluateRoutine(data.values, state).map(finite);
    this.moveMembers(values);
    const uniforms = uniformsOf(data.inputs);
    for (const [i, name] of data.hosted.entries())
      uniforms.set(name, Int32Array.of(wordOfFloat(values[data.movingWords.length + i])));
    if (!pruner || !refiner) return { uniforms, buffers: this.buffers };

    const grids: Grid[] = [];
    for (const [i, { bounds: at }] of data.grids.entries()) {
      const group = pruner.groups[i];
      const [bounds, given] = [values.slice(at, at + 8), uniformsOf(group.inputs)];
      const causes = [bounds, ...given.values()].join();
      let known = this.grids[i];
      if (known?.causes !== causes) {
        this.buffers.delete(LISTS.name);
        known = { causes, grid: await refiner.refine(this.rows, group, { bounds, uniforms: given, signal }) };
        this.grids[i] = known;
      }
      grids.push(known.grid);
    }
    this.bindGrids(grids, uniforms);
    return { uniforms, buffers: this.buffers };
  }

  dispose(): void {
    this.refiner?.dispose();
    for (const buffer of this.storage.values()) buffer.dispose();
  }

  private moveMembers(values: readonly number[]): void {
    const { rows, data } = this;
    const moved = data.movingWords.filter((word, i) => {
      const before = rows[word];
      rows[word] = values[i];
      return rows[word] !== before;
    });
    for (const [i, { table }] of data.grids.entries()) if (dependsOn(table, moved)) this.grids[i] = undefined;
    if (moved.length > 0 || !this.buffers.has(MEMBERS.name)) this.upload(MEMBERS.name, rows);
  }

  private bindGrids(grids: readonly Grid[], uniforms: Map<string, Int32Array>): void {
    let firstCell = 0;
    for (const [i, { layout, clearances }] of grids.entries()) {
      bindLayout(uniforms, this.data.grids[i].uniforms, layout, firstCell);
      firstCell += clearances.length;
    }
    if (this.buffers.has(LISTS.name)) return;
    const { clearances, starts, lists } = concatenate(grids);
    this.upload(CLEARANCES.name, clearances);
    this.upload(STARTS.name, starts);
    this.upload(LISTS.name, lists);
  }

  private upload(name: string, words: Int32Array | Float32Array): void {
    this.buffers.set(name, (this.storage.get(name) as GrowingBuffer).write(words));
  }
}
