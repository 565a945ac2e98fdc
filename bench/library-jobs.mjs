// The library's jobs for growth.mjs. Each sets itself up at a scale of 1 or 10, and gives the work to time.
import { readFileSync } from "node:fs";
import { toGlsl } from "marchlight/export";
import { compile, compileFunction, compileScene, inspect, meshScene, queryScene } from "marchlight/node";
import { crowdOf, crowdScene } from "./crowd.mjs";
import { longShaderOf } from "./long-shader.mjs";

const ARCADE = readFileSync(new URL("../examples/05-arcade.glsl", import.meta.url), "utf8");
const THUMBNAIL = { width: 160, height: 90 };

/** The side of a picture, or of a mesh's grid, that holds `scale` times as many pixels or surface cells. */
export const sideOf = (usual, scale) => 2 * Math.round((usual * Math.sqrt(scale)) / 2);

const crowd = (count) => crowdScene(crowdOf(count));
const pointsOf = (count) =>
  new Float32Array(3 * count).map((_, i) => 4 * ((i * Math.SQRT2) % 1) - (i % 3 === 1 ? 0 : 2));

async function inTurn(count, work) {
  for (let i = 0; i < count; i++) await work(i);
}

/** A job that works on what `open` gives. */
const on = (open, work) => async (scale) => {
  const opened = await open(scale);
  return () => work(opened, scale);
};
const onArcade = (work) => on(() => compile(ARCADE), work);
const onMap = (work) => on(() => compileFunction(longShaderOf(20), "map"), work);
const onCrowd = (work) => on(() => queryScene(crowd(1000)), work);

export const LIBRARY_JOBS = {
  "compile 300 lines": on(
    (scale) => longShaderOf(20 * scale),
    (text) => compile(text),
  ),
  "compile 1,000 shapes": (scale) => () => compileScene(crowd(1000 * scale)),
  "compile and draw 20 thumbnails": (scale) => () =>
    inTurn(20 * scale, async (i) => (await compile(`${ARCADE}// ${i}`)).renderImage(THUMBNAIL)),
  "render 1280x720": onArcade((shader, scale) =>
    shader.render({ width: sideOf(1280, scale), height: sideOf(720, scale) }),
  ),
  "20 PNGs at once": onArcade((shader, scale) =>
    Promise.all(Array.from({ length: 20 * scale }, (_, time) => shader.renderImage({ ...THUMBNAIL, time }))),
  ),
  "100 small frames": onArcade(async (shader, scale) => {
    for await (const _ of shader.frames({ ...THUMBNAIL, frames: 100 * scale }));
  }),
  "1,000 calls": onMap((map, scale) => inTurn(1000 * scale, (i) => map.call([i, 0, 0]))),
  "batch of 1,000,000": async (scale) => {
    const points = pointsOf(1e6 * scale);
    return onMap((map) => map.batch(points))(scale);
  },
  "100 distances, one by one": onCrowd((query, scale) => inTurn(100 * scale, (i) => query.distance([0, i, 0]))),
  "100,000 distances": async (scale) => {
    const points = pointsOf(1e5 * scale);
    return onCrowd((query) => query.distances(points))(scale);
  },
  "10,000 ray casts": onCrowd((query, scale) =>
    query.raycasts(
      Array.from({ length: 1e4 * scale }, (_, i) => ({
        origin: [0, 2, 7],
        direction: [Math.sin(i), Math.cos(3 * i), -4],
      })),
    ),
  ),
  "inspect 10 pixels": on(
    () => inspect(ARCADE),
    (inspector, scale) => inTurn(10 * scale, (i) => inspector.pixel(10 * i, 400)),
  ),
  "mesh a crowd at 128 cells": (scale) => () =>
    meshScene(crowd(100), { resolution: sideOf(128, scale), bounds: { min: [-3, -1, -3], max: [3, 5, 3] } }),
  "1,000 shapes to GLSL": on(
    (scale) => crowd(1000 * scale),
    (scene) => toGlsl(scene),
  ),
};
