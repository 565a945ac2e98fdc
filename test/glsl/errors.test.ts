import { expect, it } from "vitest";
import { describeSpan } from "../../src/diagnostics/span.ts";
import { load, shadertoy } from "./run.ts";

const errorsOf = (files) =>
  load(files).then(
    () => [],
    (error) => error.diagnostics,
  );
const placesOf = async (files) => (await errorsOf(files)).map(({ span }) => describeSpan(span).replace(/:\d+$/, ""));

/** Each line that should get an error ends in `// !`. */
it.each([
  ["statements", "", "o.x = 1; // !\no.y = 1.;\no.k = 1.; // !"],
  ["a condition and what it governs", "", "if (p.x > 0) // !\n o.x = 1; // !\nelse o.y = 2; // !"],
  ["a loop's header and its body", "", "for (int i = 0.; i < 3; i++) { // !\n o.x += i;\n o.y = 1; } // !"],
  ["a failed variable", "", "float d = p; // !\no.x = d.x + d;\nfloat e = d;\no.y = e;\no.z = 1; // !"],
  ["one that hides another", "", "{ vec3 p = 1; // !\no.x = p.z; }\no.x = p.z; // !"],
  ["a failed struct", "struct S { vec5 a; }; // !\nS f(S s) { return s; }", "S s = f(S(1.));\no = s.a;"],
  ["a failed overload", "float f(flaot x) { return x; } // !\nfloat f(int x) { return 1.; }", "o.x = f(1.);"],
  ["a failed return", "float f() {\nreturn 1; } // !", "o.x = f();\no.y = f(1.); // !"],
  ["an undeclared name", "", "o.x = missing; // !\no.y = missing;\no.z = other; // !"],
  ["a function that comes too late", "float f() { return g(); } // !\nfloat g() { return 1.; }", "o.x = g(1); // !"],
  ["a macro", "#define M o.x = 1; // !", "M\nM"],
  ["a jump after a failed switch", "", "switch (1) { case 1.: break; } // !\nbreak; // !"],
  ["syntax in two functions", "float f() { float x = 1. // !\nreturn x; }", "o.x = f(;  // !"],
  ["a missing brace", "float f() { if (true) { return 1.; }\nfloat g() { return 1; } // !", "o.x = 1;"],
  ["an extra brace", "void f() { if (true) ; ; else ; } // !\nreturn; }", "o.x = 1;"],
])("lists each independent error once: %s", async (_, globals, body) => {
  const text = shadertoy(body, globals);
  const marked = text.split("\n").flatMap((line, i) => (line.endsWith("// !") ? `a.glsl:${i + 1}` : []));
  expect(await placesOf(text)).toEqual(marked);
});

it("says once that a precision is missing, or that a limit is passed", async () => {
  expect(await placesOf("#version 100\nfloat a;\nfloat b;\nvoid main() {}")).toEqual(["a.glsl:2"]);
  expect(await errorsOf(shadertoy("a == a;\n".repeat(50), "float a[62000];"))).toHaveLength(1);
});

it("stops after 20", async () => {
  const errors = await errorsOf(shadertoy(`{ ${"o.x = 1;\n".repeat(50)} }`));
  expect(errors).toHaveLength(21);
  expect(errors[20].message).toBe("There are more errors than these first 20.");
});

it("lists the errors of every pass, and those of shared code once", async () => {
  const [common, code] = ["float shared = 1;", shadertoy("o.x = 1;")];
  const renderpass = [
    { type: "image", code },
    { type: "common", code: common },
    { type: "buffer", code },
  ];
  expect(await placesOf({ "a.json": JSON.stringify({ renderpass }) })).toEqual([
    "a.json [Common]:1",
    "a.json [Buffer A]:3",
    "a.json [Image]:3",
  ]);
  const head = '#include "common.glsl"';
  const files = { "a.glsl": `#iChannel0 "b.glsl"\n${head}${code}`, "b.glsl": head + code, "common.glsl": common };
  expect(await placesOf(files)).toEqual(["common.glsl:1", "a.glsl:4", "b.glsl:3"]);
});
