import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { resolve } from "node:path";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { defineFunction } from "../../src/ir/builder.ts";
import { BOOL, INT, VEC2, VEC3, VEC4, VOID } from "../../src/ir/types.ts";
import { openGpuDevice, openHardwareDevice } from "../../src/node/gpu.ts";
import type { ComputeDevice } from "../../src/render/device.ts";
import { isWorthChoosing } from "../../src/render/webgpu/device.ts";
import { Tiler } from "../../src/render/webgpu/tiles.ts";
import { shader, workspace } from "../cli/run.ts";
import { dawnInstance, hasDawn } from "../support/dawn.ts";

describe("tiles", () => {
  /** The tiles that cover a picture whose cells each take `cost` milliseconds. */
  async function tilesOf(width: number, height: number, cost: number) {
    const tiles = [];
    let clock = 0;
    await new Tiler(() => clock).cover(width, height, async ([left, bottom, right, top]) => {
      tiles.push({ left, bottom, right, top, cells: (right - left) * (top - bottom) });
      clock += cost * tiles.at(-1).cells;
    });
    return tiles;
  }

  it("cover every cell once, and split no quad", async () => {
    const side = fc.integer({ min: 1, max: 700 });
    const covers = async (width: number, height: number, cost: number) => {
      const counts = new Uint8Array(width * height);
      for (const { left, bottom, right, top } of await tilesOf(width, height, cost)) {
        expect((left | bottom) & 1).toBe(0);
        for (let y = bottom; y < top; y++) for (let x = left; x < right; x++) counts[y * width + x]++;
      }
      expect(counts.every((count) => count === 1)).toBe(true);
    };
    await fc.assert(fc.asyncProperty(side, side, fc.constantFrom(0, 1e-4, 0.005, 1), covers), { seed: 1, numRuns: 40 });
  });

  it("stay short for a heavy shader, and become few for a light one", async () => {
    const heavy = await tilesOf(7680, 4320, 0.002);
    expect(Math.max(...heavy.map(({ cells }) => cells * 0.002))).toBeLessThanOrEqual(50);
    expect((await tilesOf(1920, 1080, 1e-6)).length).toBeLessThan(16);
  });
});

it.each([
  [{ vendor: "nvidia", device: "nvidia-h100" }, ["float32-filterable"], true],
  [{ vendor: "nvidia", device: "nvidia-h100" }, [], false],
  [{ vendor: "mesa", device: "llvmpipe-llvm-19" }, ["float32-filterable"], false],
  [{ vendor: "other", isFallbackAdapter: true }, ["float32-filterable"], false],
])("the automatic choice of %j with %j is %s", (info, features, isChosen) => {
  expect(isWorthChoosing({ info, features: new Set(features) })).toBe(isChosen);
});

it("says what to install when the webgpu package is missing", () => {
  const { path, folder } = workspace({ "a.glsl": shader("vec4(1)") });
  for (const name of ["dist", "package.json"]) cpSync(name, path(name), { recursive: true });
  mkdirSync(path("node_modules"));
  for (const name of readdirSync("node_modules")) {
    if (name !== "webgpu") symlinkSync(resolve("node_modules", name), path(`node_modules/${name}`));
  }
  const line = "dist/cli/main.js render a.glsl --backend gpu".split(" ");
  const { status, stderr } = spawnSync(process.execPath, line, { cwd: folder, encoding: "utf8" });
  expect([status, stderr]).toEqual([1, expect.stringContaining("Run `npm install webgpu`")]);
});

describe.runIf(hasDawn)("on Dawn", () => {
  let device: ComputeDevice;
  beforeAll(async () => {
    device = await openGpuDevice();
  });
  afterAll(() => device.dispose());

  const NOTHING = { uniforms: new Map(), images: new Map(), buffers: new Map() };
  const flat = (side: number) => ({
    dimension: "2d",
    format: "rgba8",
    width: side,
    height: side,
    depth: 1,
    mipmaps: false,
  });
  const pixelEntry = (write) => ({ kind: "pixel", main: defineFunction("main", { pixel: VEC2 }, VEC4, write) });

  it.runIf(process.env.VK_ICD_FILENAMES?.includes("swiftshader") && process.platform === "linux")(
    "a software adapter is never chosen automatically",
    async () => {
      expect(isWorthChoosing(await (await dawnInstance()).requestAdapter())).toBe(false);
      expect(await openHardwareDevice()).toBeUndefined();
    },
  );

  it("a batch of several tiles stores unpadded elements, and clamps its indices", async () => {
    const [source, points, odd] = [
      ["source", INT],
      ["points", VEC3],
      ["odd", BOOL],
    ].map(([name, element]) => ({ name, element }));
    const main = defineFunction("main", { item: INT }, VOID, (b, item) => {
      b.bufferStore(points, item, b.vector(item, b.bufferLoad(source, item.sub(1)), 7).toFloat());
      b.bufferStore(odd, item, item.and(1).eq(1));
    });
    const count = 10_001;
    const buffers = new Map(
      Object.entries({ source: 2, points: 3 * count, odd: count }).map(([name, words]) => [
        name,
        device.createBuffer(words),
      ]),
    );
    buffers.get("source").write(Int32Array.of(5, 6));
    await (await device.compileBatch({ kind: "batch", main })).run(count, { ...NOTHING, buffers });
    const items = Array.from({ length: count }, (_, i) => i);
    expect([...new Float32Array(await buffers.get("points").read())]).toEqual(
      items.flatMap((i) => [i, i < 2 ? 5 : 6, 7]),
    );
    expect([...new Int32Array(await buffers.get("odd").read())]).toEqual(items.map((i) => (i % 2 ? -1 : 0)));
  });

  it("a draw stops between tiles when it is aborted", async () => {
    const kernel = await device.compilePixels(
      pixelEntry((_, pixel) => pixel.swizzle("xyxy")),
      "rgba8",
    );
    const stop = new AbortController();
    const onProgress = () => stop.abort(new Error("enough"));
    const drawing = kernel.draw({
      target: device.createImage(flat(256)),
      bindings: NOTHING,
      signal: stop.signal,
      onProgress,
    });
    await expect(drawing).rejects.toThrow("enough");
  });

  it("a shader beyond the device's limits is refused, and the device carries on", async () => {
    const sampler = { minFilter: "nearest", magFilter: "nearest", mipFilter: "none", wrap: "clamp" };
    const textures = Array.from({ length: 200 }, (_, i) => ({
      name: `t${i}`,
      dimension: "2d",
      format: "rgba8",
      sampler,
    }));
    const greedy = pixelEntry((b, pixel) =>
      textures.map((texture) => b.sample(texture, "level", [pixel, 0])).reduce((x, y) => x.add(y)),
    );
    await expect(device.compilePixels(greedy, "rgba8")).rejects.toThrow(
      /^This WebGPU device could not compile the shader:\n.*exceeds/,
    );
    expect([...(await device.createImage(flat(1)).read())]).toEqual([0, 0, 0, 0]);
  });

  it("the command line streams frames from it, top row first", () => {
    const { run } = workspace({ "a.glsl": shader("vec4(floor(p), iFrame, 0) / 255.") });
    const { stdout, stderr } = run("render a.glsl --backend gpu --size 1x2 --frames 2 --format rgba -o - --verbose");
    expect(stderr).toContain("Back end: WebGPU");
    expect([...stdout]).toEqual([0, 1, 0, 255, 0, 0, 0, 255, 0, 1, 1, 255, 0, 0, 1, 255]);
  });
});
