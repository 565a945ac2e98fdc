import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { sphere } from "../../dist/index.js";
import { meshScene, writeMesh } from "../../dist/node/index.js";
import { stitch } from "../../src/mesh/contour/stitch.ts";
import { MESH_LIMITS } from "../../src/mesh/limits.ts";
import { ball, brick, cube, meshOf, rotation } from "./fields.ts";

const STATED = { ...MESH_LIMITS };
afterEach(() => {
  Object.assign(MESH_LIMITS, STATED);
  vi.restoreAllMocks();
});

const foam = (frequency) => (p) =>
  p
    .mul(frequency)
    .sin()
    .dot(p.mul(frequency).cos().swizzle("yzx"))
    .div(2 * frequency);

/** Ends as soon as the work proper has begun. */
const outcomeOf = (field, options) => {
  const onProgress = () => {
    throw new Error("begun");
  };
  return meshOf(field, { bounds: cube(1), ...options, onProgress }).catch((error) => error.message);
};

test.each([
  [4096, "The surface is too large to hold"],
  [800, "The mesh needs more than 20,000,000 triangles"],
])("a foam at resolution %d is refused from a sample", async (resolution, message) => {
  expect(await outcomeOf(foam(100), { resolution })).toContain(message);
});

test.each([
  ["a foam", foam(12), { resolution: 128 }],
  ["a foam that is not merged", foam(9), { resolution: 128, tolerance: 0 }],
  ["a ball", ball(0.9), { resolution: 200 }],
  ["a block", brick([0.6, 0.6, 0.6], rotation(0.3, 0.2, 0.1)), { resolution: 200 }],
])("%s that just fits is not refused from its sample", async (_, field, options) => {
  const { triangles } = await meshOf(field, { bounds: cube(1), ...options });
  MESH_LIMITS.triangles = Math.max(triangles.length / 3, 20_000);
  expect(await outcomeOf(field, options)).toBe("begun");
});

test("no chunk is still under way once a mesh has failed", async () => {
  let [begun, ended] = [0, 0];
  const stitcher = async (stitching) => {
    if (begun++ === 0) throw new Error("spoilt");
    await setTimeout(50);
    ended++;
    return stitch(stitching);
  };
  await expect(meshOf(ball(1), { resolution: 100 }, undefined, stitcher)).rejects.toThrow("spoilt");
  expect([begun, ended]).toEqual([8, 7]);
});

test("a file that fails midway leaves the old one whole", async () => {
  const folder = mkdtempSync(join(tmpdir(), "marchlight-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const mesh = await meshOf(ball(1), { resolution: 16 });
  writeFileSync(join(folder, "a.obj"), "old");
  const broken = { ...mesh, wedges: { ...mesh.wedges, normals: mesh.wedges.normals.subarray(3) } };
  await expect(writeMesh(join(folder, "a.obj"), broken)).rejects.toThrow(TypeError);
  expect([readdirSync(folder), readFileSync(join(folder, "a.obj"), "utf8")]).toEqual([["a.obj"], "old"]);
});

const BALL = { resolution: 200, threads: 2 };
const volumeOfBall = async () => (await meshScene(sphere(1), BALL)).volume;

test("a mesh can be aborted among its chunks, and the next is whole", async () => {
  const stop = new AbortController();
  const onProgress = () => stop.abort(new Error("enough"));
  await expect(meshScene(sphere(1), { ...BALL, signal: stop.signal, onProgress })).rejects.toThrow("enough");
  expect(await volumeOfBall()).toBeCloseTo((4 / 3) * Math.PI, 1);
});

test("a thread that crashes fails its mesh, and the next is whole", async () => {
  const { postMessage } = Worker.prototype;
  let calls = 0;
  vi.spyOn(Worker.prototype, "postMessage").mockImplementation(function (order, transfers) {
    postMessage.call(this, order.kind === "call" && ++calls === 5 ? { ...order, input: null } : order, transfers);
  });
  await expect(meshScene(sphere(1), BALL)).rejects.toThrow("null");
  expect(await volumeOfBall()).toBeCloseTo((4 / 3) * Math.PI, 1);
});
