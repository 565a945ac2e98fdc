import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync, readdirSync, readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import sharp from "sharp";
import { expect, test } from "vitest";
import { lacks, shader, workspace } from "./run.ts";

const GRADIENT = shader("vec4(floor(p) / 255., float(iFrame) / 255., 0)");
const ENDLESS = "void mainImage(out vec4 c, vec2 p) {\n  for (float i = 0.; i < 1.; i + .01) c += 1.;\n}";

test("with no output it writes FILE's name as a PNG, and says so", async () => {
  const { run, path } = workspace({ "art/dawn.glsl": GRADIENT });
  expect(run("render art/dawn.glsl --size 2x2")).toMatchObject({ status: 0, stderr: "Wrote dawn.png\n" });
  expect([...(await sharp(path("dawn.png")).raw().toBuffer())]).toEqual([0, 1, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0]);
});

test("raw frames stream to stdout, and --verbose names the back end", () => {
  const { run } = workspace({ "a.glsl": GRADIENT });
  const { stdout, stderr } = run(
    "render a.glsl --size 1x1 --frames 5 --format rgba -o - --backend wasm --threads 3 --verbose",
  );
  expect([...stdout]).toEqual([0, 1, 2, 3, 4].flatMap((frame) => [0, 0, frame, 255]));
  expect(stderr).toContain("Back end: wasm on 3 threads");
});

test("flags reach the shader", async () => {
  const color =
    "vec4(A + B + size + iMouse.y, iDate.z, texture(iChannel1, p).g * 255., texelFetch(iChannel2, ivec2(32, 0), 0))";
  const { run } = workspace({
    "a.glsl": shader(color, '#include "b.glsl"\nuniform float size;'),
    "lib/b.glsl": "#define B 20.",
    "green.png": await sharp({ create: { width: 1, height: 1, channels: 3, background: "#00ff00" } })
      .png()
      .toBuffer(),
  });
  const source = "-I lib -DA=100. --channel 1=green.png --channel iChannel2=keyboard";
  const state = "--set size=3 --mouse 9,0.5 --date 2024-06-21T18:30 --keys w,space";
  const { stdout } = run(`render a.glsl --size 1x1 --format rgba --depth 32 --transparent -o - ${source} ${state}`);
  expect([0, 4, 8, 12].map((at) => stdout.readFloatLE(at))).toEqual([123.5, 21, 255, 1]);
});

test.skipIf(lacks("ffmpeg"))("another reader finds the shader's own floats in an EXR file", () => {
  const { run, path } = workspace({ "a.glsl": shader("vec4(p.x * 100., -p.y, 1e-7, 0.5)") });
  run("render a.glsl --size 33x20 --transparent -o a.exr");
  const { stdout } = spawnSync("ffmpeg", ["-i", path("a.exr"), ..."-f rawvideo -pix_fmt gbrapf32le -".split(" ")]);
  const planes = [(_, y) => -y / 2, () => Math.fround(1e-7) / 2, (x) => 50 * x, () => 0.5];
  const expected = planes.flatMap((of) =>
    Array.from({ length: 660 }, (_, i) => of((i % 33) + 0.5, 19.5 - Math.floor(i / 33))),
  );
  expect(expected.map((_, i) => stdout.readFloatLE(4 * i))).toEqual(expected);
});

test.skipIf(lacks("ffmpeg"))("an EXR file that was drawn in strips has its rows in order", () => {
  const { run, path } = workspace({ "a.glsl": shader("vec4(p.y)") });
  run("render a.glsl --size 16000x523 -o a.exr");
  const column = "-vf crop=1:ih:0:0 -f rawvideo -pix_fmt gbrpf32le -".split(" ");
  const { stdout } = spawnSync("ffmpeg", ["-i", path("a.exr"), ...column]);
  const expected = Array.from({ length: 523 }, (_, row) => 522.5 - row);
  expect(expected.map((_, i) => stdout.readFloatLE(4 * i))).toEqual(expected);
});

