import { describe, expect, test } from "vitest";
import { compile } from "../../dist/node/index.js";
import { CPU_TARGETS } from "../conformance/cpu.ts";

const SIZE = { width: 8, height: 4 };
const shaderOf = (lines: string[]) => `void mainImage(out vec4 color, vec2 pixel) {\n${lines.join("\n")}\n}`;

describe.each(CPU_TARGETS.map(({ name }) => name))("on %s", (backend) => {
  const render = async (text: string, options = {}) =>
    (await compile(text, { name: "a.glsl", backend, threads: 1 })).render({ ...SIZE, ...options });

  test("an endless loop is blamed, and not the finite ones around and inside it", async () => {
    const nested = shaderOf([
      "for (int k = 0; k < 900; k++) {",
      "  for (float i = 0.; i < 1.; i + .01) {",
      "    for (int j = 0; j < 100; j++) color = sqrt(color + pixel.xyxy * 1.1 + float(j));",
      "}}",
    ]);
    await expect(render(nested)).rejects.toThrow(/^a\.glsl:3:3: /);
  });

  test("indices far out of range stay inside their array", async () => {
    const { pixels } = await render(
      shaderOf([
        "float before[40], a[40], after[40];",
        "int wild = int(pixel.x) % 2 == 0 ? -2147483647 - 1 : 2147483647;",
        "a[wild] = .5; a[uint(wild)] += .25;",
        "color = vec4(a[0], a[39], before[wild] + after[wild], 1.);",
      ]),
      { depth: 32 },
    );
    expect([...pixels.subarray(0, 8)]).toEqual([0.5, 0.25, 0, 1, 0, 0.75, 0, 1]);
  });

  test("integer division by zero, and of the least int by -1, does not trap", async () => {
    const divide =
      "int zero = int(pixel.x) / 99; color = vec4(7 / zero, 7 % zero, (zero - 2147483647 - 1) / (zero - 1), 1);";
    const { pixels } = await render(shaderOf([divide]), { depth: 32 });
    expect([...pixels.subarray(0, 3)]).toEqual([7, 0, -(2 ** 31)]);
  });
});

test("calls that expand past the limit are refused at the function that does", async () => {
  const levels = Array.from({ length: 40 }, (_, i) => `float f${i + 1}(float x) { return f${i}(x) * f${i}(x + 1.); }`);
  const text = ["float f0(float x) { return x + 1.; }", ...levels, shaderOf(["color = vec4(f40(pixel.x));"])].join(
    "\n",
  );
  await expect(compile(text, { name: "a.glsl" })).rejects.toThrow(/^a\.glsl:23:\d+: .*f22.* 16,777,216 operations/);
});

test("a loop whose variables times exits are past the limit is refused", async () => {
  const each = (line: (i: number) => string) => Array.from({ length: 720 }, (_, i) => line(i)).join("\n");
  const text = shaderOf([
    each((i) => `float v${i} = 0.;`),
    `for (;;) { ${each((i) => `v${i} += pixel.x; if (v${i} > pixel.y) break;`)} }`,
    each((i) => `color.x += v${i};`),
  ]);
  await expect(compile(text, { name: "a.glsl" })).rejects.toThrow(/more than 1,000,000 instructions/);
});
