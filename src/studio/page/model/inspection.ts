/** The chosen pixel, and its replay. The replay follows edits, time, parameters and the camera. */
import { batch, computed, effect, signal } from "@preact/signals";
import type { Inspection, March } from "../../../inspect/report.ts";
import type { FieldSlice } from "../../../inspect/slice.ts";
import type { Size } from "../../../render/state.ts";
import type { Recipe } from "../../protocol.ts";
import { hireAnalyst } from "./analyst.ts";
import { coalesced } from "./coalesced.ts";
import { panel } from "./layout.ts";
import { messageOf } from "./notices.ts";
import { changes, player, program, setPlaying, shown, takes, target } from "./stage.ts";

/** As shares of the picture from its top left, so that it stays put when the picture is resized. */
type Spot = readonly [x: number, y: number];

/** How long a program must have stood before its analysis is begun, ahead of the first click. */
const REHEARSAL_MS = 500;

export const spot = signal<Spot>();
export const report = signal<{ readonly inspection: Inspection; readonly slice?: FieldSlice }>();
export const failure = signal<string>();
export const isInspecting = signal(false);

const chosenMarch = signal(0);
/** Absent for the last, with the whole march drawn. */
export const chosenStep = signal<number>();
export const zoom = signal(1);
/** Of the room that the slice has. */
export const aspect = signal(2.2);

export const marchIndex = computed(() => report.value?.slice?.march ?? 0);
export const march = computed<March | undefined>(() => report.value?.inspection.marches[marchIndex.value]);
export const step = computed(() => Math.min(chosenStep.value ?? Infinity, (march.value?.steps.length ?? 1) - 1));
const focus = computed(() => (zoom.value > 1 ? chosenStep.value : undefined));

const analyst = hireAnalyst();
let loaded: Recipe | undefined;
let inspection: Inspection | undefined;
let isStale = false;

const pixelAt = ([x, y]: Spot, { width, height }: Size): [number, number] => [
  Math.min(Math.floor(x * width), width - 1),
  Math.min(Math.floor(y * height), height - 1),
];

/** It is ahead of the report while a replay is under way. */
export const pixel = computed(() => {
  const [width, height] = report.value?.inspection.size ?? [];
  return spot.value && width && height ? pixelAt(spot.value, { width, height }) : undefined;
});

async function replay(at: Spot, recipe: Recipe): Promise<Inspection> {
  const capture = await player.capture();
  if (loaded !== recipe) await analyst.load(recipe);
  loaded = recipe;
  return analyst.inspect(capture, ...pixelAt(at, capture.size), target.value);
}

/** The first replay of a program pays for its analysis, and for compiling its field. Buffers would cost a whole frame. */
async function rehearse(recipe: Recipe): Promise<void> {
  if (loaded === recipe || program.value?.passes.length !== 1) return;
  await replay([0.5, 0.5], recipe);
  await analyst.slice(0, {});
}

const update = coalesced(async () => {
  const [at, recipe] = [spot.value, shown.value?.recipe];
  if (!recipe) return;
  // A fault in the rehearsal comes up again when a pixel is chosen.
  if (!at) return rehearse(recipe).catch(() => {});
  isInspecting.value = true;
  try {
    if (isStale || !inspection) {
      isStale = false;
      inspection = await replay(at, recipe);
    }
    const index = inspection.marches[chosenMarch.value] ? chosenMarch.value : 0;
    const last = (inspection.marches[index]?.steps.length ?? 1) - 1;
    const options = { aspect: aspect.value, zoom: zoom.value, focus: Math.min(focus.value ?? last, last) };
    const slice = await analyst.slice(index, options);
    if (spot.value) report.value = { inspection, slice };
    failure.value = undefined;
  } catch (error) {
    report.value = inspection = undefined;
    failure.value = messageOf(error);
  } finally {
    isInspecting.value = false;
  }
});

export function chooseMarch(index: number, at?: number): void {
  batch(() => {
    chosenMarch.value = index;
    chosenStep.value = at;
  });
}

/** Pauses, so that the picture is the frame that the diagram tells of. */
export function inspect(at: Spot): void {
  batch(() => {
    setPlaying(false);
    if (!spot.value && panel.value !== "values") panel.value = "ray";
    spot.value = at;
    chooseMarch(0);
  });
}

export function inspectPixel(x: number, y: number): void {
  const size = report.value?.inspection.size;
  const shareOf = (at: number, end: number): number => (Math.max(0, Math.min(Math.round(at), end - 1)) + 0.5) / end;
  if (size) inspect([shareOf(x, size[0]), shareOf(y, size[1])]);
}

export function stopInspecting(): void {
  batch(() => {
    spot.value = report.value = failure.value = undefined;
    zoom.value = 1;
  });
}

for (const cause of [spot, shown, target, changes]) {
  cause.subscribe(() => {
    isStale = true;
    if (spot.value) update();
  });
}
for (const cause of [chosenMarch, zoom, aspect, focus]) cause.subscribe(() => spot.value && update());
effect(() => {
  const timer = shown.value && setTimeout(() => spot.value || update(), REHEARSAL_MS);
  return () => clearTimeout(timer);
});
// A click that also reached the shader would change the pixel that it asks about.
effect(() => {
  player.controls = !(spot.value && takes.value?.drag);
});
