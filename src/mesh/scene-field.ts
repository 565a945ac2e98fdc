import * as messages from "../diagnostics/messages/mesh.ts";
import type { ComputeDevice } from "../render/device.ts";
import { type MomentOptions, openSceneBinder } from "../render/scene-binder.ts";
import type { FrameState } from "../render/state.ts";
import { HostedFields } from "../scene/field/hosted.ts";
import { type Box, cornersOf } from "../scene/forms/extent.ts";
import { evaluate } from "../scene/formula/evaluate.ts";
import { defineColor, defineDistance } from "../scene/queries.ts";
import { type Scene, sceneOf } from "../scene/scene.ts";
import type { Shape } from "../scene/shape.ts";
import { type Bounds, type Field, longestSideOf, padBounds, pointOf } from "./field.ts";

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
  options: MomentOptions = {},
): Promise<Field> {
  const scene = sceneOf(given);
  const fields = new HostedFields();
  const band = BAND * scene.camera.sceneSize;
  const distance = defineDistance(scene, fields, band);
  const color = scene.form.paints.includes("color") ? defineColor(scene, fields, band) : undefined;
  const { bind, dispose } = await openSceneBinder(device, scene, fields);
  try {
    const { state, bindings } = await bind(options);
    const bounds = finiteBoundsOf(scene.form.extent, state);
    const rest = finiteBoundsOf(scene.parts.rest?.extent, state);
    const subject = rest && padBounds(rest, 0.02 * longestSideOf(rest));
    return { name: messages.sceneField(), distance, color, bindings, bounds, subject, dispose };
  } catch (error) {
    dispose();
    throw error;
  }
}
