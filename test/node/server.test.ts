/** What a server needs from the pool. Order is asserted, never time. */
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { compile } from "../../dist/node/index.js";
import { shader } from "../cli/run.ts";

const looping = (turns) =>
  `void mainImage(out vec4 c, vec2 p) { for (int i = 0; i < ${turns}; i++) c += sin(c + p.x); }`;
/** Minutes of work at 4000x4000. */
const SLOW = looping(20_000);

test.each([
  ["a slow render", SLOW],
  ["a render whose every tile is slow", looping(2_000_000)],
])("%s holds up no other, and stops when told", async (_, text) => {
  const [bad, good] = [await compile(text), await compile(shader("vec4(iTime)"))];
  const controller = new AbortController();
  const outcome = bad.render({ width: 4000, height: 4000, signal: controller.signal }).catch((error) => error);
  await new Promise((resolve) => setTimeout(resolve, 30));
  const frames = await Promise.all([0.2, 0.4, 0.6].map((time) => good.render({ width: 64, height: 64, time })));
  expect(frames.map(({ pixels }) => pixels.at(-2))).toEqual([51, 102, 153]);
  controller.abort("enough");
  expect(await outcome).toBe("enough");
});

test("a small render does not wait behind a large one of the same shader", async () => {
  const slow = await compile(SLOW);
  const controller = new AbortController();
  const large = slow.render({ width: 4000, height: 4000, signal: controller.signal }).catch((error) => error);
  await slow.render({ width: 8, height: 8 });
  controller.abort("enough");
  expect(await large).toBe("enough");
});

test("a throwing progress callback ends only its own render", async () => {
  const slow = await compile(SLOW);
  const onProgress = () => {
    throw new Error("mine");
  };
  await expect(slow.render({ onProgress })).rejects.toThrow("mine");
  expect((await slow.render({ width: 1, height: 1 })).pixels[3]).toBe(255);
});

test("an idle pool lets the process exit, even with frames left unread", () => {
  const script = `
    import { compile } from "./dist/node/index.js";
    const frames = (await compile(${JSON.stringify(shader("vec4(1)"))})).frames({ width: 8, height: 8, frames: 99 });
    console.log((await frames.next()).value.pixels.length);`;
  const { status, stdout } = spawnSync(process.execPath, ["--input-type=module", "-e", script], { timeout: 30_000 });
  expect([status, stdout.toString()]).toEqual([0, "256\n"]);
});

test("a process can exit in mid-render", () => {
  const script = `
    import { compile } from "./dist/node/index.js";
    (await compile(${JSON.stringify(SLOW)})).render({ onProgress: (done) => done > 0 && process.exit(7) });`;
  const { status, stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", script], { timeout: 30_000 });
  expect([status, stderr.toString()]).toEqual([7, ""]);
});
