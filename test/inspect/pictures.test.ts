import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { plane, scene, sphere, union } from "../../src/index.ts";
import { diagramOf } from "../../src/inspect/diagram/diagram.ts";
import { VIEWS } from "../../src/inspect/views.ts";
import { validateEntry } from "../../src/ir/validate.ts";
import { playableOf } from "../../src/render/scene.ts";
import { compileScene } from "../../src/scene/picture/program.ts";
import { BALL, draw, frameOf, MIDDLE, marcher, PLAIN, programOf, rayThrough } from "./shaders.ts";

const close = (values, digits = 2) => values.map((value) => expect.closeTo(value, digits));

/** Its radius is a global that mainImage sets, and changes again once it has marched. */
const SET_BALL = marcher("float r; float map(vec3 p) { return length(p) - r; }", `r = 1. + iTime; ${PLAIN} r = 0.;`);

describe("whole-picture views", () => {
  const ray = rayThrough(20, 13);
  const along = -4 * ray[2];
  const length = along - Math.sqrt(along ** 2 - 15);
  const view = async (name, source = SET_BALL, settings = {}) =>
    draw(await (await frameOf(source)).view(name), settings);

  test("are valid IR", async () => {
    const frame = await frameOf(marcher(BALL, `if (f.x < 1.) discard; ${PLAIN}`));
    for (const name of VIEWS) {
      const { passes } = await frame.view(name);
      expect(() => validateEntry(passes[0].entry)).not.toThrow();
    }
  });

  test("normal is that of the ball, and black on a miss", async () => {
    const at = await view("normal");
    expect(at(20, 13)).toEqual(close([0, 0, 4].map((start, i) => 0.5 + 0.5 * (start + length * ray[i]))));
    expect(at(0, 0)).toEqual([0, 0, 0]);
  });

  test("depth is the way to the ball, at any time", async () => {
    const set = { view_far: 10 };
    expect((await view("depth", SET_BALL, { set }))(20, 13)).toEqual(close(Array(3).fill(length / 10), 3));
    expect((await view("depth", SET_BALL, { set, time: 1 }))(MIDDLE, MIDDLE)).toEqual(close([0.2, 0.2, 0.2], 3));
  });

  test("steps reaches its last colour at the view ray's count, whatever is marched after", async () => {
    const text = marcher(
      `${BALL} float march(vec3 ro, vec3 rd) { float t = 0.; ${PLAIN} return t; }`,
      "t = march(ro, rd); c.r = march(ro, -rd);",
    );
    const count = (await (await frameOf(text)).replay(20, 13)).inspection.marches[0].steps.length;
    const last = close([0xfd / 255, 0xf6 / 255, 0xc3 / 255], 4);
    expect((await view("steps", text, { set: { view_steps: count } }))(20, 13)).toEqual(last);
    expect((await view("steps", text, { set: { view_steps: count + 1 } }))(20, 13)).not.toEqual(last);
  });

  test("nan marks NaNs and infinities", async () => {
    const at = await view("nan", "void mainImage(out vec4 c, vec2 f) { c = vec4(inversesqrt(f.x - 1.5)); }");
    expect([at(0, 0), at(1, 0), at(2, 0)]).toEqual([[1, 0, 1], [0, 1, 1], close([0.4, 0.4, 0.4])]);
  });

  test("slice moves through the ball", async () => {
    const isInside = async (x, offset) => {
      const [red, , blue] = (
        await view("slice", SET_BALL, { set: { slice_size: 3.3, slice_offset: offset, slice_center: [0, 0, 0] } })
      )(x, MIDDLE);
      return red > blue;
    };
    expect([await isInside(23, 0), await isInside(29, 0), await isInside(23, 0.95)]).toEqual([true, false, false]);
  });

  test("of a scene show its floor", async () => {
    const camera = { position: [0, 1.5, 5], target: [0, 0, 0] };
    const program = playableOf(compileScene(scene({ shape: union([sphere(1), plane({ height: -1 })]), camera }), {}));
    expect((await view("normal", program))(2, 30)).toEqual([0.5, 1, 0.5]);
  });
});

describe("the diagram", () => {
  test("lies on a slice of the true field, in the plane of the ray and the ball's centre", async () => {
    const { origin, along, up, left, top, cell, columns, distances } = await (
      await (await frameOf(SET_BALL)).replay(20, 13)
    ).slice(0);
    const pointAt = (u, v) => origin.map((start, i) => start + u * along[i] + v * up[i]);
    for (const i of [0, 777, distances.length - 1]) {
      const point = pointAt(left + ((i % columns) + 0.5) * cell, top - (Math.floor(i / columns) + 0.5) * cell);
      expect(distances[i]).toBeCloseTo(Math.hypot(...point) - 1, 4);
    }
    expect(pointAt(-4 * along[2], -4 * up[2])).toEqual(close([0, 0, 0]));
  });

  test("has a circle for each step so far, which reaches the next", async () => {
    const { inspection, slice } = await (await frameOf(marcher())).replay(23, 13);
    const svg = diagramOf(inspection, await slice(0), { step: 2 });
    const circles = [...svg.matchAll(/<circle cx="([\d.]+)" cy="[\d.]+" r="([\d.]+)"[^>]*><title>/g)].map((match) =>
      match.slice(1).map(Number),
    );
    expect(circles).toHaveLength(3);
    for (const i of [0, 1]) expect(circles[i][0] + circles[i][1]).toBeCloseTo(circles[i + 1][0], 1);
  });

  test.each([
    ["a hit", marcher()],
    ["a camera inside", marcher(BALL.replace("1.", "5."))],
    [
      "a ray that overflows",
      marcher("float map(vec3 p) { return length(p) + 1.; }", "for (int i = 0; i < 200; i++) t += map(ro + rd * t);"),
    ],
    ["a field of NaNs", marcher("float map(vec3 p) { return sqrt(-length(p)); }")],
    ["a field of zeros", marcher("float map(vec3 p) { return 0. * p.x; }")],
  ])("of %s is well-formed, and keeps the user's text as text", async (_, text) => {
    const { inspection, slice } = await (await frameOf(await programOf(text, `<b x="1">&\u0001.glsl`))).replay(20, 13);
    const svg = diagramOf(inspection, await slice(0));
    expect(svg).not.toMatch(/<b |="[^"]*(NaN|Infinity)[^"]*"/);
    expect((await sharp(Buffer.from(svg)).metadata()).width).toBe(1000);
  });
});
