import { describe, expect, test } from "vitest";
import { ball, brick, cornersOf, cube, meshOf, ring, rotation } from "./fields.ts";
import { solidOfMesh, triplesOf } from "./solids.ts";

const distanceBetween = (a, b) => Math.hypot(...a.map((x, i) => x - b[i]));
const expectWithin = (actual, expected, share) => expect(Math.abs(actual / expected - 1)).toBeLessThan(share);

describe("accuracy at resolution 128", () => {
  test.each([
    ["sphere", ball(1), (4 / 3) * Math.PI, 0],
    ["torus", ring(1, 0.25), 2 * Math.PI ** 2 * 0.25 ** 2, 1],
  ])("a %s has its volume and its genus", async (_, field, volume, genus) => {
    const mesh = await meshOf(field, { resolution: 128 });
    const solid = solidOfMesh(mesh);
    expectWithin(solid.volume, volume, 0.005);
    expectWithin(mesh.volume, solid.volume, 1e-5);
    expect(solid.genus).toBe(genus);
  });

  test.each([
    [0, 0, 0],
    [0.3, 0.5, 0.7],
    [0, Math.PI / 4, 0],
    [2.1, 0.02, 1.3],
    [0.9, 2.6, 4],
  ])("a box turned by %f, %f, %f keeps its corners and becomes a few triangles", async (...angles) => {
    const [halves, axes] = [[1, 0.6, 0.4], rotation(...angles)];
    const mesh = await meshOf(brick(halves, axes), { resolution: 128 });
    const solid = solidOfMesh(mesh);
    expectWithin(solid.volume, 8 * 0.24, 0.005);
    expectWithin(solid.area, 8 * (0.6 + 0.4 + 0.24), 0.001);
    const points = triplesOf(mesh.positions);
    for (const corner of cornersOf(halves, axes)) {
      expect(Math.min(...points.map((point) => distanceBetween(point, corner)))).toBeLessThan(mesh.cellSize / 10);
    }
    expect(mesh.triangles.length / 3).toBeLessThan(100);
  });
});

test("corners stay sharp even where the grid crosses a box within a hair of its edges", async () => {
  for (let turn = 1; turn <= 30; turn++) {
    const [halves, axes] = [[1, 0.8, 0.7], rotation(turn, 1.7 * turn, 2.3 * turn)];
    const { positions, cellSize } = await meshOf(brick(halves, axes), { resolution: 20, bounds: cube(1.5) });
    const gaps = cornersOf(halves, axes).map((corner) =>
      Math.min(...triplesOf(positions).map((point) => distanceBetween(point, corner))),
    );
    expect(Math.max(...gaps)).toBeLessThan(cellSize / 10);
  }
});

test.each([0.05, 0.5])("merging moves a sphere by less than a tolerance of %f cells", async (tolerance) => {
  const options = { resolution: 96, bounds: cube(1.1) };
  const [full, merged] = [
    await meshOf(ball(1), { ...options, tolerance: 0 }),
    await meshOf(ball(1), { ...options, tolerance }),
  ];
  const errorOf = ({ positions, triangles, cellSize }) => {
    const points = triplesOf(positions);
    const samples = triplesOf(triangles).flatMap((face) =>
      [
        [2, 2, 2],
        [3, 3, 0],
        [0, 3, 3],
        [3, 0, 3],
      ].map((weights) =>
        [0, 1, 2].map((axis) => face.reduce((sum, vertex, i) => sum + (points[vertex][axis] * weights[i]) / 6, 0)),
      ),
    );
    return samples.reduce((most, point) => Math.max(most, Math.abs(Math.hypot(...point) - 1)), 0) / cellSize;
  };
  expect(errorOf(full)).toBeLessThan(0.01);
  expect(errorOf(merged)).toBeLessThan(errorOf(full) + tolerance);
  expect(merged.triangles.length).toBeLessThan(full.triangles.length / 2);
});

test("a slab of over five million triangles, whose seams are closed on the way, is whole and merged", async () => {
  const mesh = await meshOf(brick([1, 0.6, 0.02], rotation(0, 0, 0.3)), { resolution: 1500 });
  expectWithin(solidOfMesh(mesh).volume, 8 * 0.6 * 0.02, 1e-4);
  expect(mesh.triangles.length / 3).toBeLessThan(5e6 / 1000);
});

