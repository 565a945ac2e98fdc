import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { toGlsl, toWgsl } from "../../dist/export.js";
import { box, param, plane, scene, sphere, time, torus, union } from "../../dist/index.js";
import { compile, compileScene, exportFile } from "../../dist/node/index.js";
import { lacks, shader, workspace } from "../cli/run.ts";
import { hasChromium, launchChromium, openModule } from "../support/chromium.ts";
import { dawnInstance, hasDawn } from "../support/dawn.ts";
import { agreement, colorCountOf } from "./pictures.ts";
import { jsonOf, PROJECTS } from "./projects.ts";

const MOMENT = { width: 64, height: 48, time: 1.5 };
const set = { size: 0.7 };

const SCENE = scene({
  shape: union([
    union([sphere(param("size", 1, { min: 0, max: 2 })), box([1, 1, 1]).translate([1, 0, 0])], { blend: 0.3 })
      .color("#df4955")
      .rotateY(time),
    torus(0.5, 0.2).translate([-1.5, 0, 0]),
    plane({ height: -1 }),
  ]),
  camera: { position: [0, 1.5, 5], target: [0, 0, 0], fov: 45 },
});

/** Leans on what GLSL ES 1.00 lacks and can be given. */
const MODERN = `uniform float size;
void mainImage(out vec4 c, vec2 p) {
  vec2 uv = p / iResolution.xy * transpose(mat2(1, .2, 0, 1));
  int n = clamp(int(p.x) >> 2, 1, 9) % 5, i = 0;
  while (i < n) { i++; if ((i & 1) == 0) continue; uv *= .9; }
  c = vec4(tanh(uv * size * iTime), round(p.y / 3.) / 20. + dFdy(p.y) * .1, 0);
}`;

async function pictureOf(compiled) {
  const { pixels } = await (await compiled).render({ ...MOMENT, set });
  expect(colorCountOf(pixels)).toBeGreaterThan(200);
  return pixels;
}

const exportedShader = (options) => exportFile(workspace({ "a.glsl": MODERN }).path("a.glsl"), { set, ...options });

const SUBJECTS = [
  [
    "a scene",
    () => compileScene(SCENE),
    (options) => (options.format === "wgsl" ? toWgsl : toGlsl)(SCENE, { set, ...options }),
  ],
  ["a shader", () => compile(MODERN), exportedShader],
] as const;

describe.runIf(hasChromium)("exported GLSL", () => {
  let [browser, reference] = [];
  beforeAll(async () => {
    browser = await launchChromium();
    reference = await openModule(browser, new URL("reference-page.ts", import.meta.url));
  });
  afterAll(() => browser.close());

  it.each(SUBJECTS)("of %s draws our picture as a Shadertoy shader", async (_, compiled, exported) => {
    const tabs = [{ type: "image", code: (await exported({})).text, inputs: [] }];
    const pixels = await reference.call("play", tabs, {}, { ...MOMENT, frames: 1 });
    expect(agreement(pixels, await pictureOf(compiled()), 4)).toBeGreaterThan(0.99);
  });

  it("of a crowd that moves draws our picture from its tables", async () => {
    const ball = (i) =>
      sphere(0.4)
        .color([i / 100, 0.5, 0.2])
        .translate([i % 10, time.add(i).sin(), i / 10]);
    const crowd = scene({ shape: union(Array.from({ length: 100 }, (_, i) => ball(i))), samples: 1 });
    const tabs = [{ type: "image", code: toGlsl(crowd).text, inputs: [] }];
    const pixels = await reference.call("play", tabs, {}, { ...MOMENT, frames: 1 });
    expect(agreement(pixels, (await (await compileScene(crowd)).render(MOMENT)).pixels, 4)).toBeGreaterThan(0.99);
  });

  it.each(SUBJECTS)("of %s draws our picture on WebGL 1, as in glslCanvas", async (_, compiled, exported) => {
    const { text, warnings } = await exported({ host: "glslcanvas" });
    expect(warnings).toEqual([]);
    const pixels = await reference.call("playOnCanvas", text, MOMENT);
    expect(agreement(pixels, await pictureOf(compiled()), 4)).toBeGreaterThan(0.99);
  });
});

