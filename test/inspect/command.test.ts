import { readFileSync } from "node:fs";
import sharp from "sharp";
import { expect, test } from "vitest";
import { inspect } from "../../dist/node/index.js";
import { workspace } from "../cli/run.ts";
import { BALL, marcher, PLAIN } from "./shaders.ts";

const FILES = { "ball.glsl": marcher(), "nan.glsl": marcher(BALL, `${PLAIN}\nc.r = sqrt(-t);`) };

test("the text lists the steps, the diagnoses and a line's values, and the diagram is written", () => {
  const { run, path } = workspace(FILES);
  const { status, stdout } = run("inspect nan.glsl --size 33x33 --pixel 16,16 --line 1 -o ray.svg");
  expect(status).toBe(0);
  expect(stdout.toString()).toBe(`Pixel 16,16 of 33x33 at 0 s: #000026 (NaN, 0, 0.15, 0)

1. View ray hit a surface after 2 steps, 3 from its start
  from      (0, 0, 4) towards (0, 0, -1)
  field     nan.glsl:5:44  map(ro + rd * t)
  ended by  nan.glsl:5:66  d < .001

  step  t  distance  position
  1     0  3         (0, 0, 4)
  2     3  0         (0, 0, 1)

warning: The colour holds a NaN that was born here, in sqrt(-3): the square root of a negative number.
  at nan.glsl:6:7  sqrt(-t)

nan.glsl:1
  march  step  turns  value
  1      1     0      p = (0, 0, 4)
  1      1     0      return = 3
  1      2     1      p = (0, 0, 1)
  1      2     1      return = 0
`);
  expect(readFileSync(path("ray.svg"), "utf8")).toContain("View ray hit a surface after 2 steps");
});

test("the JSON has the colour and the marches, with NaN as a string", () => {
  const { stdout } = workspace(FILES).run("inspect nan.glsl --size 33x33 --pixel 16,16 --json");
  expect(JSON.parse(stdout.toString())).toMatchObject({
    color: ["NaN", 0, Math.fround(0.15), 0],
    marches: [
      {
        steps: [
          { position: [0, 0, 4], distance: 3 },
          { position: [0, 0, 1], distance: 0 },
        ],
      },
    ],
  });
});

test("--pass takes a buffer's file name", () => {
  const image = '#iChannel0 "ball.glsl"\nvoid mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p); }';
  const { run, path } = workspace({ ...FILES, "image.glsl": image });
  const { stdout } = run(`inspect ${path("image.glsl")} --size 8x8 --pixel 1,1 --pass ball.glsl --json`);
  expect(JSON.parse(stdout.toString()).pass.name).toBe(path("ball.glsl"));
});

test("a view is an image, with parameters of its own", async () => {
  const { stdout } = workspace(FILES).run("inspect ball.glsl --size 33x33 --view depth --set view_far=15 -o -");
  const { data, info } = await sharp(stdout).raw().toBuffer({ resolveWithObject: true });
  expect(data[(16 * 33 + 16) * info.channels]).toBe(51);
});

test("the NaN view counts the marked pixels, and names the first", () => {
  const spot = "void mainImage(out vec4 c, vec2 p) { c = vec4(sqrt(distance(p, vec2(6, 2.5)) - 1.)); }";
  const { run } = workspace({ ...FILES, "spot.glsl": spot });
  const said = (file) => run(`inspect ${file} --size 9x8 --view nan -o -`).stderr;
  expect(said("spot.glsl")).toContain("2 pixels are marked. To find the cause, use --pixel 5,5 ");
  expect(said("ball.glsl")).toContain("No pixel holds either.");
});

test.each([
  ["", "Say which pixel"],
  ["--pixel 1,1 -o ray.png", "should end in .svg"],
  ["--pixel 1,1 --march 2", "There is no march 2: this pixel has 1."],
  ["--pixel 640,360 --step 99 -o ray.svg", "There is no step 99"],
  ["--pixel 1,1 --zoom 2", "Say where to write it"],
  ["--view steps", "Say where to write the view"],
])("inspect %s is refused", (flags, words) => {
  const { status, stderr } = workspace(FILES).run(`inspect ball.glsl ${flags}`.trim());
  expect([status, stderr]).toEqual([1, expect.stringContaining(words)]);
});

test("the library replays a pixel at any time", async () => {
  const inspector = await inspect(marcher(BALL.replace("1.", "iTime")));
  const { marches } = await inspector.pixel(16, 16, { width: 33, height: 33, time: 2.5 });
  expect(marches[0].steps.map(({ distance }) => distance)).toEqual([1.5, 0]);
  await expect(inspector.diagram(16, 16, { zoom: 0 })).rejects.toThrow("zoom");
  inspector.dispose();
});

const DOUBLINGS = Array.from({ length: 40 }, (_, i) => `float f${i + 1}(float x) { return f${i}(f${i}(x)); }`);
const ENDLESS = `float f0(float x) { return x + 1.; }
${DOUBLINGS.join("\n")}
void mainImage(out vec4 c, vec2 p) { c = vec4(f40(p.x)); }`;

test("--timeout stops a replay", () => {
  const { status, stderr } = workspace({ "a.glsl": ENDLESS }).run("inspect a.glsl --pixel 0,0 --timeout 0.5");
  expect([status, stderr]).toEqual([1, expect.stringContaining("0.5 s")]);
});

test("a signal stops a replay, and the inspector goes on working", async () => {
  const inspector = await inspect(ENDLESS.replace("f40(p.x)", "p.x < 1. ? f40(p.x) : f2(p.x)"));
  await expect(inspector.pixel(0, 0, { signal: AbortSignal.timeout(100) })).rejects.toThrow("timeout");
  expect((await inspector.pixel(1, 0)).color[0]).toBe(5.5);
  inspector.dispose();
});
