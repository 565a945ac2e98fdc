import { expect, it } from "vitest";
import { diagnosticToJson, formatDiagnostic } from "../../src/diagnostics/format.ts";
import { didYouMean } from "../../src/diagnostics/suggest.ts";
import { refusal, shadertoy } from "../glsl/run.ts";

it("frames a mistake through a macro and an include", async () => {
  const files = {
    "main.glsl": '#define SCALED(x) (x * 2)\n#include "lib/shape.glsl"',
    "lib/shape.glsl": "float f(float r) {\n  return SCALED(r);\n}",
  };
  expect(await refusal(files)).toBe(
    [
      "main.glsl:1:22: error: There is no `*` for `float` and `int`. GLSL ES never converts between int and float: write `1.0` for `1`, or use `float(…)` or `int(…)`.",
      "> 1 | #define SCALED(x) (x * 2)",
      "    |                      ^",
      '  2 | #include "lib/shape.glsl"',
      "lib/shape.glsl:2:10: in the macro used here",
      "> 2 |   return SCALED(r);",
      "    |          ^^^^^^^^^",
      "main.glsl:2:2: included from here",
    ].join("\n"),
  );
});

it("keeps true positions across continuations and #line, and puts a missing semicolon on its own line", async () => {
  expect(await refusal("#line 90\r\nfloat \\\r\n a = \\\r\n  oops;")).toMatch(/^a.glsl:4:3: /);
  expect(await refusal(shadertoy("o.x = 1.\n\no.y = 1.;"))).toMatch(/^a.glsl:3:9: error: Expected `;`/);
});

it("shows a window of a very long line", async () => {
  const lines = (await refusal(shadertoy(`${"o++; ".repeat(5000)}oops;${" o++;".repeat(5000)}`))).split("\n");
  const marked = lines.findIndex((line) => line.startsWith(">"));
  expect(lines[marked].indexOf("oops")).toBe(lines[marked + 1].indexOf("^^^^"));
  expect(Math.max(...lines.map((line) => line.length))).toBeLessThan(140);
});

it("passes no control character of the file to the terminal, and colours only on request", async () => {
  const file = { name: "a.glsl", text: "x // \u001b[2J" };
  const diagnostic = { severity: "warning", message: "\u001b[2J", span: { file, start: 0, end: 1 } } as const;
  expect(await formatDiagnostic(diagnostic)).not.toContain("\u001b");
  expect(await formatDiagnostic(diagnostic, { color: true })).toContain("\u001b[33m");
});

it("gives JSON with a place, where there is one", () => {
  const span = { file: { name: "a.glsl", text: "a\r\nbc" }, start: 4, end: 5 };
  expect(diagnosticToJson({ severity: "error", message: "m", span })).toEqual({
    severity: "error",
    message: "m",
    file: "a.glsl",
    line: 2,
    column: 2,
  });
  expect(diagnosticToJson({ severity: "error", message: "m" })).toEqual({ severity: "error", message: "m" });
});

it("suggests near names only", () => {
  expect(didYouMean("itime", ["time", "iTime"])).toBe(" Did you mean `iTime`?");
  expect(didYouMean("mpa", ["max", "map"])).toBe(" Did you mean `map`?");
  expect(didYouMean("x", ["y"])).toBe("");
});
