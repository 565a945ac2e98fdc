import { describe, expect, it } from "vitest";
import { interpret } from "../../src/interpreter/interpret.ts";
import type { Program } from "../../src/ir/program.ts";
import { FLOAT, VEC3 } from "../../src/ir/types.ts";
import { wordOfFloat } from "../../src/ir/words.ts";
import { loadUnit } from "../../src/project/load.ts";
import { colorOf, load, pixelOf, refusal, shadertoy } from "../glsl/run.ts";

const sourcesOf = ({ passes }: Program) =>
  Object.fromEntries(passes[0].inputs.map(({ uniform, source }) => [uniform.name, source]));
const layoutOf = ({ passes }: Program) => passes.map(({ name, target }) => `${target} ${name}`);
const reading = (channel: number) => shadertoy(`o = texture(iChannel${channel}, p);`);

describe("dialects", () => {
  it.each([
    ["glslCanvas", "void main() { gl_FragColor = vec4(gl_FragCoord.x, __VERSION__, 0, 0); }", 100],
    ["GLSL ES 3.00", "#version 300 es\nout highp vec4 c; void main() { c = vec4(0.5, __VERSION__, 0, 0); }", 300],
    ["Shadertoy", `// void main() {}\n${shadertoy("o.xy = vec2(p.x, __VERSION__);")}`, 300],
    ["an entry point from a macro", "#define M main\nvoid M() { gl_FragColor.xy = vec2(0.5, __VERSION__); }", 100],
    ["mainImage as a macro", "#define mainImage(o, p) o.xy = vec2(p.x, __VERSION__)", 300],
    [
      "a main that wraps mainImage",
      `${shadertoy("o.xy = vec2(p.x, 7);")} void main() { mainImage(gl_FragColor, gl_FragCoord.xy); }`,
      7,
    ],
  ])("%s", async (_, text, green) => {
    expect(await colorOf(text)).toEqual([0.5, green, 0, 0]);
  });

  it("supplies a host's name only where the shader has none of its own", async () => {
    const body = "o.xyz = cameraPosition;";
    expect(sourcesOf(await load(shadertoy(body)))).toEqual({ cameraPosition: { kind: "cameraPosition" } });
    expect(await colorOf(shadertoy(body, "vec3 cameraPosition = vec3(2);"))).toEqual([2, 2, 2, 0]);
  });

  it("binds known uniforms, and makes parameters of the rest", async () => {
    const program =
      await load(`uniform float u_time, size = 2.; uniform vec2 mouse, u_tex0Resolution; uniform sampler2D u_tex0; // a.png
      void main() { gl_FragColor = vec4(mouse + u_tex0Resolution, u_time, size); }`);
    expect(sourcesOf(program)).toEqual({
      u_time: { kind: "time" },
      mouse: { kind: "mouseFraction" },
      u_tex0Resolution: { kind: "textureSizes", textures: ["u_tex0"] },
      size: { kind: "parameter", name: "size" },
    });
    expect(program.parameters).toEqual([{ name: "size", type: FLOAT, initial: [2] }]);
    expect(program.passes[0].channels[0].source).toEqual({
      kind: "media",
      paths: ["a.png"],
      confined: false,
      flip: true,
    });
  });

  it("interpolates v_texcoord, and refuses other varyings that are read", async () => {
    const text = "varying vec2 v_texcoord, other; void main() { gl_FragColor.xy = v_texcoord; }";
    const [pass] = (await load(text)).passes;
    const uniforms = new Map([[pass.inputs[0].uniform.name, [4, 2].map(wordOfFloat)]]);
    expect(pixelOf(pass, 3, 0, { uniforms })).toEqual([0.875, 0.25, 0, 0]);
    expect(await refusal(text.replace("= v_texcoord", "= other"))).toContain("would come from a vertex shader");
  });
});

describe("includes and defines", () => {
  it("look beside the file and then in the folders, and take each file once", async () => {
    const files = {
      "src/a.glsl": shadertoy("o.xyz = vec3(B, C, D);", "#include 'x/b.glsl'\n#pragma include \"c.glsl\""),
      "src/x/b.glsl": '#include "../../lib/c.glsl"\nconst float B = 1.;',
      "lib/c.glsl": "const float C = 2.;",
    };
    expect(await colorOf(files, { includeFolders: ["lib"], defines: { D: "3" } })).toEqual([1, 2, 3, 0]);
    expect(await refusal(files)).toContain("`c.glsl` was not found. Looked for src/c.glsl.");
  });

  it("allow a guarded cycle and refuse an endless one", async () => {
    const main = shadertoy("o++;", '#include "b"');
    expect(await colorOf({ a: main, b: '#ifndef B\n#define B\n#include "c"\n#endif', c: '#include "b"' })).toEqual([
      1, 1, 1, 1,
    ]);
    expect(await refusal({ a: main, b: '#include "c"', c: '#include "b"' })).toContain(
      "include each other: b -> c -> b",
    );
  });

  it("read nothing without a reader", async () => {
    expect(await refusal('#include "b"', { read: undefined })).toContain("may not read files");
    expect(await refusal(`#iChannel0 "b.glsl"${reading(0)}`, { read: undefined })).toContain("may not read files");
  });
});

