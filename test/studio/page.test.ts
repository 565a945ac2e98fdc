import { execFileSync } from "node:child_process";
import { readFileSync, renameSync } from "node:fs";
import type { Browser } from "playwright-core";
import sharp from "sharp";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { lacks, shader } from "../cli/run.ts";
import { hasChromium, launchChromium } from "../support/chromium.ts";
import { colorOf, eventually, expectColor, openPage, studioOn } from "./studio.ts";

const [RED, GREEN, BLUE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
const flat = (color) => shader(`vec4(${color.map((byte) => byte / 255)}, 1)`);

/** Parallel rays from z = 3 to a wall at z = 0, in half steps: the distances are 3, 1.5, 0.75 and so on. */
const WALL = `#iUniform float wall = 0.0 in { -1.0, 1.0 } step 1.0
float map(vec3 p) { return p.z - wall; }
void mainImage(out vec4 c, vec2 pixel) {
  vec3 p = vec3(pixel / iResolution.xy, 3);
  for (int i = 0; i < 50; i++) {
    float d = map(p);
    if (d < 0.01) break;
    p += vec3(0, 0, -0.5) * d;
  }
  c = vec4(sqrt(wall), 1, 0, 1);
}`;

const BALL = `import { param, scene, sphere } from "marchlight";
import { paint } from "./paint.ts";
export default scene({
  shape: sphere(param("radius", 1, { min: 0, max: 2 })).translate([9, 0, 0]),
  camera: { position: [0, 0, 5], target: [0, 0, 0] },
  background: paint,
  samples: 1,
});`;

describe.runIf(hasChromium)("the studio's page", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  async function open(files, viewport?) {
    const studio = await studioOn(files);
    const page = await openPage(browser, studio.address, viewport);
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    return {
      ...studio,
      page,
      press,
      read: (name) => readFileSync(studio.path(name), "utf8"),
      text: (selector) =>
        eventually(() =>
          page
            .locator(selector)
            .allInnerTexts()
            .then((texts) => texts.join("\n")),
        ),
      async retype(text) {
        await page.getByRole("textbox", { name: /^Code of/ }).focus();
        await press("Control+a");
        await page.keyboard.insertText(text);
      },
      async exported(kind, fields = {}) {
        await page.getByRole("button", { name: "Export" }).click();
        const dialog = page.getByRole("dialog");
        await dialog.getByRole("radio", { name: kind }).check();
        for (const [name, value] of Object.entries(fields)) {
          const field = dialog.locator(`[name=${name}]`);
          await (/size|format|fps/.test(name) ? field.selectOption(value) : field.fill(value));
        }
        const [download] = await Promise.all([
          page.waitForEvent("download"),
          dialog.getByRole("button", { name: "Export" }).click(),
        ]);
        await press("Escape");
        return download.path();
      },
    };
  }

  test("follows edits, keeps the last picture through an error, and saves", async () => {
    const { page, retype, press, read, text } = await open({ "a.glsl": flat(RED) });
    await expectColor(page, RED);
    await retype(flat(GREEN));
    await expectColor(page, GREEN);
    expect(read("a.glsl")).toBe(flat(RED));

    await retype(shader("vec4(oops)"));
    await text(".problems").toMatch(/oops.*a\.glsl:3/s);
    await text(".cm-lintRange-error").toBe("oops");
    await expectColor(page, GREEN);

    await retype(shader("vec4(oops)", "float f() { return wrong; }"));
    await text(".tally").toBe("2 problems");

    const markup = '<img src="x" onerror="document.title=1">';
    await retype(`#error ${markup}\n${flat(RED)}`);
    await text(".remark.error").toContain("onerror");
    expect(await page.locator("main img").count()).toBe(0);

    await page.getByRole("checkbox", { name: "Live" }).uncheck();
    await expectColor(page, RED);
    await retype(flat(BLUE));
    await press("Control+s");
    await expectColor(page, BLUE);
    await text(".problems").toBe("");
    expect(read("a.glsl")).toBe(flat(BLUE));
  });

  test("follows outside saves, keeps edits through a reload, and asks about a clash", async () => {
    const tint = (color) => `const vec3 TINT = vec3(${color.map((byte) => byte / 255)});`;
    const files = { "a.glsl": shader("vec4(TINT, 1)", '#include "tint.glsl"'), "tint.glsl": tint(RED) };
    const { page, write, path, retype, press, read, text, child } = await open(files);
    write("draft", tint(GREEN));
    renameSync(path("draft"), path("tint.glsl"));
    await expectColor(page, GREEN);

    await page.getByRole("tab", { name: "tint.glsl" }).click();
    await retype(tint(BLUE));
    await page.reload();
    await page.getByRole("tab", { name: "tint.glsl" }).click();
    await text(".cm-content").toBe(tint(BLUE));

    write("tint.glsl", tint(RED));
    await text(".conflict").toContain("tint.glsl changed on disk");
    await press("Control+s");
    await text(".notice").toContain("tint.glsl was not saved");
    expect(read("tint.glsl")).toBe(tint(RED));
    await page.getByRole("button", { name: "Load theirs" }).click();
    await text(".cm-content").toBe(tint(RED));

    await page.locator(".cm-content").focus();
    await press("Control+z");
    write("tint.glsl", tint(GREEN));
    await page.getByRole("button", { name: "Save mine" }).click();
    await eventually(() => read("tint.glsl")).toBe(tint(BLUE));
    await expectColor(page, BLUE);

    child.kill();
    await text(".notices").toContain("The studio has stopped.");
  });

  test("inspects a pixel and moves a parameter, by keyboard alone", async () => {
    const { page, press, text } = await open({ "wall.glsl": WALL });
    const tabTo = async (role, name, key = "Tab") => {
      const wanted = page.getByRole(role, { name, exact: true }).and(page.locator(":focus"));
      for (let stops = 0; (await wanted.count()) === 0; stops++) {
        expect(stops).toBeLessThan(30);
        await press(key);
      }
    };
    await press("Control+e", "Escape", "Tab", "i");
    // 3 / 2^9 is the first distance under 0.01.
    await text(".ending").toMatch(/^View ray hit a surface after 10 steps/);
    await text("output").toBe("#00ff00");
    const x = Number(await page.getByLabel("Pixel's x").inputValue());
    await press("Shift+ArrowRight", "ArrowLeft");
    await eventually(() => page.getByLabel("Pixel's x").inputValue()).toBe(`${x + 9}`);

    await tabTo("slider", "Step");
    await press("Home", "ArrowRight", "]");
    await text(".facts dd >> nth=0").toBe("0.75");
    await text(".remark.step").toContain("d = 0.75");

    await tabTo("tab", "Ray", "Shift+Tab");
    await press("ArrowRight", "Control+e", "Control+End", ...Array(5).fill("ArrowUp"));
    await text(".values td:last-child").toMatch(/^3\n1\.5\n0\.75\n0\.375\n/);

    await press("Control+e");
    await tabTo("tab", "Values");
    await press("ArrowRight");
    await tabTo("slider", "wall");
    await press("ArrowRight");
    await expectColor(page, [255, 255, 0]);
    await press("Home");
    await tabTo("tab", /^Controls/, "Shift+Tab");
    await press("ArrowRight");
    await text(".diagnoses").toMatch(/NaN.*square root of a negative number.*wall\.glsl:10/s);
  });

  test("on a phone: taps a pixel, and shows a whole-picture view", async () => {
    const { page, text } = await open({ "wall.glsl": WALL }, { width: 360, height: 700 });
    await page.locator("canvas").click({ position: { x: 90, y: 40 } });
    await page.getByRole("img", { name: /^View ray hit a surface/ }).waitFor();
    expect(await page.getByLabel("Pixel's x").inputValue()).toBe("90");
    await page.getByRole("radio", { name: "Normals" }).check();
    await text(".caption").toContain("The normal");
    await eventually(async () => (await colorOf(page)).map((byte) => Math.round(byte / 127.5))).toEqual([1, 1, 2]);
    expect(await page.evaluate(() => document.body.scrollWidth)).toBe(360);
  });

  test("runs a scene, places its errors, copies its camera and exports its mesh", async () => {
    const files = { "ball.ts": BALL, "paint.ts": 'export const paint = "#ff0000";' };
    const { page, write, text, exported, press } = await open(files);
    await expectColor(page, RED);
    write("paint.ts", 'import { sphere } from "marchlight";\nexport const paint = sphere(-1);');
    await text(".problems").toMatch(/paint\.ts:2/);
    write("paint.ts", 'export const paint = "#0000ff";');
    await expectColor(page, BLUE);

    await page.getByRole("tab", { name: "Controls" }).click();
    await page.locator("canvas").press("+");
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.getByRole("button", { name: "Copy as code" }).click();
    await eventually(() => page.evaluate(() => navigator.clipboard.readText())).toContain("position: [0, 0, 4.5],");

    await page.getByLabel("Value of radius").fill("0.5");
    await press("Enter");
    const stl = readFileSync(await exported("Mesh", { format: "stl", resolution: "24" }));
    const xs = Array.from({ length: stl.readUInt32LE(80) }, (_, i) => stl.readFloatLE(84 + 50 * i + 12));
    expect(Math.max(...xs) - Math.min(...xs)).toBeCloseTo(1, 1);
  });

  test("frees a scene once the next is shown", async () => {
    const version = (color) => `import { scene, sphere } from "marchlight";
      const shape = sphere(1).translate([9, 0, 0]);
      globalThis.first ??= new WeakRef(shape);
      export default await scene({ shape, camera: { position: [0, 0, 5], target: [0, 0, 0] }, background: "${color}", samples: 1 });`;
    const { page, write } = await open({ "a.ts": version("#f00") });
    const isHeld = () => page.requestGC().then(() => page.evaluate(() => first.deref() !== undefined));
    expect(await isHeld()).toBe(true);
    write("a.ts", version("#00f"));
    await expectColor(page, BLUE);
    await eventually(isHeld).toBe(false);
  });

  test("edits Shadertoy's JSON pass by pass, shows a buffer, and exports what is shown", async () => {
    const buffer = { id: "4dXGR8", channel: 0, type: "buffer" };
    const json = (color) =>
      JSON.stringify(
        {
          info: { name: "Kept as it is" },
          renderpass: [
            { type: "image", code: shader("texelFetch(iChannel0, ivec2(p), 0).bgra"), inputs: [buffer] },
            { type: "buffer", name: "Buffer A", code: flat(color), outputs: [buffer] },
          ],
        },
        null,
        "\t",
      );
    const { page, retype, press, read, exported } = await open({ "a.json": json(GREEN) });
    await page.getByRole("tab", { name: "Buffer A" }).click();
    await retype(flat(RED));
    await press("Control+s");
    await expectColor(page, BLUE);
    await eventually(() => read("a.json")).toBe(json(RED));
    await page.getByLabel("Pass").selectOption("Buffer A");
    await expectColor(page, RED);
    const { data, info } = await sharp(await exported("Picture", { size: "640x360" }))
      .raw()
      .toBuffer({ resolveWithObject: true });
    expect([info.width, info.height, ...data.subarray(0, 3)]).toEqual([640, 360, ...RED]);
  });

  test.skipIf(lacks("ffmpeg"))("scrubs, follows an image, and exports every frame of a video", async () => {
    const png = (background) =>
      sharp({ create: { width: 2, height: 2, channels: 3, background } })
        .png()
        .toBuffer();
    const source = shader("iTime < 1.0 ? texture(iChannel0, p) : vec4(0, 0, 1, 1)", '#iChannel0 "a.png"');
    const { page, write, press, exported } = await open({ "a.glsl": source, "a.png": await png("#0f0") });
    await expectColor(page, GREEN);
    write("a.png", await png("#f00"));
    await expectColor(page, RED);
    await page.getByRole("slider", { name: "Time" }).focus();
    await press("End");
    await expectColor(page, BLUE);

    const video = await exported("Video", { size: "640x360", fps: "30", start: "0.95", duration: "0.1" });
    const bytes = execFileSync("ffmpeg", [
      "-v",
      "error",
      "-i",
      video,
      ..."-s 1x1 -f rawvideo -pix_fmt rgb24 -".split(" "),
    ]);
    expect([...bytes].map((byte) => 255 * Math.round(byte / 255))).toEqual([...RED, ...RED, ...BLUE]);
  });
});
