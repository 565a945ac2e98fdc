import type { SceneData } from "../../scene/field/hosted.ts";
import { pruneKernels } from "../../scene/field/prune.ts";
import type { BufferDevice, ComputeDevice } from "../device.ts";
import type { Preparer } from "../playable.ts";
import { type Pruner, ScenePreparation } from "./preparation.ts";

/** Opens a device to prune on, for a device that runs no batches. It is disposed with the preparer. */
export type OpenPruningDevice = () => Promise<ComputeDevice>;

const canCompute = (device: BufferDevice): device is ComputeDevice => "compileBatch" in device;

async function compilePruner({ grids, tables }: SceneData, device: ComputeDevice): Promise<Pruner> {
  const kernels = grids.map(async ({ table }) => {
    const { measure, fill, inputs } = pruneKernels(table, tables);
    return { measure: await device.compileBatch(measure), fill: await device.compileBatch(fill), inputs };
  });
  return { device, kernels: await Promise.all(kernels) };
}

/** Supplies what a scene's fields read on `device`, whether pixels or batches call them. */
export async function scenePreparer(
  data: SceneData,
  device: BufferDevice,
  open?: OpenPruningDevice,
): Promise<Preparer> {
  const pruningDevice = data.grids.length === 0 ? undefined : canCompute(device) ? device : await open?.();
  if (data.grids.length > 0 && !pruningDevice) throw new TypeError(`${device.description} needs a device to prune on`);
  const pruner = pruningDevice && (await compilePruner(data, pruningDevice));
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
      for (const kernel of pruner?.kernels.flatMap(({ measure, fill }) => [measure, fill]) ?? []) kernel.dispose();
      if (pruningDevice !== device) pruningDevice?.dispose();
    },
  };
}
