import { expect, test } from "vitest";
import { toGlsl } from "../../dist/export.js";
import { box, capsule, plane, polygon, scene, sphere, time, torus, union } from "../../dist/index.js";
import { queryScene } from "../../dist/node/index.js";
import { agreement, distancesOf, pixelsOf, pointsOf, randomOf, worstError } from "./support.ts";

/** Adding zero times the time makes a placement a formula, which keeps a shape just as it was written. */
const [STILL, AS_WRITTEN] = [(number) => number, (number) => time.mul(0).add(number)];

function treeOf(depth, number, random = randomOf(3)) {
  const stem = capsule(0.07, [0, 0, 0], [0, 1, 0]);
  if (depth === 0)
    return union([
      stem,
      box(0.5)
        .twist(1)
        .translate([0, 1, 0])
        .color([0.5 + 0.5 * random(), 0.5, 0.1]),
    ]);
  const branches = [0, 1, 2].map((i) => {
    const branch = treeOf(depth - 1, number, random).scale(number(0.7));
    const painted = depth === 2 && i === 0 ? branch.material({ color: "#36f", roughness: 0.2 }) : branch;
    return painted
      .rotateZ(number(0.7 + 0.2 * random()))
      .rotate([0.1, 1, 0], number(2 * i))
      .translate([0, number(1), 0]);
  });
  return union([stem.color((p) => [p.y.abs(), 0.2, 0.1]), ...branches]);
}

function medleyOf(count, number) {
  const random = randomOf(4);
  const pick = (list) => list[Math.floor((list.length * (random() + 1)) / 2)];
  const changes = [
    (shape) => shape.rotateX(number(random())),
    (shape) => shape.rotateY(number(random())),
    (shape) => shape.scale(number(1 + 0.3 * random())),
    (shape) => shape.translate([number(0.1), 0, 0]),
    (shape) => shape.material({ color: [0.5 + 0.5 * random(), 0.3, 0.3] }),
    (shape) => shape.material({ roughness: 0.1 }),
  ];
  const kinds = [sphere(0.2), torus(0.2, 0.05).color("#0f0"), box(0.3).noise()];
  const parts = pointsOf(random, count, 1.5).map((at) => pick(changes)(pick(changes)(pick(kinds))).translate(at));
  return union(parts, { blend: 0.05 });
}

test.each([
  ["a tree", (number) => treeOf(4, number)],
  ["a medley", (number) => medleyOf(40, number)],
])("%s keeps its distances and its picture", async (_, shapeOf) => {
  const [regrouped, written] = [STILL, AS_WRITTEN].map((number) => union([shapeOf(number), plane({ height: -2 })]));
  const points = pointsOf(randomOf(5), 500, 3);
  expect(worstError(await distancesOf(regrouped, points), await distancesOf(written, points))).toBeLessThan(1e-5);
  const camera = { position: [2, 3, 7], target: [0, 1, 0] };
  const [a, b] = await Promise.all([regrouped, written].map((shape) => pixelsOf(scene({ shape, camera }))));
  expect(agreement(a, b, 4)).toBeGreaterThanOrEqual(0.995);
});

test("a plane inside one of many unions looks as it was written", async () => {
  const column = (i) => Array.from({ length: 5 }, (_, y) => (i + y ? box(0.3).translate([0, 0.4 * y, 0]) : plane()));
  const [a, b] = await Promise.all(
    [STILL, AS_WRITTEN].map((number) => {
      const shape = union(Array.from({ length: 14 }, (_, i) => union(column(i)).translate([number(i - 7), 0, 0])));
      return pixelsOf(scene({ shape, camera: { position: [2, 2.5, 7], target: [0, 0.5, 0] } }));
    }),
  );
  expect(agreement(a, b, 4)).toBeGreaterThanOrEqual(0.995);
});

test.each([
  ["a tree", treeOf(4, STILL), treeOf(6, STILL)],
  ["a medley", medleyOf(100, STILL), medleyOf(1000, STILL)],
])("the code of %s does not grow with it", (_, ...shapes) => {
  const [small, large] = shapes.map(
    (shape) =>
      toGlsl(shape)
        .text.replace(/^ {2}vec4\(.*\n/gm, "")
        .split("\n").length,
  );
  expect(large).toBeLessThan(1.2 * small);
});

test("a ray names the shapes that the user made", async () => {
  const ball = sphere(0.3);
  const blocks = Array.from({ length: 20 }, (_, x) =>
    union([0, 1, 2, 3, 4].map((z) => (x === 7 && z === 0 ? ball : box(0.5).translate([0, 0, z])))).translate([x, 0, 0]),
  );
  const hit = await (await queryScene(union(blocks))).raycast({ origin: [7, 5, 0], direction: [0, -1, 0] });
  expect([hit.shape === ball, hit.path.includes(blocks[7])]).toEqual([true, true]);
  expect(hit.distance).toBeCloseTo(4.7, 2);
});

test("a shape that is turned again and again keeps a box near its own size", () => {
  const step = box([2, 0.1, 0.2]);
  const stairs = Array.from({ length: 100 }).reduce((all) => all.rotateY(0.4).translate([0, 0.1, 0]).union(step), step);
  const { min, max } = stairs.bounds();
  for (const side of [-min[0], -min[2], max[0], max[2]]) expect(side).toBeCloseTo(Math.hypot(1, 0.1), 2);
  expect([min[1], max[1]]).toEqual([expect.closeTo(-0.05), expect.closeTo(10.05)]);
});

test("an arm of moving joints stays in a box no larger than its reach", () => {
  const bone = capsule(0.1, [0, 0, 0], [0, 1, 0]);
  const arm = Array.from({ length: 20 }).reduce((rest) => bone.union(rest.rotateZ(time).translate([0, 1, 0])), bone);
  for (const moment of [0, 0.1, 0.7]) {
    const { min, max } = arm.bounds(moment);
    expect(Math.max(...max, ...min.map(Math.abs))).toBeLessThan(21.2);
    let [x, y] = [0, 0];
    for (let joint = 0; joint <= 20; joint++) {
      [x, y] = [x - Math.sin(joint * moment), y + Math.cos(joint * moment)];
      expect(Math.min(x - min[0], max[0] - x, y - min[1], max[1] - y)).toBeGreaterThan(0.099);
    }
  }
});

test("a polygon of thousands of corners is a loop, and keeps its distances", async () => {
  const corners = Array.from({ length: 4100 }, (_, i) =>
    [Math.cos, Math.sin].map((wave) => wave((2 * Math.PI * i) / 4100)),
  );
  const rod = polygon(corners).extrude(100);
  const points = pointsOf(randomOf(6), 100, 2);
  expect(
    worstError(
      await distancesOf(rod, points),
      points.map(([x, y]) => Math.hypot(x, y) - 1),
    ),
  ).toBeLessThan(1e-5);
  expect(toGlsl(rod).text.match(/withEdge/g).length).toBeLessThan(10);
});
