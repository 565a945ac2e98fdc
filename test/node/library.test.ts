import { symlinkSync } from "node:fs";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { compile, compileFile, compileFunction, MarchlightError } from "../../dist/node/index.js";
import { cgroupQuota } from "../../src/node/cpus.ts";
import { shader, workspace } from "../cli/run.ts";

const ONE = { width: 1, height: 1 };
const renderWhite = async (options) => (await compile(shader("vec4(1)"))).render(options);
const png = (width, height, bytes) =>
  sharp(Buffer.from(bytes), { raw: { width, height, channels: 3 } })
    .png()
    .toBuffer();

describe("rendering", () => {
  test.each(["wasm", "auto"])("%s gives the same bits on any number of threads", async (backend) => {
    const pictures = [];
    for (const threads of [1, 2, 5]) {
      const compiled = await compileFile("examples/04-ground.glsl", { backend, threads });
      pictures.push(Buffer.from((await compiled.render({ width: 203, height: 77, depth: 32 })).pixels.buffer));
    }
    expect(pictures.map((picture) => picture.equals(pictures[0]))).toEqual([true, true, true]);
  });

  test.each([
    [() => compile(Buffer.from("x")), "A shader's text must be a string, but is an instance of Buffer."],
    [() => compile({ Shader: {} }), "A shader's text must be a string, but is an instance of Object."],
    [() => compileFunction(undefined, "map"), "A shader's text must be a string, but is undefined."],
    [() => compileFile(new URL("file:///a.glsl")), "A shader's path must be a string, but is an instance of URL."],
    [() => compile("", { mediaFolders: "media" }), 'mediaFolders must be an array, but is "media".'],
    [() => renderWhite({ date: "2024-01-01" }), 'date must be a Date, but is "2024-01-01".'],
    [() => renderWhite({ mouse: { x: 1 } }), "mouse must be an array, but is an instance of Object."],
    [() => renderWhite({ keys: 37 }), "keys must be an array, but is 37."],
    [
      () => renderWhite({ signal: new AbortController() }),
      "signal must be an AbortSignal, but is an instance of AbortController.",
    ],
    [() => renderWhite({ width: "64" }), 'width must be a number, but is "64".'],
    [() => renderWhite({ transparent: "false" }), 'transparent must be true or false, but is "false".'],
    [() => renderWhite({ set: new Map() }), "set must be an object, but is an instance of Map."],
    [() => compile("", null), "The options must be an object, but is null."],
    [() => compile("", { defines: { STEPS: 5 } }), "defines[STEPS] must be a string, but is 5."],
    [async () => (await compileFunction("float f(float x) { return x; }", "f")).batch([[1], [2]]), "one flat array"],
  ])("a value of the wrong kind is refused in words: %#", (call, message) => expect(call()).rejects.toThrow(message));

  test("a large picture of floats, which is drawn in strips, has every row and derivative in place", async () => {
    const [width, height] = [16_000, 523];
    const compiled = await compile(shader("vec4(p, dFdy(p.y * p.y), iResolution.y)"));
    const { pixels } = await compiled.render({ width, height, depth: 32, transparent: true });
    const rows = Array.from({ length: height }, (_, row) => row);
    const lastOf = (row) => [...pixels.subarray(4 * width * (row + 1) - 4, 4 * width * (row + 1))];
    const expectedAt = (y) => [width - 0.5, y + 0.5, 2 * (y - (y % 2) + 1), height];
    expect(rows.map(lastOf)).toEqual(rows.map((row) => expectedAt(height - 1 - row)));
  });

  test("the teaching sphere covers the disc that geometry predicts", async () => {
    const { pixels } = await (await compileFile("examples/02-sphere.glsl")).render({ width: 400, height: 400 });
    const radius = 200 * 2 * Math.tan(Math.asin(1 / 3));
    const white = pixels.filter((value, i) => i % 4 === 0 && value === 255).length;
    expect(white / (Math.PI * radius ** 2)).toBeCloseTo(1, 2);
  });

  test("frames stay the caller's own, and progress rises to 1", async () => {
    const compiled = await compile(shader("vec4(float(iFrame) / 255.)"));
    const [frames, progress] = [[], []];
    for await (const frame of compiled.frames({ ...ONE, first: 3, frames: 6, onProgress: (f) => progress.push(f) })) {
      frames.push(frame);
    }
    expect(frames.map(({ number, pixels }) => [number, pixels[0]])).toEqual([3, 4, 5, 6, 7, 8].map((n) => [n, n]));
    expect([progress.toSorted((a, b) => a - b), progress.at(-1)]).toEqual([progress, 1]);
  });

  test("encoded images hold the colours, the depth and the alpha", async () => {
    const compiled = await compile(shader("vec4(0.2, 0.4, 0.123456, 0.6)"));
    const decode = async (options) => [
      ...(await sharp(await compiled.renderImage({ ...ONE, ...options }))
        .raw()
        .toBuffer()),
    ];
    expect(await decode({})).toEqual([51, 102, 31]);
    expect(await decode({ transparent: true })).toEqual([51, 102, 31, 153]);
    expect(await decode({ format: "webp", quality: 100 })).toEqual([51, 102, 31]);
    expect(await decode({ format: "jpeg" })).toEqual([51, 102, 31].map((value) => expect.closeTo(value, -0.7)));
    const deep = sharp(await compiled.renderImage({ ...ONE, depth: 16, transparent: true }));
    const words = await deep.toColourspace("rgb16").raw({ depth: "ushort" }).toBuffer();
    expect([0, 2, 4, 6].map((at) => words.readUInt16LE(at))).toEqual([13107, 26214, 8091, 39321]);
    await expect(decode({ format: "jpeg", transparent: true })).rejects.toThrow("jpeg format cannot be transparent");
  });

  test("a disposed shader says so", async () => {
    const compiled = await compile(shader("vec4(1)"));
    compiled.dispose();
    await expect(compiled.render()).rejects.toThrow("disposed");
  });
});

