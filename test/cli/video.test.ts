import { spawnSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { lacks, shader, workspace } from "./run.ts";

/** Saturated colours, which a wrong matrix would shift by tens of levels, and a clear right half. */
const FILES = { "a.glsl": shader("vec4(iFrame == 6 ? vec3(0.8, 0.2, 0.2) : vec3(0.2, 0.8, 0.4), p.x < 16.)") };

function decode(file, decoder = []) {
  const entries =
    "-v error -count_frames -show_entries stream=width,height,nb_read_frames,pix_fmt,color_space -of json";
  const [stream] = JSON.parse(spawnSync("ffprobe", [...entries.split(" "), file]).stdout).streams;
  const output = "-fps_mode passthrough -sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgba -".split(" ");
  return { stream, pixels: spawnSync("ffmpeg", [...decoder, "-i", file, ...output]).stdout };
}

describe.skipIf(lacks("ffmpeg"))("through ffmpeg", () => {
  test.each([
    ["mp4", { width: 34, height: 18, pix_fmt: "yuv420p", color_space: "bt709" }],
    ["webm", { width: 33, height: 17, pix_fmt: "yuv420p", color_space: "bt709" }],
    ["gif", { width: 33, height: 17 }],
  ])("an odd-sized %s has every frame and the right colours", (format, expected) => {
    const { run, path } = workspace(FILES);
    expect(run(`render a.glsl --size 33x17 --duration 0.28 --fps 25 -o a.${format}`).status).toBe(0);
    const { stream, pixels } = decode(path(`a.${format}`));
    expect(stream).toMatchObject({ ...expected, nb_read_frames: "7" });
    const near = (color) => color.map((value) => expect.closeTo(value, -0.85));
    expect([...pixels.subarray(0, 4)]).toEqual(near([51, 204, 102, 255]));
    expect([...pixels.subarray(-4)]).toEqual(near([204, 51, 51, 255]));
  });

  test.each([
    ["webm", ["-c:v", "libvpx-vp9"]],
    ["gif", []],
  ])("a %s can be transparent", (format, decoder) => {
    const { run, path } = workspace(FILES);
    run(`render a.glsl --size 32x16 --frames 2 --transparent -o a.${format}`);
    const { pixels } = decode(path(`a.${format}`), decoder);
    expect([pixels[3], pixels.at(-1)]).toEqual([255, 0]);
  });
});

test("an ffmpeg that is absent or dies is reported, and the old video stays", () => {
  const { run, path, write, folder } = workspace({ ...FILES, "a.mp4": "old" });
  const render = () => run("render a.glsl --size 640x360 --frames 99 -o a.mp4", { env: { PATH: path("bin") } });
  expect(render()).toMatchObject({ status: 1, stderr: expect.stringContaining("Video needs ffmpeg") });

  write("bin/ffmpeg", "#!/bin/sh\necho 'No space left on device' >&2\nexit 3\n");
  chmodSync(path("bin/ffmpeg"), 0o755);
  const stderr = "error: ffmpeg stopped with status 3 before the video was complete.\nNo space left on device\n";
  expect(render()).toMatchObject({ status: 1, stderr });
  expect([readdirSync(folder), readFileSync(path("a.mp4"), "utf8")]).toEqual([["a.glsl", "a.mp4", "bin"], "old"]);
});
