import { describe, expect, test } from "vitest";
import { BALL, inspectAt, marcher, PLAIN } from "./shaders.ts";

const diagnose = async (text, x?) => (await inspectAt(text, x)).diagnoses.filter(({ kind }) => kind !== "no-march");

test("a sound marcher has nothing wrong, on a hit or on a miss", async () => {
  for (const x of [0, 16, 20]) expect(await diagnose(marcher(), x)).toEqual([]);
});

describe("a NaN or an infinity is traced to its birth", () => {
  const shader = (body, before = "") =>
    `${before}\nvoid mainImage(out vec4 c, vec2 f) {\nfloat zero = iTime, one = zero + 1.; c = vec4(0);\n${body}\n}`;

  test.each([
    ["c.g = 2. * sqrt(-one) + one;", "nan", "sqrt(-one)", "in sqrt(-1): the square root of a negative number"],
    ["c.rgb = normalize(vec3(zero));", "nan", "normalize(vec3(zero))", "a vector of zero length"],
    ["c.r = acos(one + one);", "nan", "acos(one + one)", "in acos(2): an argument outside"],
    ["c.r = 3. + one / zero;", "infinity", "one / zero", "in 1 / 0: a division by zero"],
    ["c.r = exp(one * 200.);", "infinity", "exp(one * 200.)", "too large for a float"],
    ["vec2 v = vec2(sqrt(-one), zero / zero); c.r = v.yx.x;", "nan", "zero / zero", "in 0 / 0"],
    ["float a[3]; a[0] = sqrt(-one); a[2] = zero / zero; c.r = a[int(one) + 1];", "nan", "zero / zero", "in 0 / 0"],
    ["float a[3]; a[0] = sqrt(-one); a[2] = zero / zero; c.r = a[~uint(zero)];", "nan", "zero / zero", "in 0 / 0"],
    ["float x = sqrt(-one); x = zero / zero; c.r = one > 0. ? x : asin(9. * one);", "nan", "zero / zero", "in 0 / 0"],
  ])("%s", async (body, kind, code, words) => {
    expect(await diagnose(shader(body))).toMatchObject([
      { kind, location: { line: 4, code }, message: expect.stringContaining(words) },
    ]);
  });

  test("through structs, globals and out parameters", async () => {
    const before =
      "struct S { float a, b; }; S g; void make(float x, out float y) { g = S(sqrt(x), asin(2. * x)); y = g.b; }";
    expect(await diagnose(shader("make(-one, c.b);", before))).toMatchObject([
      { location: { line: 1, code: "asin(2. * x)" } },
    ]);
  });

  test("with the infinity that it was made from", async () => {
    expect(await diagnose(shader("float big = one / zero;\nc.r = big * zero;"))).toMatchObject([
      { kind: "nan", severity: "warning", location: { line: 5 }, message: expect.stringContaining("Infinity * 0") },
      { kind: "infinity", severity: "note", location: { line: 4 } },
    ]);
  });

  test("unless it never shows", async () => {
    expect(await diagnose(shader("float x = sqrt(-one); c.r = x > 0. ? 1. : 0.; c.a = x;"))).toEqual([]);
  });
});

test("a camera inside a shape", async () => {
  const inspection = await inspectAt(marcher(BALL.replace("1.", "5.")));
  expect(inspection.diagnoses).toMatchObject([
    { kind: "camera-inside", message: expect.stringContaining("starts is -1.") },
  ]);
  expect(inspection.marches[0].direction).toEqual([0, 0, -1]);
});

test("a ray that runs out of steps beside a surface", async () => {
  const floor = "float map(vec3 p) { return p.y + .05; }";
  expect(await diagnose(marcher(floor))).toMatchObject([
    {
      kind: "out-of-steps",
      location: { code: "i < 64" },
      message: expect.stringContaining("After 64 it was still 0.05 from a surface"),
    },
  ]);
});

test("a loop with no far limit is only noted, and one that has arrived is left alone", async () => {
  const endless = marcher(BALL, "for (int i = 0; i < 40; i++) t += map(ro + rd * t);");
  expect(await diagnose(endless, 0)).toMatchObject([{ kind: "no-far-limit", severity: "note" }]);
  expect(await diagnose(endless, 18)).toEqual([]);
});

describe("overstepping", () => {
  const steep = "float map(vec3 p) { return 2.5 * (length(p) - 1.); }";

  test("of a field 2.5 times too steep is cured by the factor given", async () => {
    const [found] = await diagnose(marcher(steep));
    expect(found).toMatchObject({ kind: "overstep", severity: "warning", safeFactor: 0.4 });
    expect(found.message).toContain("At step 1 it gave 7.5, but the ray met a surface after only 3");
    const cured = await inspectAt(marcher(steep, PLAIN.replace("t += d", `t += ${found.safeFactor} * d`)));
    expect([cured.marches[0].end.reason, cured.diagnoses]).toEqual(["hit", []]);
  });

  test("by steps longer than a true distance is laid to the steps", async () => {
    expect(await diagnose(marcher(BALL, PLAIN.replace("t += d", "t += 1.25 * d")))).toMatchObject([
      { kind: "overstep", safeFactor: 1, message: expect.stringContaining("The steps are too long: 1.25 times") },
    ]);
  });
});
