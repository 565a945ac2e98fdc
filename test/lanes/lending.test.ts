/** A large array is lent to a function only where that leaves the interpreter's bits. */
import { expect, test } from "vitest";
import { CPU_TARGETS } from "../conformance/cpu.ts";
import { interpreterWith } from "../conformance/job.ts";
import { jobOf, programOf } from "./compile.ts";

/** Makes a function too long to inline. */
const LONG = "for (float t = 0.; t < c[i]; t += 9.) s += sin(t + s) + cos(t * s) + exp(-s * s) + atan(t, 2.);";
const PRELUDE = `float g[40]; struct Bag { float items[40]; int n; };
  float get(float c[40], int i) { return c[i]; }
  float slowGet(float c[40], int i) { float s = c[i]; ${LONG} return s; }
  void put(inout float c[40], int i, float x) { c[i] += x; }
  void slowPut(inout float c[40], int i, float s) { ${LONG} c[i] += s; c[1] = s; }`;
const FILL = `int i = int(pixel.x); float a[40], b[40];
  for (int k = 0; k < 40; k++) { a[k] = uv.y + float(k); b[k] = uv.x * float(k); g[k] = iTime - float(k); }`;

test.each([
  ["read", "", "color.x = get(a, i) + slowGet(a, i + 1) + slowGet(b, i) + slowGet(g, i);"],
  ["written", "", "slowPut(a, i, uv.x); slowPut(g, i, 2.); if (i > 4) put(a, i + 1, 3.); color.x = a[i + 1] + g[1];"],
  ["written in a loop", "", "for (int k = 0; k < i; k++) slowPut(a, 2, a[1]); color.x = a[1] + a[2];"],
  [
    "lent onwards",
    "float both(inout float c[40], float d[40], int i) { slowPut(c, i, slowGet(d, i)); return slowGet(c, i); }",
    "color.x = both(a, b, i) + both(b, g, i) + both(a, a, i) + a[i] + b[i];",
  ],
  [
    "changed by a callee that has its own copy",
    "float f(float c[40], int i) { put(c, i, 1.); return slowGet(c, i); }",
    "color.x = f(a, i) + f(a, i) + a[i];",
  ],
  ["changed by a later argument", "", "color.x = get(a, int(a[i]++ * 0.) + i) + a[i];"],
  [
    "changed as a global during the call",
    "void bump(int i) { g[i]++; } float f(float c[40], int i) { bump(i); return c[i]; }",
    "color.x = f(g, i) + f(g, i);",
  ],
  [
    "read as a global before it is copied out",
    "float f(inout float c[40], int i) { c[i] = 7.; return get(g, i); }",
    "color.x = f(g, i) + g[i];",
  ],
  [
    "passed twice",
    "float f(inout float c[40], inout float d[40], int i) { c[i] = 7.; d[i + 1] = 8.; return d[i]; }",
    "color.x = f(a, a, i) + a[i] * a[i + 1];",
  ],
  [
    "passed with one of its elements",
    "float f(inout float x, inout float c[40], int i) { x = 5.; c[i] += 1.; return c[i]; }",
    "color.x = f(a[i], a, i) + a[i];",
  ],
  [
    "in a struct",
    "void add(inout Bag s, float x) { s.items[s.n++] = x; } float top(Bag s) { return slowGet(s.items, s.n - 1); }",
    "Bag s; for (int k = 0; k <= i; k++) add(s, a[k]); color.x = top(s);",
  ],
  [
    "one of more than there are copies for",
    "",
    [1, 2, 3, 4, 5, 6].map((n) => `float c${n}[40] = a; slowPut(c${n}, i, ${n}.); color.x += c${n}[i];`).join(""),
  ],
])("an array that is %s", async (_, declarations, body) => {
  const job = await jobOf(PRELUDE + declarations, `${FILL} ${body} color.y = a[i];`);
  for (const target of CPU_TARGETS) {
    const expected = await interpreterWith(target.arithmetic).evaluate(job);
    expect(new Set(expected).size).toBeGreaterThan(20);
    expect(await target.evaluate(job), target.name).toEqual(expected);
  }
});

test("a march that passes an array at every step does not copy it", async () => {
  const march = "for (float t = 0.; t < uv.x; t += .1) { put(a, i, t); color.x += slowGet(a, i + 1); }";
  const program = programOf(await jobOf(PRELUDE, `${FILL} ${march}`));
  expect(program.inLoops("loadVector") + program.inLoops("storeVector")).toBeLessThan(4);
});
