import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Statement } from "../../src/ir/nodes.ts";
import { reachOf, walk } from "../../src/ir/walk.ts";
import { colorOf, load, pixelOf, shadertoy } from "./run.ts";

/** A name, `globals @ body`, and the colour, worked out from the language's specification. */
const PROGRAMS: [string, string, number[]][] = [
  ["variables start at zero, each turn", "for (int i; i < 3; i++) { float x; x++; o.x += x; }", [3, 0, 0, 0]],
  ["precedence", "o = vec4(2 + 3 * 4 % 5, 1 << 2 + 1, 6 & 3 ^ 1 | 8, 7 - 2 - 1);", [4, 8, 11, 4]],
  ["literals", "o = vec4(017, 0x1F, 1.5e1, 0xffffffff);", [15, 31, 15, -1]],
  ["integer division truncates", "int a = -7; o = vec4(a / 2, -7 / 2, 7u % 4u, int(-1.9));", [-3, -3, 3, -1]],
  ["increments", "float a = 1.; o = vec4(a++, a, --a, a);", [1, 2, 1, 1]],
  ["operands run from left to right", "float a = 1.; o.x = a + (a = 5.); o.y = (a++, a);", [6, 6, 0, 0]],
  ["a target's index is computed once", "int i; o[i++] += 2.; o.w = float(i);", [2, 0, 0, 1]],
  ["swizzles of swizzles", "o.wzy.zx = vec2(1, 2); int i = 1; o.wz[i] = 3.;", [0, 1, 3, 2]],
  ["an index is clamped", "float a[2] = float[](1., 2.); int i = 9; a[i]++; o.xy = vec2(a[-i], a[i]);", [1, 3, 0, 0]],
  [
    "matrices are in columns",
    "mat2 m = mat2(1, 2, 3, 4); o = vec4(m * vec2(1, 10), vec2(1, 10) * m);",
    [31, 42, 21, 43],
  ],
  ["a matrix grows with the identity", "mat3 m = mat3(mat2(2)); o = vec4(m[1], m[2][2]);", [0, 2, 0, 1]],
  [
    "a matrix from mixed parts",
    "o = vec4(mat2x3(1, vec3(2, 3, 4), ivec4(5, 6, 7, 8))[1], mat2(7)[1].y);",
    [4, 5, 6, 7],
  ],
  ["conversions", "o = vec4(bvec2(0.5, 0), uvec2(2.9, true));", [1, 0, 2, 1]],
  [
    "aggregates compare by every part",
    "struct S { mat2 m; int a[2]; }; @ S a, b; o.x = float(a == b); b.a[1] = 1; o.yzw = vec3(a == b, a != b, a.m != b.m);",
    [1, 0, 1, 0],
  ],
  [
    "only the chosen side has effects",
    "float n; bool hit() { n++; return true; } @ p.x < 0. && hit(); p.x > 0. || hit(); p.x > 0. && hit(); o.y = p.x > 0. ? n : n++; o.x = n;",
    [1, 1, 0, 0],
  ],
  [
    "a choice of structs",
    "struct S { float a; }; @ S s = S(1.); o.x = (p.x > 9. ? s : S(2.)).a; o.y = (p.x < 9. ? S(3.) : S(4.)).a;",
    [2, 3, 0, 0],
  ],
  [
    "arguments are copied in and out",
    "void f(inout float a, float b, out float c) { a += 1.; c += b; b = 9.; } @ o.xy = vec2(1, 7); f(o.x, o.x, o.y);",
    [2, 1, 0, 0],
  ],
  [
    "overloads",
    "float f(int x) { return 1.; } float f(out float x) { x = 5.; return 2.; } @ int i; o.x = f(i); o.y = f(o.z);",
    [1, 2, 5, 0],
  ],
  [
    "a call before the definition",
    "float f(float); float g() { return f(2.); } float f(float x) { return x * x; } @ o.x = g();",
    [4, 0, 0, 0],
  ],
  ["globals start in order", "const float A = pow(2., 2.); float b = A + 1.; @ b++; o.xy = vec2(A, b);", [4, 6, 0, 0]],
  ["modf and a bool mix", "o.x = modf(-2.5, o.y); o.zw = mix(vec2(1), vec2(2), bvec2(true, false));", [-0.5, -2, 2, 1]],
  [
    "do runs once, and continue tests",
    "do o.x++; while (false); do { if (++o.y < 9.) continue; o.z++; } while (o.y < 3.);",
    [1, 3, 0, 0],
  ],
  [
    "continue steps",
    "for (int i; i < 5; i++) { if (i == 1) continue; if (i == 3) break; o.x += float(i); }",
    [2, 0, 0, 0],
  ],
  ["a declaration as a condition", "while (bool more = o.x < 3.) o += vec4(1, more, 0, 0);", [3, 3, 0, 0]],
  [
    "a variable from an earlier case",
    "switch (1) { case 0: float x = 5.; break; case 1: x++; o.x = x; }",
    [1, 0, 0, 0],
  ],
  ["discard", "o += 1.; discard;", [0, 0, 0, 0]],
  [
    "macros rescan",
    "#define TWICE(f, x) f(f(x))\n#define INC(x) (x + 1)\n#define LATE INC\n@ o.xy = vec2(TWICE(INC, 1), LATE(5));",
    [3, 6, 0, 0],
  ],
  ["__LINE__", "#define HERE __LINE__\n@ o.x = float(HERE);\n#line 20\no.y = float(HERE);", [4, 20, 0, 0]],
];