describe("files", () => {
  const sampling = (path) => shader("texture(iChannel0, p / iResolution.xy)", `#iChannel0 "${path}"`);
  const json = (src, type = "texture", at = "vec2(0)") =>
    JSON.stringify({
      info: {},
      renderpass: [
        {
          type: "image",
          code: shader(`texture(iChannel0, ${at})`),
          outputs: [],
          inputs: [{ id: 1, channel: 0, type, filepath: src, sampler: { filter: "nearest", wrap: "clamp" } }],
        },
      ],
    });

  test("text reads no file unless its folder is allowed", async () => {
    const { path } = workspace({ "lib/red.glsl": "const vec4 RED = vec4(1, 0, 0, 1);", "private.glsl": "vec4 RED;" });
    symlinkSync(path("private.glsl"), path("lib/link.glsl"));
    const including = (name) => shader("RED", `#include "${name}"`);
    await expect(compile(including(path("lib/red.glsl")))).rejects.toThrow(MarchlightError);
    for (const options of [{ folder: path("lib") }, { includeFolders: [path("lib")] }]) {
      expect([...(await (await compile(including("red.glsl"), options)).render(ONE)).pixels]).toEqual([255, 0, 0, 255]);
      for (const name of ["../private.glsl", "link.glsl"])
        await expect(compile(including(name), options)).rejects.toThrow(name);
    }
  });

  test("an image is upright, and text reaches it only when allowed", async () => {
    const { path, folder } = workspace({ "a.png": await png(1, 2, [10, 20, 30, 40, 50, 60]) });
    const { pixels } = await (await compile(sampling("a.png"), { folder })).render({ width: 1, height: 2 });
    expect([...pixels]).toEqual([10, 20, 30, 255, 40, 50, 60, 255]);
    await expect(compile(sampling(path("a.png")))).rejects.toThrow("this shader may read no such file");
  });

  test("a path in a JSON file stays inside the media folder", async () => {
    const image = await png(1, 1, [1, 2, 3]);
    const { path, write } = workspace({
      "private.png": image,
      "media/stock.png": image,
      "ok.json": json("/media/a/stock.png"),
    });
    expect([...(await (await compileFile(path("ok.json"))).render(ONE)).pixels]).toEqual([1, 2, 3, 255]);
    for (const src of ["../private.png", path("private.png"), "private.png"]) {
      write("bad.json", json(src));
      await expect(compileFile(path("bad.json"))).rejects.toThrow(`Put it at:\n  ${path("media/private.png")}`);
    }
  });

  test("a volume and a cube are read from Shadertoy's own files", async () => {
    const header = Buffer.from(Uint32Array.of(0x4e4942, 2, 1, 2, 1).buffer);
    const faces = ["", "_1", "_2", "_3", "_4", "_5"].map(async (end, i) => [
      `media/sky${end}.png`,
      await png(1, 1, [i, 0, 0]),
    ]);
    const { path, write } = workspace({
      ...Object.fromEntries(await Promise.all(faces)),
      "media/grey.bin": Buffer.concat([header, Buffer.of(10, 20, 30, 40)]),
      "volume.json": json("/media/a/grey.bin", "volume", "vec3(0.25, 0.5, 0.75)"),
      "cube.json": json("/media/a/sky.png", "cubemap", "vec3(0, -1, 0)"),
    });
    const colorOf = async (name) => [...(await (await compileFile(path(name))).render(ONE)).pixels];
    expect(await colorOf("volume.json")).toEqual([30, 0, 0, 255]);
    expect(await colorOf("cube.json")).toEqual([3, 0, 0, 255]);
    write("media/grey.bin", header);
    await expect(colorOf("volume.json")).rejects.toThrow("grey.bin is damaged");
  });

  test("a placeholder comes with a warning, and a damaged image with its name", async () => {
    const { folder } = workspace({
      "cut.png": (
        await png(
          9,
          9,
          Array.from({ length: 243 }, (_, i) => i * i),
        )
      ).subarray(0, 120),
    });
    const { warnings } = await compile(sampling("gone.png"), { placeholderMedia: true });
    expect(warnings.map(({ message }) => message)).toEqual(["iChannel0 has generated noise in place of gone.png."]);
    await expect(compile(sampling("cut.png"), { folder })).rejects.toThrow("cut.png is damaged");
  });

  test("a scene file is never run", async () => {
    const { path } = workspace({ "scene.js": "throw new Error('ran');" });
    await expect(compileFile(path("scene.js"))).rejects.toThrow("Calls that take a shader never run one");
  });
});

