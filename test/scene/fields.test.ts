import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as m from "../../dist/index.js";
import { CATALOGUE, shapeOf } from "../../scripts/catalogue.mjs";
import * as g from "./geometry.ts";
import { distancesOf, pointsOf, randomOf, worstError } from "./support.ts";

const ARROW = [
  [-1, -0.7],
  [1, -0.7],
  [0.2, 0],
  [0.7, 0.8],
  [-0.7, 0.5],
];
const SQUARE = [
  [0.8, 0.8],
  [0.8, -0.8],
  [-0.8, -0.8],
  [-0.8, 0.8],
];
const DIAMOND = g.lifted(
  g.ring(4, () => 1),
  0,
);
const inPlane =
  (distance) =>
  ([x, y]) =>
    distance([x, y]);
const tube = (curve, radius) => (p) =>
  Math.min(...curve.map(([at, from, to]) => g.minimum((t) => g.between(p, at(t)), from, to))) - radius;
const quarters = (at) => [0, 1, 2, 3].map((i) => [at, (i * Math.PI) / 2, ((i + 1) * Math.PI) / 2]);
const bars = [0, 1, 2].flatMap((axis) =>
  [
    [1, 1],
    [1, -1],
    [-1, 1],
    [-1, -1],
  ].map((signs) => (p) => {
    const centre = signs.map((sign) => 0.6 * sign).toSpliced(axis, 0, 0);
    return g.cuboid([0.3, 0.3, 0.3].with(axis, 1.5))(g.sub(p, centre));
  }),
);

const EXACT = {
  sphere: [m.sphere(0.9), (p) => g.between(p, [0, 0, 0]) - 0.9],
  plane: [m.plane({ normal: [3, 4, 0], height: 0.2 }), ([x, y]) => 0.6 * x + 0.8 * y - 0.2],
  box: [m.box([1.6, 1, 1.2]), g.cuboid([1.6, 1, 1.2])],
  roundedBox: [m.roundedBox([1.6, 1, 1.2], 0.2), (p) => g.cuboid([1.2, 0.6, 0.8])(p) - 0.2],
  boxFrame: [m.boxFrame(1.5, 0.3), (p) => Math.min(...bars.map((bar) => bar(p)))],
  torus: [
    m.torus(0.8, 0.3),
    tube(
      quarters((t) => [0.8 * Math.cos(t), 0, 0.8 * Math.sin(t)]),
      0.3,
    ),
  ],
  link: [
    m.link(0.4, 0.2, 0.7),
    tube(
      [
        ...quarters((t) => [0.4 * Math.cos(t), 0.4 * Math.sin(t) + (t < Math.PI ? 0.35 : -0.35), 0]),
        ...[-0.4, 0.4].map((x) => [(y) => [x, y, 0], -0.35, 0.35]),
      ],
      0.2,
    ),
  ],
  capsule: [
    m.capsule(0.4, [-0.6, -0.3, 0], [0.6, 0.4, 0.2]),
    (p) => g.toSegment(p, [-0.6, -0.3, 0], [0.6, 0.4, 0.2]) - 0.4,
  ],
  uprightCapsule: [m.capsule(0.4, 1), (p) => g.toSegment(p, [0, -0.5, 0], [0, 0.5, 0]) - 0.4],
  cylinder: [
    m.cylinder(0.6, 1.4),
    g.revolved([
      [0.6, -0.7],
      [0.6, 0.7],
    ]),
  ],
  cone: [
    m.cone(0.9, 1.6),
    g.revolved([
      [0.9, -0.8],
      [0, 0.8],
    ]),
  ],
  cappedCone: [
    m.cone(0.3, 1.6, 0.9),
    g.revolved([
      [0.3, -0.8],
      [0.9, 0.8],
    ]),
  ],
  roundCone: [m.roundCone(0.6, 1, 0.25), (p) => g.minimum((t) => g.between(p, [0, t - 0.5, 0]) - 0.6 + 0.35 * t, 0, 1)],
  swallowedRoundCone: [m.roundCone(0.2, 0.4, 0.9), (p) => g.between(p, [0, 0.2, 0]) - 0.9],
  ellipsoid: [m.ellipsoid([1.3, 0.4, 0.8]), g.ellipsoidal([1.3, 0.4, 0.8])],
  prism: [
    m.prism(5, 0.9, 1),
    g.column(
      g.ring(5, () => 0.9),
      1,
    ),
  ],
  pyramid: [m.pyramid(1.6, 1.4), g.polyhedron([g.lifted(SQUARE, -0.7), ...g.fan(g.lifted(SQUARE, -0.7), [0, 0.7, 0])])],
  octahedron: [m.octahedron(1), g.polyhedron([...g.fan(DIAMOND, [0, 1, 0]), ...g.fan(DIAMOND, [0, -1, 0])])],
  circle: [m.circle(0.7).extrude(99), ([x, y]) => Math.hypot(x, y) - 0.7],
  rectangle: [m.rectangle(1.8, { radius: 0.1 }).extrude(99), (p) => inPlane(g.outline(SQUARE))(p) - 0.1],
  star: [m.star(5, 1, 0.45).extrude(99), inPlane(g.outline(g.ring(10, (i) => (i % 2 ? 0.45 : 1))))],
  polygon: [m.polygon(ARROW).extrude(99), inPlane(g.outline(ARROW))],
  revolve: [
    m.polygon(ARROW).scale(0.5).revolve(0.8),
    ([x, y, z]) => g.outline(ARROW)([2 * Math.hypot(x, z) - 1.6, 2 * y]) / 2,
  ],
};

