/** From the fields of the export form to a file. */
import { proxy } from "comlink";
import { fail } from "../../../diagnostics/diagnostic.ts";
import * as messages from "../../../diagnostics/messages/studio.ts";
import { isViewParameter } from "../../../inspect/views.ts";
import { type Bounds, pointOf, sizeOfBounds } from "../../../mesh/field.ts";
import { meshFormatOf } from "../../../mesh/formats/encode.ts";
import type { Control } from "../../../render/device.ts";
import type { Recipe } from "../../protocol.ts";
import { hireAnalyst } from "../model/analyst.ts";
import { player, shown, values } from "../model/stage.ts";
import { type Clip, stillOf, videoOf } from "./pictures.ts";

export type Fields = Readonly<Record<string, string>>;

export interface Exported {
  readonly content: Blob;
  readonly extension: string;
  readonly facts?: string;
}

function clipOf({ size, samples = "1", fps = "60", start, duration = "0" }: Fields): Clip {
  const [width, height] = size.split("x").map(Number);
  const frames = Math.max(1, Math.round(Number(duration) * Number(fps)));
  return { width, height, frames, time: Number(start ?? player.time), fps: Number(fps), samples: Number(samples) };
}

function boundsOf(text: string): Bounds | undefined {
  if (text.trim() === "") return undefined;
  const numbers = text
    .trim()
    .split(/\s*,\s*|\s+/)
    .map(Number);
  if (numbers.length !== 6 || !numbers.every(Number.isFinite)) fail(messages.badBounds());
  return { min: pointOf((axis) => numbers[axis]), max: pointOf((axis) => numbers[axis + 3]) };
}

async function still(fields: Fields, control: Control): Promise<Exported> {
  return { content: await stillOf(fields.size ? clipOf(fields) : undefined, control), extension: "png" };
}

async function video(fields: Fields, control: Control): Promise<Exported> {
  const content = await videoOf(clipOf(fields), control);
  return { content, extension: content.type.split("/")[1] };
}

/** It has a worker of its own, which the signal ends. */
async function mesh(fields: Fields, { signal, onProgress = () => {} }: Control): Promise<Exported> {
  const request = {
    format: meshFormatOf(fields.format),
    resolution: Number(fields.resolution),
    bounds: boundsOf(fields.bounds),
    function: fields.function?.trim() || undefined,
    time: player.time,
    set: Object.fromEntries([...values.value].filter(([name]) => !isViewParameter(name))),
  };
  const recipe = shown.value?.recipe as Recipe;
  const { bytes, triangles, bounds } = await hireAnalyst(signal).mesh(recipe, request, proxy(onProgress));
  const facts = messages.meshFacts(triangles, sizeOfBounds(bounds));
  return { content: new Blob([bytes as Uint8Array<ArrayBuffer>]), extension: request.format, facts };
}

export const EXPORTS = { still, video, mesh };