describe("VS Code directives", () => {
  it("describe channels", async () => {
    const directives = `#iChannel0 "file://../duck.png" // a comment
      #iChannel0::WrapMode 'Mirror'
      #iChannel0::MinFilter "NearestMipMapLinear"
      #iChannel9 "sky_{}.jpg"
      #iChannel9::Type "CubeMap"
      #iChannel2 "song.mp3"
      #iKeyboard`;
    const body =
      "o = texture(iChannel0, p) + texture(iChannel9, o.xyz) + texture(iChannel2, p) * float(isKeyDown(Key_A));";
    const { passes } = await load({ "x/y/a.glsl": shadertoy(body, directives), "x/y/sky_e.jpg": "" });
    expect(passes[0].channels).toMatchObject([
      {
        texture: { sampler: { minFilter: "nearest", magFilter: "linear", mipFilter: "linear", wrap: "mirror" } },
        source: { paths: ["x/duck.png"] },
      },
      { texture: { dimension: "cube" }, source: { paths: [..."ewudns"].map((face) => `x/y/sky_${face}.jpg`) } },
      { source: { kind: "live", medium: "audio" } },
      { source: { kind: "keyboard" } },
    ]);
  });

  it("declare parameters", async () => {
    const directives =
      "#iUniform float size = 1.5 in { -1.0, 5.0 } step 0.5\n#iUniform color3 tint = color3(1, 0.5, 0)";
    expect((await load(shadertoy("o.x = size;", directives))).parameters).toEqual([
      { name: "size", type: FLOAT, initial: [1.5], min: [-1], max: [5], step: 0.5 },
      { name: "tint", type: VEC3, initial: [1, 0.5, 0], isColor: true },
    ]);
  });

  it("run a pass after those that it reads, and show an image that feeds back", async () => {
    const files = {
      "a.glsl": `#iChannel0 "b.glsl"${reading(0)}`,
      "b.glsl": `#iChannel1 "c.glsl"${reading(1)}`,
      "c.glsl": `#iChannel0 "self"${reading(0)}`,
    };
    expect(layoutOf(await load(files))).toEqual(["buffer c.glsl", "buffer b.glsl", "image a.glsl"]);
    expect(layoutOf(await load(files["c.glsl"]))).toEqual(["buffer a.glsl", "image a.glsl (shown)"]);
  });

  it.each([
    ['#iChannel0::WrapMode "clamp"', "not one of Clamp, Repeat, Mirror"],
    ["#iChannel0 duck.png", "Expected text in quotes"],
    ['#iChannel0 "gone.glsl"', "`gone.glsl` was not found"],
    ["#iUniform vec2 v in { 1, vec2(2, 0) }", "This range runs backwards, from 1 to 0."],
    ["#iUniform vec3 v = vec3(1, 2)", "cannot be made of 2 numbers"],
    ['#iChannel0 "table.dds"', "DDS and KTX textures are not supported"],
    ['#iVertex "v.glsl"', "Vertex shaders are not supported"],
    ["#pragma glslify: x = require('y')", "glslify modules are not supported"],
  ])("refuse %s", async (directive, message) => {
    expect(await refusal(directive + reading(0))).toContain(message);
  });
});

it("makes glslViewer's buffers into passes, in their order", async () => {
  const program = await load(`uniform sampler2D u_doubleBuffer0, u_buffer0, u_buffer1;
    void main() {
    #ifdef BUFFER_0
      gl_FragColor = texture2D(u_buffer1, vec2(0));
    #elif defined(BUFFER_1) || defined(DOUBLE_BUFFER_0)
      gl_FragColor = vec4(2);
    #else
      gl_FragColor = texture2D(u_doubleBuffer0, vec2(0)) + texture2D(u_buffer0, vec2(0));
    #endif
    }`);
  expect(layoutOf(program)).toEqual([
    "buffer a.glsl [BUFFER_0]",
    "buffer a.glsl [BUFFER_1]",
    "buffer a.glsl [DOUBLE_BUFFER_0]",
    "image a.glsl",
  ]);
  expect(pixelOf(program.passes[1])).toEqual([2, 2, 2, 2]);
});

it("takes channels from the caller, and warns of one that is unbound", async () => {
  const bound = await load(`#iChannel0 "old.png"${reading(0)}`, { channels: { 0: "new.png" } });
  expect([bound.passes[0].channels[0].source, bound.warnings]).toMatchObject([{ paths: ["new.png"] }, []]);
  expect((await load(reading(0))).warnings).toMatchObject([
    { message: expect.stringContaining("Nothing is bound to `iChannel0`") },
  ]);
  expect(await refusal(reading(0), { channels: { iChanel0: "a.png" } })).toContain("Did you mean `iChannel0`?");
});

it("gives the functions of a file with no entry point", async () => {
  const text = "uniform float r; float f(float x) { return x * x; } float f(vec2 p) { return p.x - r * iTime; }";
  const unit = await loadUnit({ name: "lib.glsl", text });
  const [square, other] = unit.functions.get("f") ?? [];
  expect(interpret(square, [[wordOfFloat(3)]])).toEqual([wordOfFloat(9)]);
  expect(unit.bindingsOf(other).inputs.map(({ source }) => source.kind)).toEqual(["parameter", "time"]);
});
