import * as messages from "../diagnostics/messages/mesh.ts";
import type { Input } from "../ir/program.ts";
import type { Bindings, ComputeDevice } from "../render/device.ts";
import { type FrameSettings, planJob, stateAt } from "../render/job.ts";
import { scenePreparer } from "../render/pruning/preparer.ts";
import type { FrameState } from "../render/state.ts";
import { uniformsOf } from "../render/uniforms.ts";
import { Fields } from "../scene/field/fields.ts";
import { type Box, cornersOf } from "../scene/forms/extent.ts";
import { evaluate } from "../scene/formula/evaluate.ts";
import { compileScene } from "../scene/picture/program.ts";
import { defineColor, defineDistance } from "../scene/queries.ts";
import { type Scene, sceneOf } from "../scene/scene.ts";
import type { Shape } from "../scene/shape.ts";
import { type Bounds, type Field, longestSideOf, padBounds, pointOf } from "./field.ts";

export interface SceneFieldOptions extends Pick<FrameSettings, "time" | "set"> {
  readonly signal?: AbortSignal;
}

/** A mesh needs exact distances only right at the surface, so large unions are pruned hard. A share of the scene's size. */
const BAND = 0.005;

function finiteBoundsOf(box: Box | undefined, state: FrameState): Bounds | undefined {
  const corners = box && evaluate(cornersOf(box), state);
  if (!corners?.every(Number.isFinite)) return undefined;
  return { min: pointOf((axis) => corners[axis]), max: pointOf((axis) => corners[axis + 3]) };
}

/** The solid of a scene or a shape, at one moment. */
export async function sceneField(
  device: ComputeDevice,
  given: Scene | Shape,
  options: SceneFieldOptions = {},
): Promise<Field> {
  const { time, set, signal } = options;
  const scene = sceneOf(given);
  const fields = new Fields("lists");
  const band = BAND * scene.camera.sceneSize;
  const distance = defineDistance(scene, fields, band);
  const color = scene.form.paints.includes("color") ? defineColor(scene, fields, band) : undefined;
  const data = fields.finish();

  // Any of the scene's parameters may be set, even one that only a light reads.
  const { parameters } = set ? compileScene(scene) : fields.linker;
  const job = planJob({ passes: [], parameters, warnings: [] }, { time, set });
  const state = stateAt(job, 0);
  const valuesOf = (inputs: readonly Input[]): Map<string, Int32Array> =>
    uniformsOf(inputs, { size: job.size, state, parameters });

  const preparer = data && (await scenePreparer(data, device));
  const preparation = preparer?.open();
  const dispose = (): void => {
    preparation?.dispose();
    preparer?.dispose();
  };
  try {
    const prepared = await preparation?.prepare({ state, signal, uniformsOf: valuesOf });
    const bindings: Bindings = {
      uniforms: valuesOf(fields.linker.inputs),
      images: new Map(),
      buffers: new Map(),
      ...prepared,
    };
    const bounds = finiteBoundsOf(scene.form.extent, state);
    const rest = finiteBoundsOf(scene.parts.rest?.extent, state);
    const subject = rest && padBounds(rest, 0.02 * longestSideOf(rest));
    return { name: messages.sceneField(), distance, color, bindings, bounds, subject, dispose };
  } catch (error) {
    dispose();
    throw error;
  }
}