it.each(PROGRAMS)("%s", async (_, source, color) => {
  const [body, globals] = source.split("@").reverse();
  expect(await colorOf(shadertoy(body, globals))).toEqual(color);
});

it("runs any switch in a loop as JavaScript does", async () => {
  const statement = fc.constantFrom(
    "break;",
    "continue;",
    "if (n % 2 == 0) break;",
    "{ n += 1; break; }",
    "if (n > 20) continue;",
    "n = n * 3 % 101;",
    "n += 7;",
    "switch (n % 2) { case 0: n += 5; case 1: if (n % 3 == 0) continue; n += 1; }",
  );
  const labels = fc.shuffledSubarray(["case 0:", "case 1:", "case 2:", "case 3:", "default:"], { minLength: 1 });
  const bodies = fc.array(fc.array(statement, { maxLength: 3 }), { minLength: 5, maxLength: 5 });
  const property = fc.asyncProperty(labels, bodies, async (labels, bodies) => {
    const cases = labels.map(
      (label, i) => `${label} ${bodies[i].join(" ") || (i === labels.length - 1 ? "break;" : "")}`,
    );
    const loop = `for (i = 0; i < 10; i++) { switch (i % 5) { ${cases.join(" ")} } n += i; }`;
    const expected = new Function(`let i, n = 1; ${loop} return n;`)();
    expect((await colorOf(shadertoy(`int i, n = 1; ${loop} o.x = float(n);`)))[0]).toBe(expected);
  });
  await fc.assert(property, { seed: 1, numRuns: 120 });
});

it("takes the right arm of a very long chain", async () => {
  const arms = Array.from({ length: 1000 }, (_, i) => `if (int(p.x) <= ${i}) o.x += ${i}.;`);
  const [pass] = (await load(shadertoy(`${arms.join(" else ")} else o.y++;`))).passes;
  for (const x of [0, 23, 24, 25, 999]) expect(pixelOf(pass, x)).toEqual([x, 0, 0, 0]);
  expect(pixelOf(pass, 1000)).toEqual([0, 1, 0, 0]);
});

it("adds a very long sum", async () => {
  expect(await colorOf(shadertoy(`o.x = 0.${" + p.x".repeat(20_000)};`))).toEqual([10_000, 0, 0, 0]);
});

describe("the IR", () => {
  const statementsOf = async (text: string): Promise<Statement[]> => {
    const statements: Statement[] = [];
    const { functions } = reachOf((await load(text)).passes[0].entry.main);
    for (const fn of functions) if (fn.name !== "pixel") walk(fn.body, (statement) => statements.push(statement));
    return statements;
  };

  it("has a copy of a function for each texture, which sees the names that its definition saw", async () => {
    const globals = "vec4 f(sampler2D s) { return step(0., texture(s, vec2(0))); } float step;";
    const statements = await statementsOf(shadertoy("o = f(iChannel0) + f(iChannel1) + f(iChannel0);", globals));
    expect(statements.flatMap((node) => (node.kind === "sample" ? node.texture.name : []))).toEqual([
      "iChannel0",
      "iChannel1",
    ]);
  });

  it("divides a projected lookup by its last component, and keeps its offset and bias", async () => {
    const statements = await statementsOf(
      shadertoy("o = textureProjOffset(iChannel0, vec4(2, 4, 9, 2), ivec2(-1, 3), 1.);"),
    );
    const operands = [{ words: [0x3f800000, 0x40000000] }, { words: [0x3f800000] }];
    expect(statements.find(({ kind }) => kind === "sample")).toMatchObject({ mode: "bias", offset: [-1, 3], operands });
  });

  it("branches only around a costly side", async () => {
    const branches = async (side: string) =>
      (await statementsOf(shadertoy(`o.x = p.x > 1. ? ${side} : 0.;`))).some(({ kind }) => kind === "if");
    expect([await branches("p.y * 2."), await branches("sin(p.y)")]).toEqual([false, true]);
  });

  it("gives each statement the span of its own text", async () => {
    const statements = await statementsOf(shadertoy("o.x += p.y * 2.;"));
    const texts = statements.map(({ span }) => span?.file.text.slice(span.start, span.end));
    expect(texts).toEqual(["p.y", "p.y * 2.", "o.x", "o.x += p.y * 2.", "o.x += p.y * 2."]);
  });
});