describe("awkward fields", () => {
  const noise = (p) =>
    p
      .dot(p.builder.vector(12.9898, 78.233, 37.719))
      .sin()
      .mul(43758.5)
      .fract();

  test.each([0, 0.05, 2])(
    "white noise, with every pattern of signs, is manifold at tolerance %f",
    async (tolerance) => {
      const bounds = { min: [0, 0, 0], max: [7, 1.2, 1.2] };
      expect(
        solidOfMesh(await meshOf((p) => noise(p).sub(0.6), { resolution: 70, bounds, tolerance })).genus,
      ).toBeGreaterThan(100);
    },
  );

  test.each([
    ["oversteps 200 times", (p) => ball(1)(p).mul(200)],
    ["understeps 200 times", (p) => ball(1)(p).div(200)],
    ["is a quadric", (p) => p.dot(p).sub(1)],
    ["is clamped", (p) => ball(1)(p).min(0.05)],
    ["is NaN outside", (p) => p.dot(p).neg().add(1).sqrt().neg()],
    ["is only a sign", (p) => ball(1)(p).sign()],
  ])("a sphere whose field %s is whole", async (_, field) => {
    const solid = solidOfMesh(await meshOf(field, { resolution: 64 }));
    expectWithin(solid.volume, (4 / 3) * Math.PI, 0.005);
    expect(solid.genus).toBe(0);
  });

  test("a hard twist keeps its volume", async () => {
    const twisted = (p) => {
      const [c, s] = [p.y.mul(6).cos(), p.y.mul(6).sin()];
      return brick([0.8, 1, 0.2])(p.builder.vector(p.x.mul(c).sub(p.z.mul(s)), p.y, p.x.mul(s).add(p.z.mul(c))));
    };
    const solid = solidOfMesh(await meshOf(twisted, { resolution: 128 }));
    expectWithin(solid.volume, 8 * 0.8 * 0.2, 0.005);
    expect(solid.genus).toBe(0);
  });

  test("an unsigned box, whose field is zero inside, is solid and sharp", async () => {
    const solid = solidOfMesh(
      await meshOf((p) => brick([1, 0.6, 0.4], rotation(1, 2, 3))(p).max(0), { resolution: 48 }),
    );
    expectWithin(solid.volume, 8 * 0.24, 0.001);
    expectWithin(solid.area, 8 * (0.6 + 0.4 + 0.24), 0.002);
  });

  test.each([31, 32])("faces that coincide leave no skin and no crack at resolution %i", async (resolution) => {
    const at = (y, halves) => (p) => brick(halves)(p.sub(p.builder.vector(0, y, 0)));
    const [lower, upper, hole] = [at(-0.25, [0.8, 0.25, 0.8]), at(0.25, [0.8, 0.25, 0.8]), at(-0.25, [0.3, 0.25, 0.3])];
    const genusOf = async (field) => solidOfMesh(await meshOf(field, { resolution, bounds: cube(1) })).genus;
    expect(await genusOf((p) => lower(p).max(hole(p).neg()))).toBe(1);
    expect(await genusOf((p) => lower(p).min(upper(p)))).toBe(0);
  });

  test("a hollow is kept", async () => {
    const solid = solidOfMesh(await meshOf((p) => ball(0.8)(p).abs().sub(0.2), { resolution: 64 }));
    expectWithin(solid.volume, (4 / 3) * Math.PI * (1 - 0.6 ** 3), 0.005);
  });
});

describe("bounds", () => {
  test.each([
    [0.002, [0, 0, 0]],
    [300, [0, 0, 0]],
    [0.5, [40, -25, 3]],
  ])("are found around a sphere of radius %f at %j", async (radius, centre) => {
    const mesh = await meshOf(ball(radius, centre), { resolution: 64 });
    expectWithin(solidOfMesh(mesh).volume, (4 / 3) * Math.PI * radius ** 3, 0.005);
    expectWithin(64 * mesh.cellSize, 2 * radius, 0.03);
  });

  test("take in a small part that lies apart", async () => {
    const mesh = await meshOf((p) => ball(1)(p).min(ball(0.2, [0, 9, 0])(p)), { resolution: 128 });
    expect(mesh.bounds.max[1]).toBeCloseTo(9.2, 1);
  });

  test("cap an endless field exactly", async () => {
    const mesh = await meshOf((p) => p.y, { resolution: 50, bounds: { min: [-1, -0.77, -2], max: [1.3, 1, 2] } });
    expectWithin(solidOfMesh(mesh).volume, 2.3 * 0.77 * 4, 1e-4);
    expect(mesh.triangles.length / 3).toBe(12);
  });

  test.each([
    ["a plane", (p) => p.y],
    ["a room", (p) => ball(3)(p).neg()],
    ["a rod", (p) => p.swizzle("xz").length().sub(0.3)],
    ["a lattice", (p) => ball(0.3)(p.mod(2).sub(1))],
  ])("are asked for by %s", async (_, field) => {
    await expect(meshOf(field)).rejects.toThrow(/reaches more than 1000 from the origin.*--bounds x0,y0,z0,x1,y1,z1/);
  });
});

test.each([
  [(p) => p.length().add(2), {}, /not negative anywhere that was searched.*least value was 2/],
  [(p) => p.length().neg().sub(1).sqrt(), {}, /no finite number/],
  [ball(1, [9, 0, 0]), { bounds: cube(1) }, /Either the solid lies outside the bounds/],
  [(p) => ball(1)(p).abs().sub(1e-4), { resolution: 4 }, /The solid is thinner than a cell/],
  [ball(1), { bounds: cube(-1) }, /lowest corner of a box, and then its highest/],
  [ball(1), { bounds: cube(Number.NaN) }, /six numbers/],
  [ball(1), { resolution: 5000 }, /resolution.*4,?096/],
  [ball(1), { tolerance: -1 }, /tolerance/],
  [ball(1), { bounds: { min: [1e6, 0, 0], max: [1e6 + 1, 1, 1] } }, /too small for 32-bit numbers/],
])("an error says why (%#)", async (field, options, message) => {
  await expect(meshOf(field, options)).rejects.toThrow(message);
});

test("progress rises to 1, and a signal stops the work", async () => {
  const shares = [];
  await meshOf(ball(1), { resolution: 100, onProgress: (share) => shares.push(share) });
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares.at(-1)).toBe(1);

  const controller = new AbortController();
  const onProgress = () => controller.abort(new Error("enough"));
  await expect(meshOf(ball(1), { signal: controller.signal, onProgress })).rejects.toThrow("enough");
});
