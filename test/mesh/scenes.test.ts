import { readdirSync } from "node:fs";
import { validateBytes } from "gltf-validator";
import { expect, test } from "vitest";
import { box, param, plane, scene, sphere, time, union } from "../../src/index.ts";
import { encodeMesh, meshScene } from "../../src/node/index.ts";
import { randomShape } from "./random-scene.ts";
import { READERS, solidOf, solidOfMesh, triplesOf } from "./solids.ts";

const BALL = (4 / 3) * Math.PI;
const FORMATS = Object.keys(READERS);
/** `MESH_SEEDS=200 npx vitest run test/mesh/scenes.test.ts` runs more. */
const SEEDS = Array.from({ length: Number(process.env.MESH_SEEDS ?? 12) }, (_, seed) => seed);

async function expectSoundFile(mesh, format) {
  const bytes = await encodeMesh(mesh, format);
  const { volume } = solidOf((await READERS[format](bytes)).map(({ position }) => position));
  expect(volume).toBeGreaterThan(0);
  expect(volume / mesh.volume).toBeCloseTo(1, 3);
  expect((await validateBytes(await encodeMesh(mesh, "glb"))).issues.messages).toEqual([]);
}

test.each(SEEDS)("random scene %i survives a round trip through a file", async (seed) => {
  await expectSoundFile(await meshScene(randomShape(seed), { resolution: 40 + (seed % 40) }), FORMATS[seed % 4]);
});

/** The numbered scenes are lessons. */
const GALLERY = readdirSync("examples/scenes").filter((name) => /^\D.*\.ts$/.test(name));

test.each(GALLERY)("%s survives a round trip through a file", async (name) => {
  const bounds = { min: [-3, -1.5, -3], max: [3, 4, 3] };
  const mesh = await meshScene(`examples/scenes/${name}`, { resolution: 48, bounds });
  await expectSoundFile(mesh, FORMATS[GALLERY.indexOf(name) % 4]);
});

test("a large union is pruned, and keeps every member and its colour", async () => {
  const centreOf = (i) => [i % 5, Math.floor(i / 5) % 5, Math.floor(i / 25)];
  const balls = Array.from({ length: 75 }, (_, i) =>
    sphere(0.4)
      .translate(centreOf(i))
      .color(i % 2 ? "#ff0000" : "#0000ff"),
  );
  const mesh = await meshScene(union(balls), { resolution: 100 });
  const solid = solidOfMesh(mesh);
  expect(solid.genus).toBe(1 - 75);
  expect(solid.volume / (75 * BALL * 0.4 ** 3)).toBeCloseTo(1, 2);
  const positions = triplesOf(mesh.positions);
  const miscoloured = triplesOf(mesh.wedges.colors).filter((color, wedge) => {
    const isOdd = positions[mesh.wedges.vertices[wedge]].reduce((sum, x) => sum + Math.round(x), 0) % 2;
    return color.join() !== (isOdd ? "255,0,0" : "0,0,255");
  });
  expect(miscoloured).toEqual([]);
});

test("a mesh is the same on any number of threads", async () => {
  const [one, three] = await Promise.all(
    [1, 3].map((threads) => meshScene(randomShape(3), { resolution: 150, threads })),
  );
  const bytesOf = async (mesh) => Buffer.from(await encodeMesh(mesh, "glb"));
  expect((await bytesOf(one)).equals(await bytesOf(three))).toBe(true);
});

test("a scene is meshed at a time and with parameters", async () => {
  const shape = sphere(param("radius", 1)).translate([time, 0, 0]);
  const { bounds } = await meshScene(shape, { resolution: 32, time: 3, set: { radius: 2 } });
  expect([bounds.min[0], bounds.max[0]]).toEqual([expect.closeTo(1, 1), expect.closeTo(5, 1)]);
});

test("a scene with a floor asks for bounds, and says where the rest is", async () => {
  const floored = scene({ shape: union([box([2, 4, 6]), plane({ height: -1 })]) });
  await expect(meshScene(floored)).rejects.toThrow(
    "Everything but its planes lies within --bounds -1.12,-2.12,-3.12,1.12,2.12,3.12",
  );
  const { volume } = await meshScene(floored, { resolution: 32, bounds: { min: [-4, -2, -4], max: [4, 4, 4] } });
  expect(volume).toBeCloseTo(64 + 2 * 3 * 6, 1);
});

test("an empty scene is an error", async () => {
  for (const shape of [sphere(1).subtract(sphere(2)), sphere(1).intersect(sphere(1).translate([5, 0, 0])), sphere(0)]) {
    await expect(meshScene(shape)).rejects.toThrow("The mesh is empty: the scene is not negative");
  }
});
