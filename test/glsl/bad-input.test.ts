import { describe, expect, it } from "vitest";
import { colorOf, refusal, shadertoy } from "./run.ts";

const CLEAN = shadertoy("// note\no.x = HALF;", "#define HALF \\\n 0.5");
const withComment = (...bytes: number[]) => CLEAN.replace("note", new TextDecoder().decode(Uint8Array.from(bytes)));

it.each([
  ["a byte-order mark", `\ufeff#version 300 es\n${CLEAN}`],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["CR", CLEAN.replaceAll("\n", "\r")],
  ["no-break spaces", CLEAN.replaceAll(" ", "\u00a0")],
  ["ideographic and zero-width spaces", CLEAN.replaceAll(" ", "\u3000\u200b")],
  ["a Chinese comment", CLEAN.replace("note", "环境光；\u2028 o.y = 1.;")],
  ["a GBK comment that ends in the byte of a backslash", withComment(0xbb, 0xb7, 0xd5, 0x5c)],
  ["the same, where the bytes before it happen to be UTF-8", withComment(0xb0, 0xc2, 0x95, 0x5c)],
  ["a Shift-JIS comment that ends so", withComment(0x89, 0xc2, 0x94, 0x5c)],
])("a file with %s reads like the clean one", async (_, text) => {
  expect(await colorOf(text)).toEqual([0.5, 0, 0, 0]);
});

it.each([
  [shadertoy("o = vec4（1);"), "`（` is a full-width character (U+FF08). Type the ASCII `(` instead."],
  [shadertoy("", "#if 1 ＞ 0\n#endif"), "full-width"],
  [shadertoy("float 半径;"), "can stand only in a comment"],
  [Buffer.from(`\ufeff${CLEAN}`, "utf16le").toString(), "UTF-16"],
  [shadertoy("if (p.x > 0.) o.x = 1.; }\no.y = 1.;"), "4:1: error: This stands outside any function. Is a `{` missing"],
  [shadertoy("}"), "one `}` too many"],
  [shadertoy("float3 a;"), "Did you mean `vec3`?"],
  [shadertoy("", '#iChanel0 "a.png"'), "Did you mean `iChannel0`?"],
  [
    '{\n  "renderpass": [\n    { "type": None, "code": "" }] }',
    "3:15: error: This is not valid JSON: Unexpected token 'N'.",
  ],
  [`\`\`\`glsl\n${CLEAN}\n\`\`\``, "If these are Markdown's fences"],
  ["", "has no `void mainImage"],
  ["<!DOCTYPE html>\n<html></html>", "Expected a type"],
  ["void mainimage(out vec4 o, vec2 p) {}", "Is `mainimage` misspelt?"],
  ["void mainImage(vec4 o, vec2 p) {}", "must be declared `void mainImage(out vec4, in vec2)`"],
])("names the cause: %#", async (text, message) => {
  expect(await refusal(text)).toContain(message);
});

it("keeps the spaces of a path in angle brackets", async () => {
  const files = { "a.glsl": shadertoy("o.x = X;", "#include <my lib/2d.glsl>"), "my lib/2d.glsl": "#define X 1." };
  expect(await colorOf(files)).toEqual([1, 0, 0, 0]);
});

it("refuses a define that is not a name", async () => {
  expect(await refusal(CLEAN, { defines: { "A B": "1" } })).toContain("`A B` cannot be defined");
});

describe("refuses at a stated limit", () => {
  const times = (count: number, line: (i: number) => string) =>
    Array.from({ length: count }, (_, i) => line(i)).join("\n");
  const nest = (open: string, core: string, close: string, count = 50_000) =>
    open.repeat(count) + core + close.repeat(count);

  it.each([
    [
      "doubling macros",
      `#define M0 o++;\n${times(40, (i) => `#define M${i + 1} M${i} M${i}`)}`,
      "M40",
      "1000000 tokens",
    ],
    [
      "doubling macros that give nothing",
      `#define M0\n${times(40, (i) => `#define M${i + 1} M${i} M${i}`)}`,
      "M40",
      "1000000 tokens",
    ],
    ["doubling arguments", "#define D(x) x x", nest("D(", ";", ")", 40), "1000000 tokens"],
    ["nested macro calls", "#define F(x) x", nest("F(", ";", ")", 300), "256 levels"],
    ["a chain of macros", times(300, (i) => `#define M${i} M${i + 1}`), "M0", "256 levels"],
    ["parentheses", "", `${nest("(", "o", ")")};`, "256 levels"],
    ["parentheses in #if", `#if ${nest("(", "1", ")")}\n#endif`, "", "256 levels"],
    ["blocks", "", nest("{", "", "}"), "256 levels"],
    ["prefixes", "", `${nest("- ", "o", "")};`, "256 levels"],
    ["swizzles", "", `${nest("", "o", ".xyzw")};`, "256 levels"],
    ["assignments", "", `${nest("o = ", "o", "")};`, "256 levels"],
    ["struct bodies", nest("struct {", "int a;", "} a;"), "", "256 levels"],
    ["chains in chains", "", nest(`${"if (p.x < 0.); else ".repeat(20)}{`, "", "}", 100), "400 levels"],
    ["calls", `void f0() {}\n${times(500, (i) => `void f${i + 1}() { f${i}(); }`)}`, "f500();", "400 levels"],
    [
      "calls through prototypes",
      times(5000, (i) => `void f${i}();`) + times(4999, (i) => `void f${i}() { f${i + 1}(); }`),
      "",
      "400 levels",
    ],
    ["a name", "", `float ${"x".repeat(2000)};`, "1024 characters"],
    ["uniforms", times(5000, (i) => `uniform int u${i};`), "", "4096 uniforms"],
    ["an array", "", "vec4 a[2000000000];", "65536 numbers"],
    [
      "doubling structs",
      `struct S0 { mat4 a; };\n${times(15, (i) => `struct S${i + 1} { S${i} a, b; };`)}`,
      "",
      "65536 numbers",
    ],
    ["nested structs", `struct S0 { int a; };\n${times(20, (i) => `struct S${i + 1} { S${i} a; };`)}`, "", "16 levels"],
    ["comparisons of large arrays", "float a[62000];", "a == a;".repeat(1000), "numbers in all"],
    [
      "combinations of samplers",
      `#define S sampler2D\n#define P S a, S b, S c, S d, S e, S f, S g, S h\nvoid f0(P) {}\n${times(40, (i) => `void f${i + 1}(P) { f${i}(b, c, d, e, f, g, h, iChannel0); f${i}(b, c, d, e, f, g, h, iChannel1); f${i}(b, c, d, e, f, g, h, iChannel2); }`)}`,
      "",
      "combinations of samplers",
    ],
  ])("%s", async (_, globals, body, message) => {
    expect(await refusal(shadertoy(body, globals))).toContain(message);
  });

  it("includes", async () => {
    const read = (path: string) => `#include "x${path}"`;
    expect(await refusal('#include "x"', { read })).toContain("64 levels");
  });

  it("but not just below one", async () => {
    const body = nest("if (p.x > 0.) {", `o.x = ${nest("(", "1.", ")", 40)};`, "}", 100);
    expect(await colorOf(shadertoy(body))).toEqual([1, 0, 0, 0]);
  });
});
