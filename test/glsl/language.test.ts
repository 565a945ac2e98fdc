import { describe, expect, it } from "vitest";
import { hasChromium } from "../support/chromium.ts";
import { CASES } from "./cases.ts";
import { glslangVerdicts, hasGlslang, marchlightVerdict, type Verdict, webglVerdicts } from "./judges.ts";

it.each(CASES)("$name", async ({ text, message }) => {
  expect(await marchlightVerdict(text)).toEqual(message && expect.stringContaining(message));
});

it("insists on a float precision where the file names its version", async () => {
  expect(await marchlightVerdict("#version 100\nvoid main() { vec2 v; }")).toContain("precision highp float;");
  expect(await marchlightVerdict("void main() { vec2 v; }")).toBeUndefined();
});

const texts = CASES.map(({ text }) => text);
const differing = (verdicts: Verdict[]) =>
  CASES.filter(({ message }, i) => !message !== !verdicts[i]).map(({ name }) => name);

describe("the cases are judged alike by", () => {
  it.runIf(hasChromium)("Chromium's WebGL 2", async () => {
    expect(differing(await webglVerdicts(texts))).toEqual([]);
  });

  it.runIf(hasGlslang)("glslangValidator, except where it parts from WebGL", () => {
    const known = [
      /^float step =/,
      /float texture\(/,
      /1 \|\| 1 \/ 0/,
      /F\(\n#if/,
      /int a, a; }/,
      /^void f\(\); @/,
      /^void g\(\); void f/,
      /case 1u: break/,
      /g = u \* 2/,
    ];
    expect(differing(glslangVerdicts(texts)).filter((name) => !known.some((pattern) => pattern.test(name)))).toEqual(
      [],
    );
  });
});