test.each(Object.keys(EXACT))("%s gives the true distance", async (name) => {
  const [shape, reference] = EXACT[name];
  const points = [[0, 0, 0], [0, 1, 0], ...pointsOf(randomOf(1), 60, 0.9), ...pointsOf(randomOf(2), 60, 2)];
  expect(worstError(await distancesOf(shape, points), points.map(reference))).toBeLessThan(1e-4);
});

describe("operators mean what they say", () => {
  const centre = [0.9, 0.2, 0.35];
  const ball = m.sphere(0.3).translate(centre);
  const balls = (centres) => (p) => Math.min(...centres.map((at) => g.between(p, at))) - 0.3;
  const [x, y, z] = centre;
  const turnedY = (angle) => [x * Math.cos(angle) + z * Math.sin(angle), y, z * Math.cos(angle) - x * Math.sin(angle)];
  const steps = (count, spacing) => Array.from({ length: count }, (_, i) => (i - (count - 1) / 2) * spacing);
  test.each([
    ["rotateX", ball.rotateX(Math.PI / 2), [[x, -z, y]]],
    ["rotateY", ball.rotateY(0.7), [turnedY(0.7)]],
    ["rotateZ", ball.rotateZ(Math.PI / 2), [[-y, x, z]]],
    ["rotate", ball.rotate([1, 1, 1], (2 * Math.PI) / 3), [[z, x, y]]],
    ["mirror", ball.mirror("xy"), [centre, [-x, y, z], [x, -y, z], [-x, -y, z]]],
    ["endless repeat", ball.repeat([0.7, 0, 0]), steps(21, 0.7).map((by) => [x + by, y, z])],
    [
      "overlapping repeat",
      ball.repeat([0, 0.2, 0.9], { count: [1, 8, 3] }),
      steps(8, 0.2).flatMap((up) => steps(3, 0.9).map((on) => [x, y + up, z + on])),
    ],
    ["repeatPolar", ball.repeatPolar(14), steps(14, Math.PI / 7).map((angle) => turnedY(angle + Math.PI / 14))],
  ])("%s", async (_, shape, centres) => {
    const points = pointsOf(randomOf(3), 3000, 1.6);
    const [actual, expected] = [await distancesOf(shape, points), points.map(balls(centres))];
    expect(expected.filter((distance, i) => actual[i] > distance + 1e-5)).toEqual([]);
    expect(expected.filter((distance, i) => distance < 0.1 && actual[i] < distance - 1e-5)).toEqual([]);
  });

  test.each([3, 40])("a blend of %i folds from the left, as a list or as a chain", async (count) => {
    const centres = pointsOf(randomOf(4), count, 0.6);
    const smooth = (a, b) => Math.min(a, b) - Math.max(0.4 - Math.abs(a - b), 0) ** 2 / 1.6;
    const parts = centres.map((at) => m.sphere(0.3).translate(at));
    const points = pointsOf(randomOf(5), 200, 1.2);
    const fields = points.map((p) => centres.map((at) => g.between(p, at) - 0.3));
    const blend = { blend: 0.4 };
    for (const [shape, fold] of [
      [m.union(parts, blend), smooth],
      [parts.reduce((all, part) => all.union(part, blend)), smooth],
      [parts.reduce((all, part) => part.union(all, blend)), smooth],
      [m.intersection(parts, blend), (a, b) => -smooth(-a, -b)],
      [m.difference(parts, blend), (a, b) => -smooth(-a, b)],
    ]) {
      expect(
        worstError(
          await distancesOf(shape, points),
          fields.map((all) => all.reduce(fold)),
        ),
      ).toBeLessThan(1e-5);
    }
  });

  test("a formula's conditions, loops, time and parameters", async () => {
    const shape = m.field(
      (p) => {
        const [rest, turns] = m.iterate({
          start: [p.length(), 0],
          times: 9,
          while: ([r]) => r.gt(0.2),
          next: ([r, n]) => [r.div(2), n.add(1)],
        });
        return p.x.gt(0).select(rest.add(turns), m.time.mul(m.param("gain", 1)));
      },
      { lipschitz: 1 },
    );
    const distances = await distancesOf(
      shape,
      [
        [3, 0, 0],
        [0.1, 0, 0],
        [-1, 0, 0],
      ],
      { time: 2, set: { gain: 4 } },
    );
    expect(worstError(distances, [4 + 3 / 16, 0.1, 8])).toBeLessThan(1e-6);
  });
});

