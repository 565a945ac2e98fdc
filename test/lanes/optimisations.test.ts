/** Each optimisation happens, and leaves the interpreter's bits. A square root marks the work that should move. */
import { expect, test } from "vitest";
import { CPU_TARGETS } from "../conformance/cpu.ts";
import { interpreterWith } from "../conformance/job.ts";
import { jobOf, programOf } from "./compile.ts";

async function optimised(declarations: string, body: string) {
  const job = await jobOf(declarations, body);
  for (const target of CPU_TARGETS) {
    const expected = await interpreterWith(target.arithmetic).evaluate(job);
    expect(new Set(expected).size).toBeGreaterThan(4);
    expect(await target.evaluate(job), target.name).toEqual(expected);
  }
  return programOf(job);
}

const LONG = (x: string) => `sin(${x}) + cos(${x} * 3.) + exp(-${x}) + atan(${x}, 2.) + log(${x} + 2.)`;

test("what depends only on uniforms is computed once, even through a global and a call", async () => {
  const program = await optimised(
    `float clock; float wave(float x) { return sqrt(clock) * x + ${LONG("x")}; }`,
    "clock = iTime + 1.; color = vec4(wave(uv.x), wave(uv.y), 0., 1.);",
  );
  expect(program.functions).toContain("wave");
  expect([program.inSetUp("fsqrt"), program.inPacket("fsqrt")]).toEqual([1, 0]);
});

test("early returns on uniforms float too", async () => {
  const program = await optimised(
    "float ease(float t) { if (t < 1.) return t * t; if (t < 2.) return t + 1.; return 4.; }",
    "color = vec4(uv * sqrt(ease(iTime)), 0., 1.);",
  );
  expect(program.inPacket("fsqrt")).toBe(0);
});

test("what a loop does not change is computed before it, and equal work once", async () => {
  const program = await optimised(
    "",
    "float t = 0.; while (t < 3.) t += sqrt(uv.x) + t * sqrt(uv.x); color = vec4(t);",
  );
  expect([program.inLoops("fsqrt"), program.inPacket("fsqrt")]).toEqual([0, 1]);
});

test("shading on a hit happens after the march", async () => {
  const program = await optimised(
    "",
    `float t = 0.;
     for (int i = 0; i < 200; i++) { t += uv.x * .1; if (t > uv.y) { color = vec4(sqrt(t) + ${LONG("t")}, i, 0., 1.); break; } }`,
  );
  expect([program.loops, program.inLoops("fsqrt")]).toEqual([1, 0]);
});

test("a material that only the last step needs is worked out only for it", async () => {
  const program = await optimised(
    `vec2 map(float t) { return vec2(.3 * (2. - t), sqrt(t) + ${LONG("t")}); }`,
    `float t = uv.x; vec2 hit;
     for (int i = 0; i < 9; i += min(int(iTime), 1)) { hit = map(t); if (hit.x < .1 * uv.y) break; t += hit.x; }
     color = vec4(hit, t, 1.);`,
  );
  expect([program.loops, program.inLoops("fsqrt")]).toEqual([1, 0]);
});

test("a loop is unrolled when that floats its work", async () => {
  const program = await optimised(
    "",
    `for (int i = 0; i < 20; i++) { float t = iTime + float(i); color.x += uv.x * sqrt(t) + uv.y * (${LONG("t")}); }`,
  );
  expect([program.loops, program.inSetUp("fsqrt"), program.inPacket("fsqrt")]).toEqual([0, 20, 0]);
});

test("an array that unrolling indexes by constants needs no memory", async () => {
  const program = await optimised(
    "",
    `float a[9]; for (int i = 0; i < 9; i++) a[i] = uv.x * float(i);
     for (int i = 1; i < 9; i++) color.x += a[i] * a[i - 1];`,
  );
  expect(program.inPacket("storeVector") + program.inPacket("gather")).toBe(0);
});

