import { expect, test } from "vitest";
import { toGlsl } from "../../dist/export.js";
import { scene } from "../../dist/index.js";
import { compile } from "../../dist/node/index.js";
import { agreement, distancesOf, pixelsOf, pointsOf, randomOf, worstError } from "./support.ts";
import { twinsOf } from "./twins.ts";

const FRAME = { width: 32, height: 24, time: 1.3 };
const EYE = 7;

/** Sphere tracing from (0, 0, EYE) towards the origin, with a field of view of 45 degrees. */
function colorsSeenIn(at) {
  const { width, height } = FRAME;
  const pixels = new Uint8Array(4 * width * height);
  const side = (2 * Math.tan(Math.PI / 8)) / height;
  for (let i = 0; i < width * height; i++) {
    const ray = [((i % width) + 0.5 - width / 2) * side, (height / 2 - Math.floor(i / width) - 0.5) * side, -1];
    const [x, y, z] = ray.map((part) => part / Math.hypot(...ray));
    for (let t = 0, isHit = false; t < 2 * EYE && !isHit; ) {
      const { distance, color } = at([x * t, y * t, EYE + z * t]);
      isHit = distance < 5e-4 * t;
      if (isHit)
        pixels.set(
          color.map((part) => Math.round(255 * part)),
          4 * i,
        );
      t += distance;
    }
  }
  return pixels;
}

test.each([0, 1, 2, 6])("random nesting %d has its twin's distances and colours, drawn and exported", async (seed) => {
  const { shape, at } = twinsOf(seed, FRAME.time);
  const points = pointsOf(randomOf(seed), 200, 3);
  const distances = points.map((point) => at(point).distance);
  expect(worstError(await distancesOf(shape, points, { time: FRAME.time }), distances)).toBeLessThan(1e-5);

  const flat = scene({
    shape: shape.material({ model: "unlit" }),
    camera: { position: [0, 0, EYE], target: [0, 0, 0], fov: 45 },
    background: [0, 0, 0],
    fog: false,
    toneMapping: false,
    encoding: "linear",
    samples: 1,
  });
  const shader = await compile(toGlsl(flat).text);
  const exported = await shader.render(FRAME).finally(() => shader.dispose());
  const colors = colorsSeenIn(at);
  expect(colors.filter(Boolean).length).toBeGreaterThan(3 * 50);
  for (const pixels of [await pixelsOf(flat, FRAME), exported.pixels])
    expect(agreement(pixels, colors, 6)).toBeGreaterThan(0.997);
});
