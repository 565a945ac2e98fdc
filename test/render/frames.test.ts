/** The renderer, on the thread and the unshared memory that an ordinary page has. */
import { expect, test } from "vitest";
import { loadProject } from "../../src/project/load.ts";
import { CpuDevice } from "../../src/render/cpu/device.ts";
import { LocalExecutor } from "../../src/render/cpu/local-executor.ts";
import { FrameSource } from "../../src/render/frames.ts";
import { planJob } from "../../src/render/job.ts";
import { placeholderMedia } from "../../src/render/placeholder.ts";
import { Renderer } from "../../src/render/renderer.ts";
import { shader } from "../cli/run.ts";

const device = new CpuDevice(new LocalExecutor());

async function open(text) {
  const program = await loadProject({ name: "test.glsl", text });
  const source = new FrameSource(new Renderer(device, program, { loadMedia: async (c) => placeholderMedia(c) }));
  return async (settings = {}, numbers = [0], control) => {
    const frames = [];
    const job = planJob(program, { width: 1, height: 1, depth: 32, ...settings });
    for await (const {
      strips: [texels],
    } of source.frames(job, numbers, control))
      frames.push(...texels);
    return frames;
  };
}

const draw = async (text, ...rest) => (await open(text))(...rest);

/** A Shadertoy project. Each pass is its code, and the names of what its channels read. */
function project(passes) {
  const ids = { A: 257, B: 258, cube: 41, image: 37 };
  const renderpass = Object.entries(passes).map(([name, [code, ...reads]]) => ({
    name: { A: "Buffer A", B: "Buffer B", cube: "Cube A", image: "Image" }[name],
    type: { cube: "cubemap", image: "image" }[name] ?? "buffer",
    code,
    outputs: [{ id: ids[name], channel: 0 }],
    inputs: reads.map((read, channel) => {
      const [source, filter = "nearest"] = read.split(" ");
      const ctype = { cube: "cubemap", keyboard: "keyboard" }[source] ?? "buffer";
      const src = source === "cube" ? "/media/previz/cubemap00.png" : "";
      return { id: ids[source] ?? 33, channel, ctype, src, sampler: { filter, wrap: "clamp", vflip: "true" } };
    }),
  }));
  return JSON.stringify({ Shader: { ver: "0.1", info: { id: "test", name: "test" }, renderpass } });
}

const fetchFrom = (channel) => `texelFetch(iChannel${channel}, ivec2(p), 0)`;

test("pictures come top row first, opaque, from pixel centres", async () => {
  const pixels = await draw(shader("vec4(p, iResolution.y, 0.25)"), { width: 1, height: 2 });
  expect(pixels).toEqual([0.5, 1.5, 2, 1, 0.5, 0.5, 2, 1]);
});

test("bytes are rounded and clamped, and NaN is black without harming its neighbours", async () => {
  const render = await open(shader("sqrt(v)", "uniform vec4 v;"));
  expect(await render({ depth: 8, set: { v: [0.25, 9, 0.01, 0] } })).toEqual([128, 255, 26, 255]);
  expect(await render({ depth: 8, set: { v: [-0.5, 0.25, -0.5, 0] } })).toEqual([0, 128, 0, 255]);
  expect(await render({ depth: 16, set: { v: [-0.5, 0.25, 9, 0] } })).toEqual([0, 0.5, 1, 1]);
});

test("frame n is at time + n / fps", async () => {
  const frames = await draw(shader("vec4(iTime, iFrame, iTimeDelta, 1)"), { time: 2, fps: 4 }, [0, 1, 6, 7, 8]);
  expect(frames).toEqual([0, 1, 6, 7, 8].flatMap((n) => [2 + n / 4, n, 0.25, 1]));
});

test("the date runs on with time, and the mouse is where it is put", async () => {
  const date = new Date("2024-02-29T23:59:59Z");
  expect(await draw(shader("iDate"), { date, time: 3, transparent: true })).toEqual([2024, 2, 1, 2]);
  expect(await draw(shader("iMouse"), { mouse: [1, 2, 3, 4], transparent: true })).toEqual([1, 2, 3, 4]);
});

test("samples average over the pixel, each with fresh globals", async () => {
  const render = await open(shader("vec4(step(0.75, p), ++count, 1)", "float count;"));
  expect(await render({ samples: 4 })).toEqual([0.25, 0.25, 1, 1]);
  expect(await render({ samples: 16 })).toEqual([0.25, 0.25, 1, 1]);
  expect(await draw(shader("vec4(p, 0, 1)"), { samples: 7 })).toEqual([expect.closeTo(0.5), expect.closeTo(0.5), 0, 1]);
});