test("an array of frame values is a table, and one of lane values is private", async () => {
  const pick = "color = vec4(a[int(uv.x * 9.) - 1], uv, 1.);";
  const table = await optimised("", `float a[7]; for (int i = 0; i < 7; i++) a[i] = iTime * float(i + 2); ${pick}`);
  expect([table.inSetUp("storeWord"), table.inPacket("storeVector"), table.inPacket("gather")]).toEqual([7, 0, 1]);
  const own = await optimised("", `float a[7]; for (int i = 0; i < 7; i++) a[i] = uv.y * float(i + 2); ${pick}`);
  expect([own.inSetUp("storeWord"), own.inPacket("gather")]).toEqual([0, 1]);
});

test("keeping the nearer of two distances is a minimum", async () => {
  const program = await optimised("", "float d = uv.x; if (uv.y < d) d = uv.y; color = vec4(d);");
  expect([program.inPacket("fmin"), program.inPacket("select")]).toEqual([1, 0]);
});

test("a long step gets a narrower packet, unless it is one chain", async () => {
  const march = (step: string) => optimised("", `float t = uv.x; while (t < 3.) { ${step} t += .5; } color = vec4(t);`);
  expect((await march("")).vectors).toBe(4);
  const sideBySide = Array.from({ length: 12 }, (_, i) => LONG(`(t + ${i}.)`)).join(" + ");
  expect((await march(`t += .001 * abs(${sideBySide});`)).vectors).toBe(2);
  expect((await march(`t += .001 * abs(${LONG("t")});`.repeat(12))).vectors).toBe(4);
});

test("calls that double at each level compile to code that does not", async () => {
  const levels = Array.from({ length: 12 }, (_, i) => `float f${i + 1}(float x) { return f${i}(x) + f${i}(x + .5); }`);
  const job = await jobOf(`float f0(float x) { return sqrt(x); } ${levels.join("\n")}`, "color = vec4(f12(uv.x));");
  expect(programOf(job).inPacket("fsqrt")).toBeLessThan(100);
});

test("a hash gives the same noise with and without fused arithmetic", async () => {
  const job = await jobOf(
    "float hash(vec2 p) { p = fract(p * vec2(70.3, 1.67)); p += dot(p, p + 23.45); return fract(p.x * p.y); }",
    "color = vec4(hash(pixel));",
  );
  expect(await interpreterWith("fused").evaluate(job)).toEqual(await interpreterWith("portable").evaluate(job));
});

test("min and max ignore the NaN of a function, whichever operand it is", async () => {
  const job = await jobOf(
    "float root(float x) { return sqrt(x) - 1.; }",
    `float bad = root(-pixel.x), good = pixel.x - pixel.x + 2.;
     color = vec4(min(bad, good), min(good, bad), max(pow(-pixel.y, .3), good), max(min(bad, bad), good));`,
  );
  for (const target of CPU_TARGETS)
    expect(new Set(new Float32Array((await target.evaluate(job)).buffer))).toEqual(new Set([2]));
});

test("a mix by a step ignores a NaN on the side that it does not choose", async () => {
  const job = await jobOf("", "color = vec4(mix(2., sqrt(-pixel.x), step(0., -pixel.y)));");
  for (const target of CPU_TARGETS)
    expect(new Set(new Float32Array((await target.evaluate(job)).buffer))).toEqual(new Set([2]));
});

test("nested loops that each keep only their last turn do not double at each level", async () => {
  const nest = (depth: number): string =>
    depth === 0
      ? "color.x += uv.x;"
      : `for (float t${depth} = 0.; t${depth} < uv.y; t${depth}++) { color.y = 0.; ${nest(depth - 1)} color.y += sqrt(t${depth}) + ${LONG(`t${depth}`)}; }`;
  expect(programOf(await jobOf("", nest(16))).inPacket("fsqrt")).toBeLessThan(400);
});
