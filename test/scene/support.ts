import { compileScene, queryScene } from "../../dist/node/index.js";

/** Numbers from -1 to 1, the same on every run. */
export function randomOf(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 31 - 1;
  };
}

export const pointsOf = (random, count, reach) =>
  Array.from({ length: count }, () => [0, 1, 2].map(() => Math.fround(reach * random())));

export async function distancesOf(shape, points, options) {
  const query = await queryScene(shape, { threads: 1 });
  return query.distances(points, options).finally(() => query.dispose());
}

export async function pixelsOf(source, { view, pruning, freeCamera, ...frame } = {}) {
  const shader = await compileScene(source, { view, pruning, freeCamera });
  const { pixels } = await shader
    .render({ width: 128, height: 72, samples: 1, ...frame })
    .finally(() => shader.dispose());
  return pixels;
}

/** The share of pixels whose colours are within `levels` of each other. */
export function agreement(a, b, levels) {
  let close = 0;
  for (let i = 0; i < a.length; i += 4) close += [0, 1, 2].every((c) => Math.abs(a[i + c] - b[i + c]) <= levels);
  return close / (a.length / 4);
}

export const worstError = (actual, expected) =>
  expected.reduce((worst, value, i) => Math.max(worst, Math.abs(value - actual[i])), 0);