describe("functions", () => {
  const text = `
    uniform float radius;
    float scale = 2.;
    struct Hit { vec2 at; uint id; bool inside; };
    float map(vec3 p) { return length(p) - radius - iTime; }
    Hit map(mat2 m, inout int count, out float size) { size = scale++; count++; return Hit(m[1], 0xffffffffu, true); }`;

  test("one call, with uniforms", async () => {
    const map = await compileFunction(text, "map(vec3)");
    expect(await map.call([0, 3, 4])).toBe(5);
    expect(await map.callWith({ time: 2, set: { radius: 1 } }, [0, 3, 4])).toBe(2);
    await expect(map.call([1, 2])).rejects.toThrow("These arguments do not fit `map`, which takes:\n  map(vec3)");
  });

  test("structs, matrices and out parameters", async () => {
    const map = await compileFunction(text, "map(mat2, int, float)");
    const expected = { result: { at: [3, 4], id: 2 ** 32 - 1, inside: true }, count: -6, size: 2 };
    expect(
      await map.call(
        [
          [1, 2],
          [3, 4],
        ],
        -7,
      ),
    ).toEqual(expected);
  });

  test("a batch larger than one piece", async () => {
    const map = await compileFunction(text, "map(vec3)");
    const points = new Float32Array(3 * 400_001).map((_, i) => Math.sin(i));
    const distances = await map.batch(points);
    const errors = distances.map((distance, i) =>
      Math.abs(distance - Math.hypot(...points.subarray(3 * i, 3 * i + 3))),
    );
    expect([distances.length, errors.every((error) => error < 1e-6)]).toEqual([400_001, true]);
    await expect(map.batch([1, 2])).rejects.toThrow("holds 3 numbers for each call");
  });

  test("a wrong or ambiguous name is explained", async () => {
    await expect(compileFunction(text, "mpa")).rejects.toThrow("no function `mpa`. Did you mean `map`?");
    await expect(compileFunction(text, "map")).rejects.toThrow(
      "Name one in full:\n  map(vec3)\n  map(mat2, int, float)",
    );
  });
});

test("the CPU quota is the tightest on the way up the cgroup tree", () => {
  const quotaOf = (files) => cgroupQuota(workspace(files).folder);
  const version2 = { "proc/self/cgroup": "0::/pod/box\n", "sys/fs/cgroup/pod/box/cpu.max": "max 100000\n" };
  expect(quotaOf(version2)).toBe(Number.POSITIVE_INFINITY);
  expect(quotaOf({ ...version2, "sys/fs/cgroup/pod/cpu.max": "250000 100000\n" })).toBe(2.5);
  const version1 = {
    "proc/self/cgroup": "5:memory:/docker/1\n4:cpu,cpuacct:/docker/1\n",
    "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us": "50000\n",
    "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us": "100000\n",
  };
  expect([quotaOf(version1), quotaOf({})]).toEqual([0.5, Number.POSITIVE_INFINITY]);
});

test("a parameter named result does not hide the return value", async () => {
  const fn = await compileFunction("float f(out float result) { result = 1.; return 2.; }", "f");
  expect(await fn.call()).toEqual({ result: 1, return: 2 });
});

test("a path in place of a shader's text is named as such, and the reverse", async () => {
  await expect(compile("my shaders/a.glsl")).rejects.toThrow("To read a file, call `compileFile`");
  await expect(compileFile(shader("vec4(1)"))).rejects.toThrow("To compile text, call `compile`");
});

test("an option under a wrong name is not passed over", async () => {
  const white = await compile(shader("vec4(1)"));
  await expect(white.render({ size: "8x8" })).rejects.toThrow("no option `size`. Give `width` and `height`.");
  await expect(white.renderImage({ timeout: 5 })).rejects.toThrow("AbortSignal.timeout");
  await expect(white.render({ heigth: 8 })).rejects.toThrow("no option `heigth`. Did you mean `height`?");
  expect((await white.render({ width: 1, height: 1, title: "mine" })).pixels).toHaveLength(4);
});
