import { expect, test } from "vitest";
import { toGlsl } from "../../dist/export.js";
import {
  box,
  capsule,
  difference,
  intersection,
  param,
  plane,
  scene,
  sphere,
  time,
  torus,
  union,
} from "../../dist/index.js";
import { compile, compileScene, queryScene } from "../../dist/node/index.js";
import { agreement, distancesOf, pixelsOf, pointsOf, randomOf } from "./support.ts";

function crowd(seed, count, { moves = false, size = 0.16 } = {}) {
  const random = randomOf(seed);
  return pointsOf(random, count, 1.3).map(([x, y, z], i) => {
    const radius = size * (1 + 0.4 * random());
    const kinds = [
      sphere(radius),
      box(1.5 * radius).rotateX(i),
      torus(radius, radius / 3),
      capsule(radius / 2, 2 * radius).rotateZ(i),
    ];
    return kinds[i % 4]
      .color([0.5 + 0.4 * random(), 0.4, 0.3])
      .translate([x, moves ? time.add(i).sin().mul(0.3).add(y) : y, z]);
  });
}

const floor = plane({ height: -1.7 });
const SCENES = {
  sharp: (seed) => union([...crowd(seed, 120), floor]),
  blended: (seed) => union([union(crowd(seed, 120), { blend: 0.2 }).rotateY(time), floor]),
  chamfered: (seed) => union([union(crowd(seed, 80), { chamfer: 0.1 }), floor]),
  "moving, and melted into the floor": (seed) =>
    union([...crowd(seed, 50, { moves: true }), floor, ...crowd(seed + 1, 50)], { blend: 0.25 }),
  carved: (seed) => union([difference([box(2.2), ...crowd(seed, 120, { size: 0.25 })], { blend: 0.05 }), floor]),
  "scaled, rounded and twisted": (seed) => union([union(crowd(seed, 40)).scale(0.9).round(0.08).twist(0.3), floor]),
  nested: (seed) => {
    const cluster = union(crowd(seed, 14, { size: 0.5 }), { blend: 0.2 }).scale(0.25);
    return union([...pointsOf(randomOf(seed), 14, 1.2).map((at) => cluster.translate(at)), floor]);
  },
};

const SEEDS = Array.from({ length: Number(process.env.SCENE_SEEDS ?? 1) }, (_, i) => i + 1);

test.each(Object.keys(SCENES).flatMap((name) => SEEDS.map((seed) => [name, seed])))(
  "pruning cannot be seen: %s %i",
  async (name, seed) => {
    const subject = scene({ shape: SCENES[name](seed), camera: { position: [2, 2, 6], target: [0, -0.3, 0] } });
    const plain = await pixelsOf(subject, { pruning: "none", time: 1 });
    expect(agreement(await pixelsOf(subject, { time: 1 }), plain, 4)).toBeGreaterThanOrEqual(0.995);
  },
);

const drawExport = async (subject, { set, ...frame }) => {
  const shader = await compile(toGlsl(subject, { samples: 1, set }).text);
  return (await shader.render({ width: 128, height: 72, ...frame }).finally(() => shader.dispose())).pixels;
};

const [lift, width] = [param("lift", 0), param("width", 0.1, { min: 0, max: 0.3 })];
const row = (seed) => crowd(seed, 24).map((part, i) => part.translate([0.15 * i - 2, 0, 0]));
const EXPORTED = {
  ...SCENES,
  "few enough to be code": (seed) => union([union(row(seed)), floor]),
  "few enough to be code, and blended": (seed) => union([union(row(seed), { blend: 0.2 }), floor]),
  intersected: (seed) => intersection(crowd(seed, 70).map((part) => part.round(2.5))),
  "wandering off": (seed) => union(crowd(seed, 70).map((part, i) => part.translate([time.mul(i / 70), 0, 0]))),
  "moved by parameters": (seed) =>
    crowd(seed, 70).reduce((all, part, i) => all.union(part.translate([0, lift.mul(i / 70), 0]), { blend: width })),
};

test.each(Object.keys(EXPORTED))("an export's bounding tests cannot be seen: %s", async (name) => {
  const subject = scene({ shape: EXPORTED[name](5), camera: { position: [2, 2, 6], target: [0, -0.3, 0] } });
  const frame = { time: 1, set: name === "moved by parameters" ? { lift: 1, width: 0.25 } : {} };
  const plain = await pixelsOf(subject, { pruning: "none", ...frame });
  expect(agreement(await drawExport(subject, frame), plain, 4)).toBeGreaterThanOrEqual(0.995);
});

test("an export's code does not grow with its shapes, though each moves by itself", () => {
  const linesOfCode = (count) =>
    toGlsl(union(crowd(1, count, { moves: true })))
      .text.split("\n")
      .filter((line) => !line.startsWith("  vec4(")).length;
  expect(linesOfCode(5000)).toBeLessThan(1.2 * linesOfCode(500));
});

test("the lists follow members that move from frame to frame", async () => {
  const shape = union(crowd(7, 40, { moves: true }), { blend: 0.1 });
  const shader = await compileScene(shape, { view: "normal" });
  const frames = [];
  for await (const { pixels } of shader.frames({ width: 128, height: 72, frames: 3, fps: 1 })) frames.push(pixels);
  expect(agreement(frames[2], await pixelsOf(shape, { view: "normal", time: 2 }), 0)).toBe(1);
  expect(agreement(frames[2], frames[0], 4)).toBeLessThan(0.99);
});

test("pruned rays end on the unpruned surface, and name the shape that they hit", async () => {
  const parts = crowd(8, 300, { size: 0.1 });
  const whole = union(parts);
  const query = await queryScene(union([whole.color("#fff"), floor]));
  const hits = await query.raycasts(
    pointsOf(randomOf(9), 400, 1).map(([x, y]) => ({ origin: [x, 4, y], direction: [0, -1, 0.1] })),
  );
  const distances = await query.distances(hits.map((hit) => hit.position));
  expect(Math.max(...distances.map(Math.abs))).toBeLessThan(0.003);
  expect(hits.some((hit) => hit.shape === floor)).toBe(true);
  for (const hit of hits.filter(({ shape }) => shape !== floor).slice(0, 8)) {
    expect([parts.includes(hit.shape), hit.path.includes(whole)]).toEqual([true, true]);
    expect(Math.abs((await distancesOf(hit.shape, [hit.position]))[0])).toBeLessThan(0.003);
  }
});

test.each([
  ["flat", (parts) => union(parts)],
  ["chained", (parts) => parts.reduce((all, part) => all.union(part, { blend: 0.01 }))],
])("a %s union of 100,000 overflows no stack", async (_, join) => {
  const parts = Array.from({ length: 100_000 }, (_, i) =>
    sphere(0.25).translate([i % 100, Math.floor(i / 100) % 10, Math.floor(i / 1000)]),
  );
  expect((await distancesOf(join(parts), [[99, 9, 100]]))[0]).toBeCloseTo(0.75, 4);
});
