import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { lacks, MAIN, shader, workspace } from "./run.ts";

const FEEDBACK = shader(
  "fract(texture(iChannel0, p / iResolution.xy) + tint)",
  '#iChannel0 "self"\n#include "tint.glsl"',
);
const FILES = { "a.glsl": FEEDBACK, "tint.glsl": "const vec4 tint = vec4(0.01, 0.02, 0.03, 0);" };
const JOB = "render a.glsl --size 9x7 --time 0.1 --frames 7";

const contentsOf = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .sort()
    .map((name) => [name, readFileSync(join(folder, name), "hex")]);

test.skipIf(lacks("parallel"))("shards under GNU parallel make the same files as one run", () => {
  const { run, path, folder } = workspace(FILES);
  run(`${JOB} -o whole/%03d.png`);
  const shards = `${JOB} -o parts/%03d.png --shard {}/3 ::: 1 2 3`.split(" ");
  spawnSync("parallel", ["--will-cite", "-q", process.execPath, MAIN, ...shards], { cwd: folder });
  expect(readdirSync(path("whole")).filter((name) => name.endsWith(".png"))).toHaveLength(7);
  expect(contentsOf(path("parts"))).toEqual(contentsOf(path("whole")));
});

test("a range keeps the whole job's frame numbers", () => {
  const { run } = workspace(FILES);
  const [whole, part] = ["", " --range 2-4"].map((range) => run(`${JOB} --format rgba -o -${range}`).stdout);
  expect(part).toEqual(whole.subarray(2 * 252, 5 * 252));
  expect(run(`${JOB} --range 5-7`).stderr).toContain("--range reaches frame 7, but the job has frames 0 to 6.");
});

test("frames are kept only while they and all that made them are unchanged", () => {
  const { run, write, path } = workspace(FILES);
  const again = (more = "") => run(`${JOB} -o out/%d.rgba${more}`).stderr;
  again();
  const first = contentsOf(path("out"));
  write("out/3.rgba", "cut short");
  expect(again(" --threads 1")).toBe("Keeping 6 of 7 frames from an earlier run of this same job.\nWrote out/3.rgba\n");
  expect(contentsOf(path("out"))).toEqual(first);

  expect(again(" --mouse 1,1")).not.toContain("Keeping");
  write("tint.glsl", "const vec4 tint = vec4(0.1);");
  expect(again(" --mouse 1,1 --range 0-1")).not.toContain("Keeping");
  expect(again(" --mouse 1,1")).toContain("Keeping 2 of 7");
});

test("a killed job resumes with nothing lost and nothing left over", async () => {
  const { run, start, path } = workspace(FILES);
  const job = "render a.glsl --size 9x7 --frames 300 -o";
  const child = start(`${job} out/%d.rgba`);
  await vi.waitUntil(() => existsSync(path("out/3.rgba")), { interval: 1, timeout: 30_000 });
  child.kill("SIGKILL");
  await once(child, "close");
  expect(run(`${job} out/%d.rgba`).stderr).toContain("Keeping");
  const frames = Array.from({ length: 300 }, (_, number) => readFileSync(path(`out/${number}.rgba`)));
  expect(Buffer.concat(frames).equals(run(`${job} - --format rgba`).stdout)).toBe(true);
  expect(readdirSync(path("out"))).toHaveLength(301);
});

test("an interrupted render leaves no partial file", async () => {
  const { start, folder } = workspace(FILES);
  const child = start("render a.glsl --size 8x8 --frames 999999 -o long.rgba");
  await vi.waitUntil(() => readdirSync(folder).length > 2, { interval: 5, timeout: 30_000 });
  child.kill("SIGINT");
  expect([(await once(child, "close"))[0], readdirSync(folder)]).toEqual([130, Object.keys(FILES)]);
});
