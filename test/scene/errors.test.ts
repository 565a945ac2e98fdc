import { expect, test } from "vitest";
import { compileScene } from "../../dist/node/index.js";
import { shapeOf } from "../../scripts/catalogue.mjs";
import { shader, workspace } from "../cli/run.ts";

test.each([
  ["sphere(-1)", "The radius of sphere must be zero or more, not -1."],
  ["sphere(0 / 0)", "The radius of sphere must be a finite number or a formula, not NaN."],
  ["sphere(1).translate()", "The offset of translate is missing. It must be three numbers"],
  ["sphere(1).translate(1, 2, 3)", "must be three numbers, such as [0, 1, 0], not 1."],
  ["box(1, 2, 3)", "There are too many arguments. Write box([x, y, z])."],
  ["sphere(1, [0, 1, 0])", "Write sphere(radius).translate([x, y, z])."],
  ["roundedBox(1, 2, 3, 0.1)", "Write roundedBox([x, y, z], radius)."],
  ["boxFrame(1, 2, 3, 0.1)", "Write boxFrame([x, y, z], thickness)."],
  ["cylinder(1, 1, 4)", "Write cylinder(radius, height)."],
  ["sphere(1).scale(1, 2, 1)", "Write scale([x, y, z])."],
  ["circle(1).scale(1, 2)", "Write scale([x, y])."],
  ["box(1).mirror('x', 'z')", 'Write mirror("xy").'],
  ["sphere(time * 2)", "Write `time.mul(2)` for `time * 2`"],
  ["sphere(1).color('reddish')", 'must be a colour, such as "#df4955" or [1, 0.5, 0], not "reddish".'],
  ["union(sphere(1), box(1))", "must be a list of one or more shapes, such as [a, b], not a shape."],
  ["union([sphere(1), circle(1)])", "union cannot join 2D and 3D shapes."],
  ["union([sphere(1), box(1)], { smooth: 1 })", "union has no option `smooth`. Its options are blend, chamfer."],
  ["plane().twist(1)", "twist needs a shape that ends along z"],
  ["box(1).rotate([0, 0, 0], 1)", "The axis of rotate must be a direction of some length"],
  ["field((p) => sphere(p.x))", "A shape's own numbers cannot depend on the position."],
  ["field((p) => p.length().neg().sub(1).sqrt())", "gave no finite value where it was sampled"],
  ["scene({ shape: circle(1) })", "The scene's shape is a 2D shape."],
  ["scene({ shape: box(1), camera: { position: [0, 0, 0] } })", "position and target are the same point"],
  ["Array(600).fill().reduce((shape) => shape.rotateY(1), box(1))", "nested more than 500 operators deep"],
])("%s is refused", (source, message) => {
  expect(() => shapeOf(source)).toThrow(message);
});

test("two different parameters cannot share a name", () =>
  expect(compileScene(shapeOf("torus(param('r', 1), param('r', 0.2))"))).rejects.toThrow(
    "Two parameters are named `r`",
  ));

test("mistakes in scene files point at the user's own line", () => {
  const header = 'import { sphere } from "marchlight";\n';
  const files = {
    "negative.ts": 'import { ball } from "./my parts/ball.ts";\nexport default ball(-1);\n',
    "syntax.ts": `${header}export default sphere(1;\n`,
    "import.js": 'import { sphre } from "marchlight";\nexport default sphre(1);\n',
    "method.ts": `\uFEFF${header.replace("\n", "\r\n")}\r\nexport default sphere(1).move([1, 0, 0]);\r\n`,
    "nothing.ts": `${header}sphere(1);\n`,
    "good.ts": `${header}export default sphere(await Promise.resolve(1));\n`,
  };
  const { run } = workspace({
    ...files,
    "my parts/ball.ts": `${header}\nexport const ball = (r: number) => sphere(r);\n`,
  });
  const lines = run(`check --json ${Object.keys(files).join(" ")}`)
    .stdout.toString()
    .trim()
    .split("\n");
  expect(lines.map((line) => JSON.parse(line).diagnostics[0])).toMatchObject([
    { file: "my parts/ball.ts", line: 3, column: 36, message: "The radius of sphere must be zero or more, not -1." },
    { file: "syntax.ts", line: 2, column: 24 },
    { line: 1, column: 10, message: expect.stringContaining("Did you mean `sphere`?") },
    { line: 3, column: 26, message: expect.stringContaining("move is not a function") },
    { message: expect.stringContaining("has no default export") },
    undefined,
  ]);
});

test("--view draws a scene's normals, and is refused for a shader", () => {
  const { run } = workspace({
    "a.js": 'import { plane } from "marchlight"; export default plane();',
    "a.glsl": shader("vec4(1)"),
  });
  expect([...run("render a.js --view normal --size 1x1 --format rgba -o -").stdout]).toEqual([128, 255, 128, 255]);
  expect(run("render a.glsl --view normal -o a.png").stderr).toContain("--view is for scenes.");
});

test("a shader's path is not taken for a scene", async () => {
  await expect(compileScene("examples/02-sphere.glsl")).rejects.toThrow("For a shader, call `compileFile`.");
});

test("a shape's function can be given to `map`", () => {
  expect(shapeOf("union([2, 4].map(box))").bounds().max).toEqual([2, 2, 2]);
});
