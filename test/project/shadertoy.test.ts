import { expect, it } from "vitest";
import { wordOfFloat } from "../../src/ir/words.ts";
import { load, pixelOf, refusal } from "../glsl/run.ts";
import { shadertoyProject } from "./samples.ts";

const file = (json: unknown) => ({ "s.json": JSON.stringify(json) });
const [site, api] = [shadertoyProject("site"), shadertoyProject("api")];

it.each([
  ["the site's form", file(site)],
  ["the API's form", file({ Shader: api })],
  ["an export of all", file({ shaders: [site] })],
  ["a file with a byte-order mark and no extension", { s: `\ufeff${JSON.stringify([site])}` }],
])("reads %s", async (_, files) => {
  const { passes, warnings } = await load(files);
  expect(passes.map(({ name, target }) => [name, target])).toEqual([
    ["Buffer B", "buffer"],
    ["Cube A", "cube"],
    ["Image", "image"],
  ]);
  expect(passes[0].channels).toMatchObject([{ source: { kind: "pass", name: "Buffer B" } }]);
  expect(passes[2].channels).toMatchObject([
    { texture: { format: "rgba32f" }, source: { kind: "pass", name: "Buffer B" } },
    { texture: { dimension: "cube" }, source: { kind: "pass", name: "Cube A" } },
    {
      texture: { format: "srgba8", sampler: { mipFilter: "linear", wrap: "repeat" } },
      source: { paths: ["/media/a/wood.jpg"], confined: true, flip: true },
    },
    { source: { paths: ["", "_1", "_2", "_3", "_4", "_5"].map((face) => `/media/a/sky${face}.png`) } },
  ]);
  expect(warnings.map(({ message }) => message)).toEqual(["The Sound pass is not played."]);
});

it("aims each cube pixel where OpenGL's lookup would find it", async () => {
  const cube = (await load(file(site))).passes[1];
  // The specification's table gives, for each face, the axes and signs of s, t and the major axis.
  const table = [
    ["-z", "-y", "+x"],
    ["+z", "-y", "-x"],
    ["+x", "+z", "+y"],
    ["+x", "-z", "-y"],
    ["+x", "-y", "+z"],
    ["-x", "-y", "-z"],
  ];
  table.forEach((axes, face) => {
    const uniforms = new Map(
      cube.inputs.map(({ uniform, source }) => [
        uniform.name,
        source.kind === "cubeFace" ? [face] : [4, 4].map(wordOfFloat),
      ]),
    );
    const direction = pixelOf(cube, 3, 1, { uniforms });
    const found = axes.map(([sign, axis]) => Number(`${sign}1`) * direction["xyz".indexOf(axis)]);
    expect(found).toEqual([0.75, -0.25, 1].map((value) => expect.closeTo(value, 5)));
  });
});

it("chooses among several shaders only when told which", async () => {
  const files = file({ shaders: [{ info: { id: "broken" } }, api] });
  expect(await refusal(files)).toContain("Choose one with `--shader ID`: broken (), api01 (From the api).");
  expect((await load(files, { shader: "From the api" })).passes).toHaveLength(3);
});

it("points into the pass's own code", async () => {
  expect(await refusal(file(shadertoyProject("site", "o.x = iTme;")))).toMatch(
    /^s.json \[Image\]:3:7: .*Did you mean `iTime`/,
  );
});

it("runs a shader from before WebGL 2, and says so", async () => {
  const { passes, warnings } = await load(file(shadertoyProject("site", "float sample = 3.; o.x = sample;")));
  expect(pixelOf(passes[2])).toEqual([3, 0, 0, 0]);
  expect(warnings[0].message).toMatch(/WebGL 1.*`sample` is a reserved word/);
});

it("ends a comment at a backslash only in a shader from before WebGL 2", async () => {
  const colorOf = async (code) => pixelOf((await load(file(shadertoyProject("site", code)))).passes[2]);
  expect(await colorOf("// --\\\nfloat a = 3.;\no.x = a;")).toEqual([3, 0, 0, 0]);
  expect(await colorOf("o.x = 2.; // --\\\no.x = 3.;\n")).toEqual([2, 0, 0, 0]);
});

it.each([
  [{ "s.json": '{\n"renderpass": [1 2]}' }, "s.json:2:18: error: This is not valid JSON"],
  [{ "s.json": JSON.stringify(site).slice(0, 200) }, "not valid JSON"],
  [{ "s.json": Buffer.from("\ufeff{}", "utf16le").toString() }, "UTF-16 files must be saved as UTF-8"],
  [{ "s.json": Buffer.from("{}", "utf16le").toString() }, "binary or UTF-16"],
  [file({ Error: "Shader not found" }), "an error from Shadertoy's API, not a shader: Shader not found"],
  [file({ name: "package" }), "at `shader.renderpass`, expected array"],
  [file({ renderpass: [{ type: "image", code: 1 }] }), "at `shader.renderpass[0].code`, expected string"],
  [file({ renderpass: [] }), "no Image pass"],
  [file({ renderpass: [site.renderpass[0], site.renderpass[0]] }), "more than one Image"],
  [{ ...file(shadertoyProject("site", '#include "secret"')), secret: "" }, "Shadertoy has no `#include`"],
])("names what is wrong with a file: %#", async (files, message) => {
  expect(await refusal(files)).toContain(message);
});
