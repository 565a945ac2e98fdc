import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { meshShader } from "../../src/node/index.ts";
import { workspace } from "../cli/run.ts";
import { READERS, solidOf, triplesOf } from "./solids.ts";

const marcher = (declarations, distance, setUp = "") => `${declarations}
void mainImage(out vec4 color, vec2 pixel) {
  ${setUp}
  vec3 ray = normalize(vec3(pixel / iResolution.xy - .5, -1));
  float t = 0.;
  for (int i = 0; i < 64; i++) {
    vec3 p = vec3(0, 0, 9) + t * ray;
    float d = ${distance};
    if (d < 1e-3 || t > 50.) break;
    t += d;
  }
  color = vec4(t / 20.);
}`;

const BALL = "float map(vec3 p) { return length(p) - 1.5; }";
const TEXTURED = "float map(vec3 p) { return length(p) - texture(iChannel0, p.xy).x; }";

const project = (...passes) =>
  JSON.stringify({
    info: {},
    renderpass: passes.map(([type, code, ctype]) => ({
      type,
      name: type,
      code,
      inputs: ctype ? [{ channel: 0, ctype, id: 257, src: "/media/a/rock.png", sampler: {} }] : [],
      outputs: [{ id: type === "buffer" ? 257 : 37, channel: 0 }],
    })),
  });
const fill = (color) => `void mainImage(out vec4 c, vec2 p) { c = ${color}; }`;

test.each([
  ["a function alone", BALL, {}],
  ["a field written out in its loop", marcher("", "length(p) - 1.5"), {}],
  ["a part of a vector", marcher("vec2 f(vec3 p) { return vec2(7, length(p) - 1.5); }", "f(p).y"), {}],
  [
    "a member of a struct",
    marcher("struct Hit { int id; float far; }; Hit f(vec3 p) { return Hit(1, length(p) - 1.5); }", "f(p).far"),
    {},
  ],
  [
    "a global that mainImage sets from the time",
    marcher("float r; float f(vec3 p) { return length(p) - r; }", "f(p)", "r = iTime / 2.;"),
    { time: 3 },
  ],
  ["a second argument", marcher("float f(float r, vec3 p) { return length(p) - r; }", "f(1.5, p)"), {}],
  ["a global that each call changes", "float n; float map(vec3 p) { n += 1.5; return length(p) - n; }", {}],
  ["a uniform", "uniform float r; float map(vec3 p) { return length(p) - r; }", { set: { r: 1.5 } }],
  ["a named function that is not marched", marcher(BALL, "p.y"), { function: "map" }],
  [
    "a march in a buffer",
    project(["buffer", marcher(BALL, "map(p)")], ["image", fill("texture(iChannel0, p)"), "buffer"]),
    {},
  ],
  [
    "a field that reads a buffer",
    project(["buffer", fill("vec4(1.5)")], ["image", marcher(TEXTURED, "map(p)"), "buffer"]),
    {},
  ],
  [
    "a shader whose missing texture only colours it",
    project(["image", marcher(BALL, "map(p)", "color = texture(iChannel0, pixel);"), "texture"]),
    {},
  ],
])("%s gives its sphere", async (_, text, options) => {
  const { volume } = await meshShader(text, { ...options, resolution: 40 });
  expect(volume / ((4 / 3) * Math.PI * 1.5 ** 3)).toBeCloseTo(1, 2);
});

test("a field that reads a missing texture is an error", async () => {
  await expect(meshShader(project(["image", marcher(TEXTURED, "map(p)"), "texture"]))).rejects.toThrow("rock.png");
});

test("a colour function paints a shader's mesh", async () => {
  const text = `${BALL} vec3 paint(vec3 p) { return vec3(step(0., p.y), .2, 0); }`;
  const { wedges } = await meshShader(text, { resolution: 16, colorFunction: "paint" });
  expect(new Set(triplesOf(wedges.colors).map(String))).toEqual(new Set(["0,124,0", "255,124,0"]));
  await expect(meshShader(text, { colorFunction: "map" })).rejects.toThrow("These would do: paint.");
});

describe("the command", () => {
  const files = {
    "floor.glsl": "float map(vec3 p) { return p.y; }",
    "brick.ts": 'import { box } from "marchlight"; export default box([1, 2, 3]);',
  };
  const volumeIn = async (format, bytes) =>
    solidOf((await READERS[format](bytes)).map(({ position }) => position)).volume;

  test("writes a scene beside a summary", async () => {
    const { run, path } = workspace(files);
    expect(run("mesh brick.ts --resolution 32 --scale 10").stderr).toBe(
      "Wrote brick.stl: 12 triangles, volume 6000, 10 wide, 20 high, 30 deep\n",
    );
    expect(await volumeIn("stl", readFileSync(path("brick.stl")))).toBeCloseTo(6000, 0);
  });

  test("caps a shader at its bounds, and writes to standard output", async () => {
    const { stdout } = workspace(files).run(
      "mesh floor.glsl -o - --format obj --resolution 32 --bounds -1,-2,-3,1,2,3",
    );
    expect(await volumeIn("obj", stdout)).toBeCloseTo(24, 2);
  });

  test.each([
    ["floor.glsl -o out.stl", "--bounds x0,y0,z0,x1,y1,z1"],
    ["floor.glsl -o out.ply", "The formats are stl, obj, glb, 3mf."],
    ["floor.glsl -o out.stl --bounds 1,2,3", "six numbers"],
    ["floor.glsl -o floor.glsl --format stl", "floor.glsl"],
    ["brick.ts -o out.stl --function map", "this is a scene"],
  ])("refuses %s", (line, message) => {
    const { run, path } = workspace(files);
    expect(run(`mesh ${line}`)).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
    expect(existsSync(path("out.stl"))).toBe(false);
    expect(readFileSync(path("floor.glsl"), "utf8")).toBe(files["floor.glsl"]);
  });
});
