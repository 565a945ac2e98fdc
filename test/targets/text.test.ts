import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { defineFunction } from "../../src/ir/builder.ts";
import { FLOAT } from "../../src/ir/types.ts";
import { floatOfWord } from "../../src/ir/words.ts";
import { loadProject, loadUnit } from "../../src/project/load.ts";
import { writeFragmentShader, writeGlsl } from "../../src/targets/glsl/write.ts";
import { hasLiteral, literalOf } from "../../src/targets/text/literals.ts";
import { writeRenderShader } from "../../src/targets/wgsl/write.ts";
import { lacks } from "../cli/run.ts";

const squeezed = (text: string) => text.replace(/\s+/g, " ").trim();

async function rewritten(text: string, options = {}) {
  const unit = await loadUnit({ name: "test.glsl", text });
  return squeezed(writeGlsl(unit.functions.get("f"), options).source);
}

async function entryOf(body: string, before = "") {
  const text = `${before} void mainImage(out vec4 c, vec2 p) { ${body} }`;
  return (await loadProject({ name: "test.glsl", text })).passes[0].entry;
}

describe("GLSL", () => {
  it.each([
    "float f(float a, float b) { return (a + b) * a - (b - a) / -a; }",
    "int f(int a, int b) { return (a & b) | ((a + b) >> 3); }",
    "bool f(float a, float b) { return (a < b && b < 2.0) || !(a > 1.0); }",
    "float f(float a) { return a < 0.0 ? -1.0 : a < 1.0 ? a * a : 1.0; }",
    "void f(inout vec3 p, mat2 m) { p.xz *= m; p.y -= 1.0; }",
    "float f(float a) { if (a < 0.0) { a = 1.0; } else if (a < 1.0) { a = 2.0; } else { a += 3.0; } return a; }",
    "float f(float[4] a) { float s = 0.0; for (int i = 0; i < 4; i++) { s += a[i]; } return s; }",
    "float f(float t) { for (int i = 0; i < 9 && t > 1.0; i++, t *= 0.5) { t -= 1.0; } return t; }",
    "float f(float t) { while (t > 1.0) { t /= 2.0; } return t; }",
  ])("gives back %s", async (text) => {
    expect(await rewritten(text)).toBe(text);
  });

  it.each([
    [
      "a value that a store would change",
      "float f(float a) { return a + (a = 2.); }",
      "float a1 = a; a = 2.0; return a1 + 2.0;",
    ],
    ["a variable with no first value", "vec2 f() { vec2 v; v.x++; return v; }", "vec2 v = vec2(0.0);"],
    ["an out parameter that is read", "void f(out float a) { a += 1.; }", "{ a = 0.0; a += 1.0; }"],
    ["a function that runs off its end", "float f(bool b) { if (b) return 1.; }", "} return 0.0; }"],
    ["a computed index", "float f(vec3 v, int i) { return v[i]; }", "v[clamp(i, 0, 2)]"],
    [
      "a counter that leaves an array",
      "void f(inout vec3 v) { for (int i = 0; i < 4; i++) v[i] = 1.; }",
      "v[clamp(i, 0, 2)]",
    ],
    ["an infinity", "float f(float a) { return a * (1. / 0.); }", "a * uintBitsToFloat(0x7f800000u)"],
    [
      "a variable that hides a built-in",
      "float f(vec2 p) { float length = length(p); return length; }",
      "length1 = length(p)",
    ],
  ])("keeps the IR's rules for %s", async (_, text, part) => {
    expect(await rewritten(text)).toContain(part);
  });

  it("leaves out what can never run", async () => {
    const source = await rewritten("float f(bool b) { if (b) return 1.; else return 2.; return 3.; }");
    expect(source).toBe("float f(bool b) { if (b) { return 1.0; } else { return 2.0; } }");
  });

  it.each([
    ["for (int i = 0; i < 256; i++) t++;", 0],
    ["for (float x = 1.; x >= 0.; x -= .1) t++;", 0],
    ["int n = 8; for (int i = 0; float(i) < float(n) && t < 9.; i++) t++;", 0],
    ["for (int i = 0; i < 100; i++) for (int j = 0; j < 100; j++) t++;", 1],
    ["for (int i = 0; i < 8; i--) t++;", 1],
    ["for (uint i = 8u; i >= 0u; i--) t++;", 1],
    ["for (int i = 0; i != 7; i += 2) t++;", 1],
    ["for (int i = 0; i < 8; i++) i -= int(t);", 1],
    ["for (int i = 0; i < int(t); i++) for (int j = 0; j < 3; j++) t++;", 1],
    ["for (int i = 0; i < 8 || t > 0.; i++) t++;", 1],
  ])("guards only what might run long in %s", async (loop, guards) => {
    const source = await rewritten(`float f(float t) { ${loop} return t; }`, { loopLimit: 1000 });
    expect(source.split("loopBudget--").length - 1).toBe(guards);
  });

  it.skipIf(lacks("glslangValidator"))("makes legal, distinct identifiers of any names", async () => {
    const names = [
      "",
      "gl_x",
      "webgl_x",
      "a__b",
      "_",
      "9",
      "half",
      "vec",
      "vec",
      "main",
      "outColor",
      "é",
      "*/ x;",
      "x".repeat(2000),
    ];
    const entry = await entryOf("c = p.xyxy;");
    const main = defineFunction("texture", { p: entry.main.parameters[0].type }, entry.main.result, (b, p) => {
      const uniforms = names.map((name) => b.ref({ name, type: FLOAT, space: "uniform" }).get());
      const locals = names.map((name, i) => b.variable(name, uniforms[i].add(p.x)));
      return locals.reduce((sum, local) => sum.add(local.get()), b.call(entry.main, p));
    });
    const { source, uniforms } = writeFragmentShader({ kind: "pixel", main });
    expect(new Set(uniforms.map(({ location }) => location)).size).toBe(new Set(names).size);
    expect(
      spawnSync("glslangValidator", ["--stdin", "-S", "frag"], { input: source, encoding: "utf8" }).stdout,
    ).not.toMatch(/ERROR/);
  });

  it("breaks up a chain of 50,000 operations", () => {
    const chain = defineFunction("f", { x: FLOAT }, FLOAT, (_, x) =>
      Array(50_000)
        .fill(0)
        .reduce((sum) => sum.sin(), x),
    );
    expect(
      Math.max(
        ...writeGlsl([chain])
          .source.split("\n")
          .map((line) => line.length),
      ),
    ).toBeLessThan(130);
  });
});