/** The fields that queries give are already divided by the shape's Lipschitz bound. */
async function expectSound(shape, time = 0, { isSteady = true } = {}) {
  const random = randomOf(6);
  const points = [...pointsOf(random, 2500, 1.3), ...pointsOf(random, 1500, 4)];
  const others = points.map((p, i) => p.map((part) => Math.fround(part + (i % 2 ? 0.02 : 0.3) * random())));
  const distances = await distancesOf(shape, [...points, ...others], { time });
  const { min, max } = shape.bounds(time);
  const isOutside = (p) => p.some((part, axis) => part < min[axis] - 1e-5 || part > max[axis] + 1e-5);
  expect(distances.every(Number.isFinite)).toBe(true);
  expect(points.filter((p, i) => isOutside(p) && distances[i] <= 0)).toEqual([]);
  const isCrossed = (i) => isSteady || (distances[i] > 0.01 && distances[points.length + i] < 0);
  const rise = (i) => Math.abs(distances[i] - (isSteady ? distances[points.length + i] : 0));
  expect(points.filter((p, i) => isCrossed(i) && rise(i) > g.between(p, others[i]) * 1.001 + 1e-5)).toEqual([]);
}

describe("bounds and Lipschitz bounds hold", () => {
  // The Mandelbulb's estimate jumps where the orbit's length changes, so it is held only to not overstepping.
  test.each(Object.values(CATALOGUE).flatMap(Object.entries))("%s", (name, source) =>
    expectSound(shapeOf(source), 0, { isSteady: name !== "mandelbulb" }),
  );

  test("for random trees of operators, with moving numbers", async () => {
    const amount = (low, high) =>
      fc
        .tuple(fc.integer({ min: 100 * low, max: 100 * high }), fc.boolean())
        .map(([n, moves]) => (moves ? `time.mul(${n / 200})` : n / 100));
    const three = (low, high) =>
      fc.tuple(amount(low, high), amount(low, high), amount(low, high)).map((parts) => `[${parts}]`);
    const call = (name, ...parts) => fc.tuple(...parts).map((given) => `.${name}(${given})`);
    const { gyroid: _, mandelbulb: __, ...solids } = CATALOGUE.Solids;
    const { tree } = fc.letrec((tie) => {
      const joint = fc
        .tuple(fc.constantFrom("blend", "chamfer"), amount(0, 0.5))
        .map(([kind, width]) => `{ ${kind}: ${width} }`);
      const operator = fc.oneof(
        call("translate", three(-0.8, 0.8)),
        call("rotate", fc.constant("[1, 2, 3]"), amount(-3, 3)),
        call("scale", three(0.4, 1.5)),
        call("elongate", three(0, 0.6)),
        call("repeat", three(0.5, 2), fc.constant("{ count: [5, 1, 1] }")),
        call("repeatPolar", fc.integer({ min: 1, max: 9 })),
        call("mirror", fc.constantFrom("'x'", "'yz'")),
        call(
          "noise",
          amount(0, 0.3).map((amplitude) => `{ amplitude: ${amplitude} }`),
        ),
        call("morph", fc.constant("torus(0.7, 0.2)"), amount(0, 1)),
        ...["round", "shell"].map((name) => call(name, amount(0, 0.3))),
        ...["twist", "bend"].map((name) => call(name, amount(-2, 2))),
        ...["union", "intersect", "subtract"].map((name) => call(name, tie("part"), joint)),
      );
      const leaf = fc.constantFrom(...Object.values(solids));
      return {
        part: fc
          .tuple(leaf, call("twist", amount(-1, 1)), call("translate", three(-0.8, 0.8)))
          .map((parts) => parts.join("")),
        tree: fc.tuple(leaf, operator, operator, operator, operator).map((parts) => parts.join("")),
      };
    });
    await fc.assert(
      fc.asyncProperty(tree, (source) => expectSound(shapeOf(source), 2)),
      { seed: 1, numRuns: Number(process.env.SCENE_RUNS ?? 30), endOnFailure: true },
    );
  });

  test("for a field whose slope has to be sampled", () =>
    expectSound(
      m.field((p) => p.dot(p).add(0.1).sqrt().mul(5).sub(4), { bounds: { min: [-1, -1, -0.5], max: [1, 1, 1] } }),
    ));
});