describe.runIf(hasDawn)("exported WGSL", () => {
  it.each(SUBJECTS)(
    "of %s draws our picture upright, when set up as its comments say",
    async (_, compiled, exported) => {
      const { text } = await exported({ format: "wgsl" });
      const { globals } = await import("webgpu");
      const { GPUBufferUsage: buffer, GPUTextureUsage: texture, GPUMapMode } = globals;
      const device = await (await (await dawnInstance()).requestAdapter()).requestDevice();

      const values = new Float32Array(/uniform buffer of (\d+) bytes/.exec(text)[1] / 4);
      values.set([MOMENT.width, MOMENT.height], /at byte (\d+): width and height/.exec(text)[1] / 4);
      values.set([MOMENT.time], /at byte (\d+): seconds since the start/.exec(text)[1] / 4);
      const uniforms = device.createBuffer({ size: values.byteLength, usage: buffer.UNIFORM | buffer.COPY_DST });
      device.queue.writeBuffer(uniforms, 0, values);

      const [module, format, size] = [
        device.createShaderModule({ code: text }),
        "rgba8unorm",
        [MOMENT.width, MOMENT.height],
      ];
      const pipeline = device.createRenderPipeline({
        layout: "auto",
        vertex: { module },
        fragment: { module, targets: [{ format }] },
      });
      const target = device.createTexture({ size, format, usage: texture.RENDER_ATTACHMENT | texture.COPY_SRC });
      const result = device.createBuffer({ size: 4 * size[0] * size[1], usage: buffer.MAP_READ | buffer.COPY_DST });
      const encoder = device.createCommandEncoder();
      const pass = encoder.beginRenderPass({
        colorAttachments: [{ view: target.createView(), loadOp: "clear", storeOp: "store" }],
      });
      pass.setPipeline(pipeline);
      const entries = [{ binding: 0, resource: { buffer: uniforms } }];
      pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
      pass.draw(3);
      pass.end();
      encoder.copyTextureToBuffer({ texture: target }, { buffer: result, bytesPerRow: 4 * size[0] }, size);
      device.queue.submit([encoder.finish()]);
      await result.mapAsync(GPUMapMode.READ);
      const pixels = new Uint8Array(result.getMappedRange()).slice();
      device.destroy();
      expect(agreement(pixels, await pictureOf(compiled()), 4)).toBeGreaterThan(0.99);
    },
  );
});

describe("marchlight export", () => {
  const HASH = shader("vec4(uint(p.x) * 747796405u >> 24) / 255.");
  const PASSES = jsonOf(PROJECTS["feedback between two buffers"].tabs);

  it("writes a scene file with no buffers, however many shapes it has", () => {
    const balls = "Array.from({ length: 200 }, (_, i) => sphere(0.3).translate([i % 15, 0, i / 15]))";
    const { run, path } = workspace({
      "s.ts": `import { sphere, union } from "marchlight"; export default union(${balls});`,
    });
    expect(run("export s.ts -o s.glsl")).toMatchObject({ status: 0, stderr: "Wrote s.glsl\n" });
    expect(readFileSync(path("s.glsl"), "utf8")).not.toContain("uniform");
  });

  it("warns of a shader too long for drivers", () => {
    const crowd = union(Array.from({ length: 5000 }, (_, i) => sphere(0.3).translate([i % 50, 0, i / 50])));
    expect(toGlsl(crowd).warnings).toMatchObject([{ message: expect.stringMatching(/^This shader has [\d,]+ lines/) }]);
  });

  it.skipIf(lacks("glslangValidator"))("says so when glslCanvas needs WebGL2", () => {
    const { stdout, stderr } = workspace({ "a.glsl": HASH }).run("export a.glsl -o - --host glslcanvas");
    expect(stderr).toContain("GLSL ES 1.00 lacks unsigned integers, so this is written as `#version 300 es`.");
    expect(spawnSync("glslangValidator", ["--stdin", "-S", "frag"], { input: stdout }).status).toBe(0);
  });

  it("says what to bind to each channel of a pass", () => {
    const { stdout } = workspace({ "p.json": PASSES }).run("export p.json -o - --pass Image");
    expect(`${stdout}`).toMatch(
      /^\/\/ iChannel0: Buffer A \(linear, clamp\)\n\/\/ iChannel1: Buffer B \(nearest, clamp\)\n/,
    );
  });

  it("keeps a file's name inside its comment", () => {
    const [tab] = structuredClone(PROJECTS["mipmaps of an image"].tabs);
    tab.inputs[0].src = "a\\\n#error b.png";
    const { stdout } = workspace({ "p.json": jsonOf([tab]) }).run("export p.json -o -");
    expect(`${stdout}`.split("\n")[0]).toBe("// iChannel0: a/?#error b.png (mipmap, repeat)");
  });

  it.each([
    ["p.json -o out.glsl", 'Export each with `--pass`: "Buffer A", "Buffer B", "Image".'],
    ["p.json -o out.glsl --pass C", 'There is no pass named "C".'],
    ["a.glsl -o out.txt", 'Cannot tell from "out.txt" what to export.'],
    ["a.glsl -o a.glsl", "a.glsl"],
  ])("refuses %s, and writes nothing", (line, message) => {
    const { run, path } = workspace({ "p.json": PASSES, "a.glsl": HASH });
    expect(run(`export ${line}`)).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
    expect([existsSync(path("out.glsl")), readFileSync(path("a.glsl"), "utf8")]).toEqual([false, HASH]);
  });
});
