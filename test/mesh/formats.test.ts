import { validateBytes } from "gltf-validator";
import { expect, test } from "vitest";
import { encodeMesh } from "../../src/mesh/index.ts";
import { brick, meshOf } from "./fields.ts";
import { modelOf3mf, READERS, solidOf, triplesOf } from "./solids.ts";

/** 1 by 2 by 3, above and in front of the origin; red on the left, and linear 0.2, or sRGB 0.485, on the right. */
const block = (p) => brick([0.5, 1, 1.5])(p.sub(p.builder.vector(0, 1, 1.5)));
const paint = (p) => p.x.lt(0).select(p.builder.vector(1, 0, 0), p.builder.vector(0.2, 0.2, 0.2));
const mesh = await meshOf(block, { resolution: 32, scale: 10 }, paint);

const Y_UP = { min: [-5, 0, 0], max: [5, 20, 30] };
const Z_UP = { min: [-5, -30, 0], max: [5, 0, 20] };
const near = (numbers, digits) => numbers.map((n) => expect.closeTo(n, digits));
const cornersIn = async (format) => READERS[format](await encodeMesh(mesh, format));

test.each([
  ["stl", Z_UP],
  ["obj", Y_UP],
  ["glb", Y_UP],
  ["3mf", Z_UP],
])("%s holds the solid, the right way up", async (format, { min, max }) => {
  const solid = solidOf((await cornersIn(format)).map(({ position }) => position));
  expect(solid.bounds).toEqual({ min: near(min, 1), max: near(max, 1) });
  expect(solid.volume).toBeCloseTo(6000, -1);
});

test.each(["stl", "obj", "glb"])("%s has each face's own normal at a crease", async (format) => {
  for (const [a, b, c] of triplesOf(await cornersIn(format))) {
    const [u, v] = [b, c].map(({ position }) => position.map((x, i) => x - a.position[i]));
    const cross = [1, 2, 0].map((i) => u[i] * v[(i + 1) % 3] - u[(i + 1) % 3] * v[i]);
    for (const { normal } of [a, b, c])
      expect(normal).toEqual(
        near(
          cross.map((x) => x / Math.hypot(...cross)),
          2,
        ),
      );
  }
});

test.each(["obj", "glb", "3mf"])("%s keeps colours, and their border within a cell", async (format) => {
  for (const corners of triplesOf(await cornersIn(format))) {
    const xs = corners.map(({ position }) => position[0]);
    if (Math.min(...xs) < -1.1 * mesh.cellSize)
      for (const { color } of corners) expect(color).toEqual(near([1, 0, 0], 2));
    if (Math.max(...xs) > 1.1 * mesh.cellSize)
      for (const { color } of corners) expect(color).toEqual(near([0.485, 0.485, 0.485], 2));
  }
});

test("GLB passes the Khronos validator, with colours and without", async () => {
  const inManyPieces = await meshOf(block, { resolution: 96, tolerance: 0 }, paint);
  for (const each of [mesh, inManyPieces, await meshOf(block, { resolution: 32, colors: false }, paint)]) {
    expect((await validateBytes(await encodeMesh(each, "glb"))).issues.messages).toEqual([]);
  }
});

test.each(["stl", "3mf"])("%s is the same without the normals that it does not store", async (format) => {
  const [full, bare] = await Promise.all([true, false].map((normals) => meshOf(block, { resolution: 32, normals })));
  expect(bare.wedges.normals).toHaveLength(0);
  expect(await encodeMesh(bare, format)).toEqual(await encodeMesh(full, format));
});

test("3MF is in millimetres, and is placed in the positive octant", async () => {
  const model = modelOf3mf(await encodeMesh(mesh, "3mf"));
  expect(model).toContain('unit="millimeter"');
  expect(/transform="(.*)"/.exec(model)[1].split(" ").map(Number)).toEqual(
    near([1, 0, 0, 0, 1, 0, 0, 0, 1, 5, 30, 0], 1),
  );
});

test("an unknown format is refused", async () => {
  await expect(encodeMesh(mesh, "ply")).rejects.toThrow("The formats are stl, obj, glb, 3mf.");
});
