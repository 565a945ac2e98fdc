import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { glslShape } from "../../dist/glsl.js";
import { ambientLight, box, directionalLight, param, plane, scene, sphere, union } from "../../dist/index.js";
import { compileFile, queryScene } from "../../dist/node/index.js";
import { agreement, pixelsOf } from "./support.ts";

const RAW = { toneMapping: false, encoding: "linear", fog: false };
const CENTRE = { width: 1, height: 1, depth: 32 };
const FRONT = { position: [0, 0, 5], target: [0, 0, 0] };
const near = (values, digits = 3) => values.map((value) => expect.closeTo(value, digits));
const centreOf = async (subject, options) => [...(await pixelsOf(subject, { ...CENTRE, ...options })).slice(0, 3)];
const coverOf = (pixels) => pixels.filter((value, i) => i % 4 === 2 && value > 0).length;

test.each([
  ["01-gradient", 1],
  ["02-sphere", 0],
  ["03-lit-sphere", 10],
])("%s draws what its shader draws", async (name, levels) => {
  const size = { width: 320, height: 180 };
  const { pixels } = await (await compileFile(`examples/${name}.glsl`)).render(size);
  expect(agreement(await pixelsOf(`examples/scenes/${name}.ts`, size), pixels, levels)).toBeGreaterThan(0.998);
});

test.each(readdirSync("examples/scenes").filter((name) => !/^0[1-3]/.test(name)))(
  "%s draws a picture with no NaN",
  async (name) => {
    const pixels = await pixelsOf(`examples/scenes/${name}`, { width: 64, height: 36, depth: 32 });
    expect(pixels.every(Number.isFinite)).toBe(true);
    expect(new Set(pixels).size).toBeGreaterThan(1000);
  },
);

test("views show the normal, the depth and the steps", async () => {
  const subject = scene({
    shape: box(2)
      .rotateY(Math.PI / 6)
      .translate([0.2, 0, 0])
      .intersect(sphere(9)),
    camera: { ...FRONT, far: 10 },
  });
  expect(await centreOf(subject, { view: "normal" })).toEqual(near([0.75, 0.5, 0.5 + Math.sqrt(3) / 4], 2));
  expect((await centreOf(subject, { view: "depth" }))[0]).toBeCloseTo((5 - 1.1 / Math.cos(Math.PI / 6)) / 10, 3);
  expect((await centreOf(subject, { view: "steps" }))[0]).toBeGreaterThan(0);
});

test("an orthographic camera sees a box at its true size, and a shift slides it out of view", async () => {
  const camera = { ...FRONT, fov: 90, projection: "orthographic" };
  const frame = { view: "normal", width: 100, height: 100 };
  expect(coverOf(await pixelsOf(scene({ shape: box(2), camera }), frame))).toBe(400);
  expect(coverOf(await pixelsOf(scene({ shape: box(2), camera: { ...camera, shift: [0.5, 0] } }), frame))).toBe(200);
});

test("a camera may look along its up vector, and a free one moves by its parameters", async () => {
  const overhead = scene({ shape: sphere(1), camera: { position: [0, 5, 0] } });
  expect(await centreOf(overhead, { view: "normal" })).toEqual(near([0.5, 1, 0.5], 2));
  const set = { "camera.free": 1, "camera.position": [-4, 0, 0] };
  expect(await centreOf(overhead, { view: "normal", freeCamera: true, set })).toEqual(near([0, 0.5, 0.5], 2));
});

test("a bare shape is framed whole, whatever its size and place", async () => {
  const frame = { view: "normal", width: 64, height: 64 };
  const [small, large] = [await pixelsOf(box(0.001), frame), await pixelsOf(box(500).translate([900, 0, 0]), frame)];
  expect(agreement(small, large, 8)).toBeGreaterThan(0.98);
  expect(coverOf(small)).toBeGreaterThan(1000);
  expect(coverOf(small.slice(0, 4 * 64)) + coverOf(small.slice(-4 * 64))).toBe(0);
});

test("a long lens sees a far shape as a short one sees it near, with no haze or swelling", async () => {
  const from = (distance) => {
    const fov = (360 / Math.PI) * Math.atan(1.5 / distance);
    return pixelsOf(scene({ shape: sphere(1), background: "#000", camera: { position: [0, 0, distance], fov } }));
  };
  expect(agreement(await from(1000), await from(100), 8)).toBeGreaterThan(0.99);
  expect(coverOf(await from(1000)) / (Math.PI * 24 ** 2)).toBeCloseTo(1, 1);
});

