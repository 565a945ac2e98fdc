import { describe, expect, test } from "vitest";
import { plane, scene, sphere, union } from "../../src/index.ts";
import { playableOf } from "../../src/render/scene.ts";
import { compileScene } from "../../src/scene/picture/program.ts";
import { BALL, draw, frameOf, inspectAt, MIDDLE, marcher, PLAIN, programOf, rayThrough } from "./shaders.ts";

/** Sphere tracing in doubles, as the shaders here do it. */
function trace(field, origin, direction, isDone, limit) {
  const steps = [];
  for (let t = 0; steps.length < limit; ) {
    const position = origin.map((along, i) => along + t * direction[i]);
    const distance = field(position);
    steps.push({
      position: position.map((along) => expect.closeTo(along, 3)),
      distance: expect.closeTo(distance, 3),
      t: expect.closeTo(t, 3),
    });
    if (isDone(distance, t)) break;
    t += distance;
  }
  return steps;
}

const summaryOf = ({ marches }) => marches.map(({ kind, end, parent }) => `${kind} ${end.reason} ${parent ?? "-"}`);

describe("the steps equal a march computed apart", () => {
  const ground = "float map(vec3 p) { return min(length(p) - 1., p.y + 1.); }";
  const field = (p) => Math.min(Math.hypot(...p) - 1, p[1] + 1);

  test.each([
    [16, 16],
    [20, 11],
    [3, 30],
    [30, 2],
  ])("at pixel %i,%i", async (x, y) => {
    const [march, ...others] = (await inspectAt(marcher(ground), x, y)).marches;
    expect(march.steps).toEqual(trace(field, [0, 0, 4], rayThrough(x, y), (d, t) => d < 0.001 || t > 20, 64));
    expect(march.direction).toEqual(rayThrough(x, y).map((along) => expect.closeTo(along, 6)));
    expect(others).toEqual([]);
  });
});

describe("a march says why it ended", () => {
  const header =
    "for (int i = 0; i < 64 && t < 20.; i++) { float d = map(ro + rd * t); if (!(d >= .001)) break; t += d; }";
  test.each([
    [PLAIN, 20, "hit", "d < .001"],
    [PLAIN, 0, "far", "t > 20."],
    [PLAIN.replace("64", "2"), 20, "steps", "i < 2"],
    [header, 20, "hit", "d >= .001"],
    [header, 0, "far", "t < 20."],
    [header.replace("int i = 0; i < 64", "float i = 0.; i < 2."), 20, "steps", "i < 2."],
    [PLAIN.replace("break;", "{ c.r = 1.; return; }"), 20, "hit", "d < .001"],
    [PLAIN.replace("rd * t)", "rd * t + sqrt(1. - t))"), 20, "nan", "map(ro + rd * t + sqrt(1. - t))"],
  ])("%s in column %i", async (march, x, reason, code) => {
    const { end } = (await inspectAt(marcher(BALL, march), x)).marches[0];
    expect([end.reason, end.location.code, end.location.line]).toEqual([reason, code, 5]);
  });
});

describe("each march is told by what it is for", () => {
  const tools = `${BALL}
    float march(vec3 ro, vec3 rd) { float t = 0.; ${PLAIN} return t; }
    vec3 normalAt(vec3 p) {
      vec3 n = vec3(0);
      for (int i = 0; i < 3; i++) { vec3 e = vec3(0); e[i] = .001; n[i] = map(p + e) - map(p - e); }
      return normalize(n);
    }`;
  const hit = "t = march(ro, rd); vec3 p = ro + rd * t, n = normalAt(p);";

  test("when one function marches them all", async () => {
    const rays = "c.r = march(p + .01 * n, vec3(0, .6, .8)); c.g = march(p + .01 * n, reflect(rd, n));";
    expect(summaryOf(await inspectAt(marcher(tools, `${hit} ${rays}`), 20))).toEqual([
      "view hit -",
      "shadow far 0",
      "reflection far 0",
    ]);
  });

  test("when a pixel has several samples", async () => {
    const samples = "for (int s = 0; s < 2; s++) t += march(ro, normalize(rd + .001 * float(s)));";
    expect(summaryOf(await inspectAt(marcher(tools, samples), 20))).toEqual(["view hit -", "view hit -"]);
  });

  test("in a scene, whose floor is not marched", async () => {
    const camera = { position: [0, 1.5, 5], target: [0, 0, 0], fov: 45 };
    const program = playableOf(compileScene(scene({ shape: union([sphere(1), plane({ height: -1 })]), camera }), {}));
    const onBall = await inspectAt(program);
    expect(onBall.marches.map(({ kind }) => kind)).toEqual(["view", "shadow"]);
    expect(onBall.marches[0].origin).toEqual([0, 1.5, 5]);
    expect(onBall.marches[0].steps.at(-1).t).toBeCloseTo(Math.hypot(1.5, 5) - 1, 2);
    expect(onBall.color.slice(0, 3)).toEqual((await draw(program, { samples: 1 }))(MIDDLE, MIDDLE));
    expect((await inspectAt(program, MIDDLE, 26)).diagnoses.map(({ kind }) => kind)).toEqual(["not-marched"]);
  });
});

