import type { Input, ProgramParameter } from "../ir/program.ts";
import type { HostedFields } from "../scene/field/hosted.ts";
import { compileScene } from "../scene/picture/program.ts";
import type { Scene } from "../scene/scene.ts";
import type { Bindings, ComputeDevice, Resource } from "./device.ts";
import { type FrameSettings, planJob, stateAt } from "./job.ts";
import { scenePreparer } from "./pruning/preparer.ts";
import type { FrameState } from "./state.ts";
import { uniformsOf } from "./uniforms.ts";

export interface MomentOptions extends Pick<FrameSettings, "time" | "set"> {
  readonly signal?: AbortSignal;
}

/** Supplies a scene's fields to batches, which have no renderer to do it for them. */
export interface SceneBinder extends Resource {
  /** The bindings hold until the next call. */
  bind(options: MomentOptions): Promise<{ readonly state: FrameState; readonly bindings: Bindings }>;
}

/** Call it once every function that is wanted of `fields` is defined. */
export async function openSceneBinder(device: ComputeDevice, scene: Scene, fields: HostedFields): Promise<SceneBinder> {
  const data = fields.finish();
  const { inputs, parameters } = fields.linker;
  const preparer = data && (await scenePreparer(data, device));
  const preparation = preparer?.open();
  // Any of the scene's parameters may be set, even one that only a light reads.
  let settable: readonly ProgramParameter[] | undefined;
  return {
    async bind({ time, set, signal }) {
      if (set) settable ??= compileScene(scene).parameters;
      const job = planJob({ passes: [], parameters: settable ?? [], warnings: [] }, { time, set });
      const state = stateAt(job, 0);
      const valuesOf = (wanted: readonly Input[]): Map<string, Int32Array> =>
        uniformsOf(wanted, { size: job.size, state, parameters });
      const prepared = await preparation?.prepare({ state, signal, uniformsOf: valuesOf });
      return { state, bindings: { uniforms: valuesOf(inputs), images: new Map(), buffers: new Map(), ...prepared } };
    },
    dispose() {
      preparation?.dispose();
      preparer?.dispose();
    },
  };
}