test("paint over a shape and its ground changes neither the framing nor the surface", async () => {
  const shape = union([box(1), plane({ height: -0.5 })]);
  expect(await pixelsOf(shape.color("#c96"), { view: "normal" })).toEqual(await pixelsOf(shape, { view: "normal" }));
});

test("light falls by the cosine, and not at all in a shadow", async () => {
  const matte = { model: "blinn-phong", color: param("tint", [0.8, 0.4, 0.2]), specular: 0 };
  const lights = [directionalLight({ from: [4, 0, 3], color: "#fff", intensity: 1 }), ambientLight({ intensity: 0.1 })];
  const lit = (shapes) =>
    scene({ ...RAW, shape: union(shapes).material(matte), camera: FRONT, lights, occlusion: false });
  const wall = plane({ normal: [0, 0, 1] });
  expect(await centreOf(lit([wall]))).toEqual(near([0.56, 0.28, 0.14]));
  expect(await centreOf(lit([wall, sphere(0.5).translate([2, 0, 1.5])]), { set: { tint: 1 } })).toEqual(
    near([0.1, 0.1, 0.1]),
  );
});

test("a mirror shows what is behind the camera, and glass what is beyond it", async () => {
  const glow = (color, z) => sphere(0.5).material({ model: "unlit", color }).translate([0, 0, z]);
  const seen = (material) =>
    centreOf(
      scene({
        ...RAW,
        shape: union([box(1).material(material), glow([1, 0, 0], 7), glow([0, 1, 0], -3)]),
        camera: FRONT,
        lights: [],
      }),
    );
  expect(await seen({ color: "#fff", metallic: 1, roughness: 0 })).toEqual(near([1, 0, 0]));
  expect(await seen({ transmission: 1 })).toEqual(near([0, 0.96 ** 2, 0]));
});

test("colours blend in a joint, fog thins light, and hex colours come out as they went in", async () => {
  const ball = (color, x) => sphere(1).material({ model: "unlit", color }).translate([x, 0, 0]);
  const shape = union([ball([1, 0, 0], -0.8), ball([0, 0, 1], 0.8)], { blend: 0.5 });
  expect(await centreOf(scene({ ...RAW, shape, camera: FRONT }))).toEqual(near([0.5, 0, 0.5]));
  const foggy = scene({ ...RAW, shape: ball([1, 1, 1], 0), camera: FRONT, fog: { density: 0.25, color: "#000" } });
  expect((await centreOf(foggy))[0]).toBeCloseTo(Math.exp(-1), 3);
  expect([...(await pixelsOf(scene({ shape, background: "#f80c21" }))).slice(0, 3)]).toEqual([0xf8, 0x0c, 0x21]);
});

test("a GLSL function is a shape, with time, uniforms and an estimated slope", async () => {
  const source = "uniform float size; vec2 map(vec3 p) { return vec2(4. * (length(p) - size - iTime), 7.); }";
  const shape = await glslShape(source, { bounds: { min: [-2, -2, -2], max: [2, 2, 2] } });
  expect(shape.lipschitz()).toBeGreaterThanOrEqual(4);
  const query = await queryScene(union([shape, (await glslShape(source)).translate([9, 0, 0])]));
  const hit = await query.raycast({ origin: [0, 0, 5], direction: [0, 0, -1] }, { time: 0.5, set: { size: 1 } });
  expect([hit.distance, ...hit.normal]).toEqual(near([3.5, 0, 0, 1], 1));
  expect(await query.normal([0, 1, 0])).toEqual(near([0, 1, 0], 2));
  expect(await query.raycast({ origin: [0, 0, 5], direction: [0, 0, 1] })).toBeUndefined();
});

test("a ray finds its own shape among hundreds, and what is no ray is refused in words", async () => {
  const pairs = Array.from({ length: 301 }, (_, i) =>
    [0, 3].map((y) => sphere(0.4).translate([i, y, 0])).slice(0, 1 + (i % 2)),
  );
  const query = await queryScene(union(pairs.map((pair) => (pair.length > 1 ? union(pair) : pair[0]))));
  const hits = await query.raycasts(pairs.map((_, i) => ({ origin: [i, 9, 0], direction: [0, -1, 0] })));
  expect(hits.filter((hit, i) => hit.shape === pairs[i].at(-1))).toHaveLength(301);
  await expect(query.raycasts(5)).rejects.toThrow("The rays must be a list");
  await expect(query.raycast()).rejects.toThrow("A ray is missing. It must be an object such as");
});