test.each([
  ["bad.glsl -o keep.png", "bad.glsl:3:7: error:"],
  ["endless.glsl -o keep.png --size 8x8", "endless.glsl:2:3: error: This loop never seems to end."],
  ["a.glsl -o keep.png --format rgba --size 1x1 --frames 1000000 --timeout 0.2", "Stopped after 0.2 s"],
  ["gone.glsl", "Cannot read gone.glsl: no such file or directory."],
  ["a.glsl --size 99999x99999", "each side must be a whole number from 1 to 16384"],
  ["a.glsl --size big", "Expected WIDTHxHEIGHT"],
  ["a.glsl -o a.glsl --format png", "The output would overwrite a.glsl, which is an input."],
  ["a.glsl --date 2024-02-31", "Expected now, or a date"],
  ["a.glsl -o a.tga", "Cannot tell the format of a.tga."],
  ["a.glsl -o a.stl", "For a mesh, use `marchlight mesh`."],
  ["a.glsl -o a.html", "use `marchlight export`."],
  ["a.glsl --view steps", "use `marchlight inspect`."],
  ["a.glsl keep.png", "For example: marchlight render shader.glsl --size 1920x1080 -o picture.png"],
  [".", "Cannot read .: it is a folder."],
  ["https://shaders.invalid/a.glsl", "Marchlight never uses the network"],
  ["a.glsl --size 1x1 -o keep.png/a.png", "Cannot write keep.png/a.png: "],
  ["a.glsl --channel 0=keep.png -o keep.png", "The output would overwrite keep.png"],
  ["a.glsl --channel 0=keep.png", "keep.png is damaged"],
])("render %s fails in words, and leaves every file as it was", (line, message) => {
  const sampling = shader("texture(iChannel0, p)");
  const files = { "a.glsl": sampling, "bad.glsl": shader("nothing"), "endless.glsl": ENDLESS, "keep.png": "old" };
  const { run, folder, path } = workspace(files);
  const { status, stderr } = run(`render ${line}`);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(status).toBe(1);
  expect(Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(path(name), "utf8")]))).toEqual(
    files,
  );
});

test.skipIf(!existsSync("/dev/full"))("a full disk is named", () => {
  const { run } = workspace({ "a.glsl": GRADIENT });
  const full = openSync("/dev/full", "w");
  const { status, stderr } = run("render a.glsl --size 8x8 -o -", { stdio: ["ignore", full, "pipe"] });
  closeSync(full);
  expect([status, stderr]).toEqual([1, "error: Cannot write to standard output: no space left on device.\n"]);
});

test("a closed pipe is named", async () => {
  const child = workspace({ "a.glsl": GRADIENT }).start("render a.glsl --frames 50 --format rgba -o -");
  child.stdout.once("data", () => child.stdout.destroy());
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
  expect(stderr).toBe("error: Cannot write to standard output: the program that was reading it has closed the pipe.\n");
  expect(status).toBe(1);
});

test("check reports each file, and takes missing media for a warning", () => {
  const { run } = workspace({
    "a.glsl": shader("texture(iChannel0, p)", '#iChannel0 "gone.png"'),
    "bad.glsl": shader("nothing"),
  });
  const { status, stdout } = run("check --json a.glsl bad.glsl gone.glsl");
  expect(stdout.toString().trim().split("\n").map(JSON.parse)).toMatchObject([
    { file: "a.glsl", ok: true, diagnostics: [{ severity: "warning", message: expect.stringContaining("gone.png") }] },
    { file: "bad.glsl", ok: false, diagnostics: [{ file: "bad.glsl", line: 3, column: 7 }] },
    { file: "gone.glsl", ok: false },
  ]);
  expect(status).toBe(1);
});

test("every example compiles without a warning", () => {
  const examples = readdirSync("examples").filter((name) => name.endsWith(".glsl"));
  const { status, stderr } = workspace().run(`check ${examples.join(" ")}`, { cwd: "examples" });
  expect([status, stderr]).toEqual([0, examples.map((name) => `${name}: ok\n`).join("")]);
});

test("what a scene logs stays out of standard output", () => {
  const { run } = workspace({
    "a.ts": 'import { box } from "marchlight"; console.log("teeth"); console.dir(20); export default box(1);',
  });
  const { stdout, stderr } = run("render a.ts --size 2x1 --format rgba -o -");
  expect([stdout.length, stderr]).toEqual([8, "teeth\n20\n"]);
  expect(JSON.parse(run("check --json a.ts").stdout.toString()).ok).toBe(true);
});
