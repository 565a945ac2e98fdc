/** The live picture: the player, what it shows, and the state of it that the page follows. */
import { batch, computed, signal } from "@preact/signals";
import type { Diagnostic } from "../../../diagnostics/diagnostic.ts";
import type { Target } from "../../../inspect/inspector.ts";
import type { ViewName } from "../../../inspect/views.ts";
import type { ParameterValue } from "../../../render/parameters.ts";
import type { Playable } from "../../../render/playable.ts";
import type { ParameterValues } from "../../../render/state.ts";
import type { Pose } from "../../../scene/picture/lens.ts";
import { mount } from "../../../web/player.ts";
import { type Show, showOf } from "../../../web/show.ts";
import { type Problem, problemOf, type Recipe } from "../../protocol.ts";
import { type Opened, openRecipe, problemsOf } from "../recipe.ts";
import { coalesced } from "./coalesced.ts";
import { complain } from "./notices.ts";

/** Figures that change any faster cannot be read. */
const READOUT_MS = 100;

const AUTOPLAY = !matchMedia("(prefers-reduced-motion: reduce)").matches;

export const canvas = document.createElement("canvas");
export const player = mount(canvas, undefined, { autoplay: AUTOPLAY });

/** The last recipe that worked. */
export const shown = signal<Opened & { readonly recipe: Recipe }>();
/** With the view's own parameters, while there is a view. */
export const program = signal<Playable>();
/** What the program reads of the pointer and the keys. */
export const takes = signal<Show["takes"]>();
/** Faults that the server could not foresee. */
export const stageProblems = signal<readonly Problem[]>([]);
/** From a change of program until its first frame. */
export const isLoading = signal(false);
export const view = signal<ViewName>();
export const pass = signal<string>();
/** The distance function, where the user has named it. */
export const functionName = signal("");
export const target = computed<Target>(() => ({ function: functionName.value || undefined, pass: pass.value }));

export const isPlaying = signal(player.playing);
export const time = signal(0);
export const stats = signal(player.stats);
export const camera = signal<Pose>();
/** Counts the changes to the picture that the user makes: of time, a parameter, the camera or its size. */
export const changes = signal(0);
/** Of the parameters, by name. */
export const values = signal<ParameterValues>(new Map());

let wanted: Recipe | undefined;

function readOut(): void {
  batch(() => {
    time.value = player.time;
    stats.value = player.stats;
    if (JSON.stringify(camera.value) !== JSON.stringify(player.camera)) camera.value = player.camera;
  });
}

function readValues(): void {
  values.value = new Map(player.parameters.map(({ name, initial }) => [name, player.get(name) ?? initial]));
}

function changed(): void {
  readOut();
  readValues();
  changes.value++;
}

/** A view that cannot be made gives way to the plain picture. */
async function loadView(opened: Opened, name: ViewName): Promise<boolean> {
  try {
    const { viewOf } = await import("./views.ts");
    const state = player.program && (await player.capture()).state;
    return await player.load(...(await viewOf(opened, name, state, target.value)));
  } catch (error) {
    complain(error);
    view.value = undefined;
    return false;
  }
}

const reload = coalesced(async () => {
  const recipe = wanted;
  if (!recipe) return;
  isLoading.value = true;
  try {
    const opened = shown.value?.recipe === recipe ? shown.value : { ...(await openRecipe(recipe)), recipe };
    if (!(view.value && (await loadView(opened, view.value)))) await player.load(opened.source, opened.options);
    player.pass = view.value ? undefined : player.program?.passes.find(({ name }) => name === pass.value)?.name;
    player.addEventListener("frame", finishLoading, { once: true });
    const described = await showOf(player.program as Playable, {});
    batch(() => {
      takes.value = described.takes;
      shown.value = opened;
      program.value = player.program;
      if (!view.value) pass.value = player.pass;
      stageProblems.value = [];
      readValues();
    });
  } catch (error) {
    stageProblems.value = await problemsOf(error, recipe);
    finishLoading();
  }
});

function finishLoading(): void {
  isLoading.value = false;
  readOut();
}

/** Resolves once the recipe has been run and compiled. If that fails, the last picture stays. */
export async function show(recipe: Recipe): Promise<void> {
  if (JSON.stringify(recipe) === JSON.stringify(wanted)) return;
  wanted = recipe;
  await reload();
}

export function chooseView(name: ViewName | undefined): void {
  view.value = name;
  reload();
}

export function choosePass(name: string | undefined): void {
  pass.value = name;
  if (view.value) reload();
  else player.pass = name;
}

export function nameFunction(name: string): void {
  functionName.value = name.trim();
  if (view.value) reload();
}

export function setPlaying(isOn: boolean): void {
  if (isOn === player.playing) return;
  if (isOn) player.play();
  else player.pause();
  isPlaying.value = isOn;
  changed();
}

export function seek(seconds: number): void {
  player.seek(seconds);
  changed();
}

export function setParameter(name: string, value: ParameterValue): void {
  try {
    player.set({ [name]: value });
  } catch (error) {
    complain(error);
  }
  changed();
}

/** Forgets what belonged to the project before. */
export function clearStage(): void {
  batch(() => {
    view.value = pass.value = undefined;
    functionName.value = "";
    for (const { name, initial } of player.parameters) player.set({ [name]: initial });
    player.resetCamera();
    seek(0);
    setPlaying(AUTOPLAY);
  });
}

setInterval(readOut, READOUT_MS);
new ResizeObserver(changed).observe(canvas);
player.addEventListener("camera", changed);
player.addEventListener("error", (event) => {
  stageProblems.value = (event as CustomEvent<Diagnostic[]>).detail.map(problemOf);
  finishLoading();
});
