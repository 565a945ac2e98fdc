import { describe, expect, test } from "vitest";
import { findField } from "../../src/analysis/field.ts";
import { interpret } from "../../src/interpreter/interpret.ts";
import { validate } from "../../src/ir/validate.ts";
import { floatOfWord, wordOfFloat } from "../../src/ir/words.ts";
import { loadUnit } from "../../src/project/load.ts";
import { uniformsOf } from "../../src/render/uniforms.ts";
import { BALL, marcher, PLAIN, programOf, SIZE } from "../inspect/shaders.ts";

const POINTS = [
  [0, 0, 3],
  [1, 2, 2],
  [0.25, 0, 0],
];

/** Finds the field at time 2, and samples it at `POINTS`. */
async function find(text, name?) {
  const unit = await loadUnit({ name: "test.glsl", text });
  const pass = text.includes("mainImage") ? (await programOf(text)).passes[0] : undefined;
  const state = { time: 2, timeDelta: 0, frame: 0 };
  const uniforms = uniformsOf(pass?.inputs ?? [], { size: SIZE, state, parameters: [] });
  const field = await findField({ ...unit, entry: pass?.entry }, { size: SIZE, uniforms }, name);
  validate(field.distance);
  const values = POINTS.map((point) =>
    floatOfWord(interpret(field.distance, [point.map(wordOfFloat)], { uniforms })[0]),
  );
  return { name: field.name, values };
}

const ball = (radius) => POINTS.map((point) => expect.closeTo(Math.hypot(...point) - radius, 5));
const loop = (body) => `for (int i = 0; i < 64; i++) { ${body} }`;
const calling = (call) => PLAIN.replace("map(ro + rd * t)", call);

describe("the unit ball is found", () => {
  test.each([
    ["plainly", BALL, PLAIN, "map"],
    [
      "under any name, among others",
      `float map(vec3 p) { return 9.; } float q(vec3 p) { return length(p) - 1.; }`,
      calling("q(ro + rd * t)"),
      "q",
    ],
    ["in a vector", "vec2 map(vec3 p) { return vec2(7, length(p) - 1.); }", calling("map(ro + rd * t).y"), "map"],
    [
      "in a struct",
      "struct H { vec3 color; float gap; }; H map(vec3 p) { return H(p, length(p) - 1.); }",
      `H h; ${loop("h = map(ro + rd * t); if (h.gap < .001) break; t += h.gap;")}`,
      "map",
    ],
    [
      "in an out parameter",
      "void map(vec3 p, out float d) { d = length(p) - 1.; }",
      loop("float d; map(ro + rd * t, d); t += d;"),
      "map",
    ],
    [
      "with further arguments",
      "float map(float r, vec3 p, out int id) { id = 1; return length(p) - r; }",
      `int id; float r = iTime / 2.; ${calling("map(r, ro + rd * t, id)")}`,
      "map",
    ],
    [
      "with a global that mainImage sets",
      "float r = 5.; float map(vec3 p) { return length(p) - r; }",
      `r = iTime - 1.; ${PLAIN} r = 3.;`,
      "map",
    ],
    [
      "behind scaled and clamped steps",
      BALL,
      loop("float d = map(ro + rd * t); d = max(abs(d), .01); t += min(d * .5, 1.);"),
      "map",
    ],
    [
      "when the point itself moves",
      BALL,
      `vec3 p = ro; ${loop("float d = map(p); if (d < .001) break; p += .9 * d * rd;")}`,
      "map",
    ],
    [
      "when the distance outlives the loop",
      BALL,
      `float d = 1.; while (d > .001 && t < 9.) { d = map(ro + rd * t); t += d; }`,
      "map",
    ],
    ["in a loop's header", BALL, "for (float d = 1.; d > .001 && t < 9.; t += d = map(ro + t * rd));", "map"],
    ["in steps of a fixed size", BALL, loop("if (map(ro + rd * t) < 0.) break; t += .1;"), "map"],
    [
      "inside a loop over bounces",
      `${BALL} float march(vec3 ro, vec3 rd) { float t = 0.; ${PLAIN} return t; }`,
      "for (int n = 0; n < 2; n++) { t = march(ro, rd); ro += rd * t; rd = reflect(rd, ro); }",
      "map",
    ],
    [
      "written out in the loop",
      "",
      loop("vec3 p = ro + rd * t; float d = length(p) - 1.; if (d < .001) break; t += d * .8;"),
      undefined,
    ],
    [
      "written out, with a loop of its own",
      "",
      `vec3 p = ro; ${loop("vec3 q = p; float d = 9.; for (int j = 1; j < 4; j++) d = min(d, length(q) - float(j) / 3.); p += rd * d;")}`,
      undefined,
    ],
    [
      "as the union of two calls",
      "float a(vec3 p) { return length(p) - 1.; } float b(vec3 p) { return 99. - p.z; }",
      calling("min(b(p), a(p))").replace("float d", "vec3 p = ro + rd * t; float d"),
      undefined,
    ],
  ])("%s", async (_, field, march, name) => {
    expect(await find(marcher(field, march))).toEqual({ name, values: ball(1) });
  });
});

test("a field's uniforms stay uniforms", async () => {
  expect((await find(marcher("float map(vec3 p) { return length(p) - iTime; }"))).values).toEqual(ball(2));
});

test("a texture that is not bound reads as black", async () => {
  const field = "float map(vec3 p) { return length(p) - 1.; }";
  expect((await find(marcher(field, `t = texture(iChannel0, f).r; ${PLAIN}`))).values).toEqual(ball(1));
});

describe("a name", () => {
  const two = `${BALL} float r; vec2 other(vec3 p, float k) { return vec2(length(p) - r, length(p) - k); }`;
  const text = marcher(two, `${PLAIN} r = .5; c.rg = other(ro, 3.);`);

  test("picks a function that is not marched, with the arguments and globals of its call", async () => {
    expect(await find(text, "other")).toEqual({ name: "other", values: ball(0.5) });
    expect((await find(text, "other.y")).values).toEqual(ball(3));
  });

  test("that is wrong gets the choices", async () => {
    await expect(find(text, "mpa")).rejects.toThrow("no function named `mpa`. These take a point: `map`, `other`.");
    await expect(find(text, "other.z")).rejects.toThrow("`other.z` is not a distance: the function returns vec2.");
    await expect(find(text, "mainImage")).rejects.toThrow("`mainImage` takes no vec3");
  });
});

test.each([
  ["a long chain of variables", "x = x * y;".repeat(2000)],
  ["a long product", `x = x${" * y".repeat(4000)};`],
  ["a thousand exits", "x += y; if (x > 9.) { y = x * 2.; break; }".repeat(1200)],
])("a march is found beside a loop with %s", async (_, body) => {
  const loop = `float x = f.x, y = f.y; for (int i = 0; i < 2; i++) { ${body} if (x > 9.) break; }`;
  expect(await find(marcher(BALL, loop + PLAIN))).toEqual({ name: "map", values: ball(1) });
});

describe("with no entry point", () => {
  const parts = "float r = 2.; float part(vec3 p) { return length(p); } float whole(vec3 p) { return part(p) - r; }";

  test("the outermost function is the field, and globals have their first values", async () => {
    expect(await find(parts)).toEqual({ name: "whole", values: ball(2) });
  });

  test("a usual name decides among several", async () => {
    expect((await find(`${parts} ${BALL}`)).name).toBe("map");
    await expect(find(`${parts} float rival(vec3 p) { return p.y; }`)).rejects.toThrow("Name it with --function");
  });
});
