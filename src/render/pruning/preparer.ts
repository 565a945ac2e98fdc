import type { SceneData } from "../../scene/field/hosted.ts";
import { dependsOn } from "../../scene/field/members.ts";
import { pruneKernels } from "../../scene/field/prune.ts";
import * as tuning from "../../scene/tuning.ts";
import type { BufferDevice, ComputeDevice } from "../device.ts";
import type { Preparer } from "../playable.ts";
import { type Pruner, ScenePreparation } from "./preparation.ts";
import type { GroupPruner } from "./refiner.ts";

/** Opens a device to prune on, for a device that runs no batches. It is disposed with the preparer. */
export type OpenPruningDevice = () => Promise<ComputeDevice>;

const canCompute = (device: BufferDevice): device is ComputeDevice => "compileBatch" in device;

async function compilePruner(data: SceneData, device: ComputeDevice, isOnPage: boolean): Promise<Pruner> {
  const branching = isOnPage ? tuning.branchingOnPage : tuning.branching;
  const groups = data.grids.map(async ({ table }): Promise<GroupPruner> => {
    const { measure, fill, inputs } = pruneKernels(table, data.tables, branching);
    const isCoarse = isOnPage && dependsOn(table, data.movingWords);
    return {
      measure: await device.compileBatch(measure),
      fill: await device.compileBatch(fill),
      inputs,
      members: table.rows.length,
      branching,
      cellsPerMember: isCoarse ? tuning.cellsPerMovingMemberOnPage : tuning.cellsPerMember,
    };
  });
  return { device, groups: await Promise.all(groups) };
}

/** Supplies what a scene's fields read on `device`, whether pixels or batches call them. */
export async function scenePreparer(
  data: SceneData,
  device: BufferDevice,
  open?: OpenPruningDevice,
): Promise<Preparer> {
  const pruningDevice = data.grids.length === 0 ? undefined : canCompute(device) ? device : await open?.();
  if (data.grids.length > 0 && !pruningDevice) throw new TypeError(`${device.description} needs a device to prune on`);
  const pruner = pruningDevice && (await compilePruner(data, pruningDevice, pruningDevice !== device));
  // A closed playback's grids are kept for the next, so that still after still of one scene is pruned once.
  let spare: ScenePreparation | undefined;
  let isDisposed = false;
  return {
    open() {
      const preparation = spare ?? new ScenePreparation(data, device, pruner);
      spare = undefined;
      const dispose = (): void => {
        if (spare || isDisposed) preparation.dispose();
        else spare = preparation;
      };
      return { prepare: (frame) => preparation.prepare(frame), dispose };
    },
    dispose() {
      isDisposed = true;
      spare?.dispose();
      for (const kernel of pruner?.groups.flatMap(({ measure, fill }) => [measure, fill]) ?? []) kernel.dispose();
      if (pruningDevice !== device) pruningDevice?.dispose();
    },
  };
}