test("a discarded sample is clear, and tints nothing", async () => {
  const cut = "float cut(float x) { for (int i = 0; i < 3; i++) if (x < 0.5) discard; return 1.; }";
  const render = await open(shader("vec4(0.5); for (int i = 0; float(i) < cut(p.x); i++) c = vec4(1, 0.5, 0, 1)", cut));
  expect(await render({ samples: 4, transparent: true })).toEqual([1, 0.5, 0, 0.5]);
  expect(await render({ samples: 4 })).toEqual([0.5, 0.25, 0, 1]);
  const always = await open("void mainImage(out vec4 c, vec2 p) { c = vec4(1); discard; }");
  expect([await always(), await always({ transparent: true })]).toEqual([
    [0, 0, 0, 1],
    [0, 0, 0, 0],
  ]);
});

test("motion blur averages the moments for which the shutter is open", async () => {
  const frames = await draw(shader("vec4(iTime)"), { time: 1, fps: 1, motionBlur: 4, shutter: 1 }, [0, 1]);
  expect([frames[0], frames[4]]).toEqual([expect.closeTo(1.375, 5), expect.closeTo(2.375, 5)]);
});

const counters = project({
  A: [shader(`vec4(${fetchFrom(0)}.x + 1., ${fetchFrom(1)}.x, iTime, 0)`), "A", "B"],
  B: [shader(`10. * ${fetchFrom(0)}`), "A"],
  image: [shader(`vec4(${fetchFrom(0)}.xy, ${fetchFrom(1)}.x, 1)`), "A", "B"],
});
const countersAt = (frame) => [frame + 1, 10 * frame, 10 * (frame + 1), 1];

test("a pass reads this frame of earlier passes, and the last frame of itself and later ones", async () => {
  expect(await draw(counters, {}, [0, 1, 2, 5])).toEqual([0, 1, 2, 5].flatMap(countersAt));
});

test("with feedback, a time is reached by playing from the start, in whatever order times are asked for", async () => {
  const render = await open(counters);
  for (const time of [2, 3, 3, 1]) expect(await render({ time, fps: 4 })).toEqual(countersAt(4 * time));
  expect(await render({ time: 2, fps: 8 })).toEqual(countersAt(16));
  await expect(render({ time: -1 })).rejects.toThrow("has no frames before that");
});

test("motion blur leaves a feedback project's history as it was", async () => {
  expect(await draw(counters, { motionBlur: 2 }, [0, 1, 2])).toEqual([0, 1, 2].flatMap(countersAt));
});

test("a buffer's mip levels follow it from frame to frame", async () => {
  const text = project({
    A: [shader("vec4(p, iFrame, 1)")],
    image: [shader("textureLod(iChannel0, vec2(0.1), 9.)"), "A mipmap"],
  });
  const frames = await draw(text, { width: 4, height: 4 }, [0, 3]);
  expect([frames.slice(0, 4), frames.slice(-4)]).toEqual([
    [2, 2, 0, 1],
    [2, 2, 3, 1],
  ]);
});

test("Cube A holds each direction's own colour", async () => {
  const text = project({
    cube: ["void mainCubemap(out vec4 c, vec2 p, vec3 origin, vec3 ray) { c = vec4(ray, 1); }"],
    image: [shader("texture(iChannel0, vec3(p.x - 1.5, 0.3, -0.4))"), "cube linear"],
  });
  const expected = [-1, 0, 1].flatMap((x) => [...[x, 0.3, -0.4].map((v) => v / Math.hypot(x, 0.3, 0.4)), 1]);
  expect(await draw(text, { width: 3 })).toEqual(expected.map((value) => expect.closeTo(value, 2)));
});

test("a held key is down in every frame, and pressed only in the first", async () => {
  const key = (code, row) => `texelFetch(iChannel0, ivec2(${code}, ${row}), 0).x`;
  const text = project({ image: [shader(`vec4(${key(65, 0)}, ${key(65, 1)}, ${key(66, 0)}, 1)`), "keyboard"] });
  expect(await draw(text, { keys: [65] }, [0, 1])).toEqual([1, 1, 0, 1, 1, 0, 0, 1]);
});

test("settings are checked against the shader's own uniforms", async () => {
  const render = await open(shader("vec4(tint * float(steps), 1)", "uniform vec3 tint; uniform int steps;"));
  expect(await render({ set: { tint: "#f00", steps: "2" } })).toEqual([2, 0, 0, 1]);
  expect(await render({ set: { tint: 0.5, steps: 1 } })).toEqual([0.5, 0.5, 0.5, 1]);
  await expect(render({ set: { tnit: 1 } })).rejects.toThrow(
    "no uniform or parameter `tnit` to set. Did you mean `tint`?",
  );
  await expect(render({ set: { tint: "1,2" } })).rejects.toThrow(
    "`tint` has type vec3, so it takes 3 numbers, not `1,2`.",
  );
  await expect(render({ set: { steps: "" } })).rejects.toThrow("it takes 1 number");
  await expect(render({ set: { steps: 1.5 } })).rejects.toThrow("`steps` has type int, which cannot hold `1.5`.");
  await expect(render({ width: 1e6 })).rejects.toThrow("each side must be a whole number from 1 to 16384");
  await expect(render({ time: Number.NaN })).rejects.toThrow("time must be a number");
});