describe("WGSL", () => {
  it.each([
    [
      "a store to a swizzle",
      "c = vec4(0); c.yz = p; c.wx = p;",
      "(*c) = vec4f((*c).x, p, (*c).w); (*c) = vec4f(p.y, (*c).y, (*c).z, p.x);",
    ],
    ["a parameter that is written", "p *= 2.; c = p.xyxy;", "pIn: vec2f) { var p = pIn; p *= 2.0;"],
    ["a part passed out", "c = vec4(1); twice(c.y);", "var c1 = (*c).y; twice(&c1); (*c).y = c1;"],
    [
      "comparisons that look like a template",
      "c = vec4(bvec4(p.x < 1., p.y > 1., p.y > 2., p.y < 3.));",
      "((p.x < 1.0), p.y > 1.0,",
    ],
    [
      "discard",
      "if (p.x < 1.) discard; c = vec4(1);",
      "mainImage(&color, fragCoord); if (discarded) { return vec4f(0.0); }",
    ],
  ])("spells %s", async (_, body, part) => {
    const entry = await entryOf(body, "void twice(inout float x) { x *= 2.; }");
    expect(squeezed(writeRenderShader(entry).source)).toContain(part);
  });
});

it("writes every float so that it reads back the same", () => {
  const words = fc
    .oneof(fc.integer(), fc.constantFrom(0x7f7fffff, 0x00800000, 1 << 31))
    .filter((word) => hasLiteral(word, "float"));
  const readsBack = (word: number) => {
    const { text } = literalOf(word, "float");
    expect(text).toMatch(/^-?\d+(\.\d+(e-?\d+)?|e-?\d+)$/);
    expect(Math.fround(Number(text))).toBe(floatOfWord(word));
  };
  fc.assert(fc.property(words, readsBack), { seed: 1, numRuns: 2000 });
});