test("a short loop that only mixes colours is no march", async () => {
  const mixing = "vec3 v = rd; for (int i = 0; i < 2; i++) { v = (v.yzx + ro) / 2.; v += v.x * .1; } c.rgb = v;";
  expect((await inspectAt(marcher("", mixing), 20)).marches).toEqual([]);
});

test("a named function is followed where analysis finds no march", async () => {
  const text = marcher(
    `${BALL} float probe(vec3 ro, vec3 rd, float t) { return map(ro + rd * t); }`,
    "for (int i = 0; i < 5; i++) t += probe(ro, rd, t);",
  );
  expect((await inspectAt(text, 20)).diagnoses[0].message).toContain("name its distance function with --function");
  const [march] = (await inspectAt(text, 20, MIDDLE, { function: "map" })).marches;
  expect(march.steps).toEqual(
    trace(
      (p) => Math.hypot(...p) - 1,
      [0, 0, 4],
      rayThrough(20, MIDDLE),
      () => false,
      5,
    ),
  );
});

describe("the replayed colour is the drawn one", () => {
  test("with derivatives and a mipmapped texture", async () => {
    const text = `#iChannel0 "x.png"\n#iChannel0::MinFilter "LinearMipMapLinear"\n${marcher(BALL, `${PLAIN} c = texture(iChannel0, f * .7) + fwidth(t);`)}`;
    const [frame, drawn] = [await frameOf(text), await draw(await programOf(text))];
    for (const [x, y] of [
      [0, 0],
      [23, 15],
      [32, 32],
    ]) {
      expect((await frame.replay(x, y)).inspection.color.slice(0, 3)).toEqual(drawn(x, y));
    }
  });

  const buffer = {
    id: 257,
    channel: 0,
    ctype: "buffer",
    src: "/media/previz/buffer00.png",
    sampler: { filter: "nearest", wrap: "clamp" },
  };
  const last = "texelFetch(iChannel0, ivec2(f), 0)";
  const project = JSON.stringify({
    Shader: {
      info: {},
      renderpass: [
        {
          type: "buffer",
          name: "Buffer A",
          inputs: [buffer],
          outputs: [{ id: 257, channel: 0 }],
          code: marcher(BALL, `${PLAIN} c.r = ${last}.r + 1.;`),
        },
        {
          type: "image",
          name: "Image",
          inputs: [buffer],
          outputs: [],
          code: `void mainImage(out vec4 c, vec2 f) { c = ${last} / 8.; }`,
        },
      ],
    },
  });

  test("after feedback, with the march found in its buffer", async () => {
    const settings = { time: 1, fps: 4 };
    const { inspection } = await (await frameOf(project, settings)).replay(20, MIDDLE);
    expect(inspection.color.slice(0, 3)).toEqual((await draw(await programOf(project), settings))(20, MIDDLE));
    expect([inspection.pass.name, inspection.pass.color[0], ...summaryOf(inspection)]).toEqual([
      "Buffer A",
      5,
      "view hit -",
    ]);
  });

  test("from buffers that another device has drawn", async () => {
    const frame = await frameOf(
      project,
      {},
      { buffers: new Map([["Buffer A", new Float32Array(4 * 33 * 33).fill(7)]]) },
    );
    expect((await frame.replay(0, 0)).inspection.color[0]).toBe(1);
    await expect(frame.replay(0, 0, { pass: "B" })).rejects.toThrow('The passes are "Image", "Buffer A".');
  });
});

test("each line has its values, by turn and by step", async () => {
  const march =
    "for (int i = 0; i < 3; i++) {\n float d = map(ro + rd * t);\n if (d < .1 || t > 9.) break;\n t += d > 2. ? d - 1. : d; }";
  const { lines } = await inspectAt(marcher(BALL, march));
  const at = (number) =>
    lines
      .find(({ line }) => line === number)
      .values.map(({ name, value, turns, step }) => `${name}=${value} ${turns} ${step}`);
  expect(at(1).slice(0, 4)).toEqual(["p=0,0,4 0 0", "return=3 0 0", "p=0,0,2 1 1", "return=1 1 1"]);
  expect(at(7)).toEqual(["if=0 0 0", "if=0 1 1", "if=1 2 2"]);
  expect(at(8)).toEqual(["t=2 0 0", "t=3 1 1"]);
  expect(at(9)).toEqual([`c.z=${Math.fround(3 / 20)}  undefined`]);
  expect(new Set(lines.map(({ file }) => file))).toEqual(new Set(["test.glsl"]));
});

test("a pixel outside the picture is refused", async () => {
  await expect(inspectAt(marcher(), 33, 0)).rejects.toThrow("Pixel 33,0 is not in the 33x33 picture");
  await expect(inspectAt(marcher(), 0.5, 0)).rejects.toThrow("whole numbers");
});
