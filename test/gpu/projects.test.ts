import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { compile } from "../../dist/node/index.js";
import { hasChromium, launchChromium, openModule } from "../support/chromium.ts";
import { hasDawn } from "../support/dawn.ts";
import { agreement, colorCountOf } from "./pictures.ts";
import { image, jsonOf, MEDIA, PROJECTS, writeMedia } from "./projects.ts";

const SIZE = { width: 96, height: 64 };
const BACKENDS = ["auto", "wasm", ...(hasDawn ? ["gpu"] : [])];

describe.runIf(hasChromium)("in Chromium", () => {
  const folder = mkdtempSync(join(tmpdir(), "marchlight-"));
  let [browser, reference, webgl] = [];
  beforeAll(async () => {
    browser = await launchChromium();
    reference = await openModule(browser, new URL("reference-page.ts", import.meta.url));
    webgl = await openModule(browser, new URL("device-page.ts", import.meta.url));
    await writeMedia(folder);
  });
  afterAll(async () => {
    await browser.close();
    rmSync(folder, { recursive: true });
  });

  describe.each(Object.entries(PROJECTS))("the untouched source of %s", (_, { tabs, frames = 1 }) => {
    let expected: Uint8Array;
    beforeAll(async () => {
      expected = await reference.call("play", tabs, MEDIA, { ...SIZE, frames });
      expect(colorCountOf(expected)).toBeGreaterThan(200);
    });

    it("matches the WebGL2 device", async () => {
      const pixels = await webgl.call("play", jsonOf(tabs), MEDIA, { ...SIZE, frames });
      expect(agreement(pixels, expected, 1)).toBe(1);
    });

    it.each(BACKENDS)("matches the %s back end", async (backend) => {
      const shader = await compile(jsonOf(tabs), { backend, mediaFolders: [folder] });
      for await (const { pixels } of shader.frames({ ...SIZE, first: frames - 1, frames: 1 })) {
        expect(agreement(pixels, expected, 4)).toBeGreaterThan(0.99);
      }
      shader.dispose();
      expect.hasAssertions();
    });
  });

  describe("the WebGL2 device", () => {
    const corners = jsonOf([image("c = vec4(step(.5, uv), 0, 1);")]);
    const cornersOf = (pixels) => [0, 5, 18, 23].map((i) => [...pixels.subarray(4 * i, 4 * i + 2)]);
    const UPRIGHT = [
      [0, 255],
      [255, 255],
      [0, 0],
      [255, 0],
    ];

    it("draws straight to the canvas", async () => {
      expect(cornersOf(await webgl.call("show", corners))).toEqual(UPRIGHT);
    });

    it("copies a picture to the canvas", async () => {
      expect(cornersOf(await webgl.call("show", corners, true))).toEqual(UPRIGHT);
    });

    it.each([
      ["a step the wrong way", "for (int i = 0; i < 10; i--) c.x += 1.;"],
      ["no way out", "while (true) c.x += 1.;"],
      ["a float too large to step", "for (float t = 1e8; t < 2e8; t += 1.) c.x += 1.;"],
      ["endless loops within each other", "for (;;) for (;;) c.x += 1.;"],
    ])("ends a loop with %s", async (_, loop) => {
      const pixels = await webgl.call("show", jsonOf([image(`c = vec4(0); ${loop} c.y = 1.;`)]));
      expect([...pixels.subarray(0, 4)]).toEqual([255, 255, 0, 255]);
    });

    it("refuses an image larger than the GPU takes", async () => {
      const playing = webgl.call("play", corners, {}, { width: 16_000, height: 1, frames: 1 });
      await expect(playing).rejects.toThrow(
        "This GPU takes images of up to 8192 pixels a side, and this one has 16000.",
      );
    });
  });
});
