import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { hasChromium } from "../support/chromium.ts";
import { CANVAS, PATIENT, seenAt, useSite } from "./site.ts";

const COUNTER = `#iChannel0 "self"
void mainImage(out vec4 o, vec2 p) { o = texelFetch(iChannel0, ivec2(p), 0) + 1. / 255.; }`;

describe.runIf(hasChromium)("a player", () => {
  const { open, files, requests } = useSite();

  test("shows a small scene from under 60 kB, refines it, and then rests", async () => {
    const page = await open();
    const { edges, later } = await page.evaluate(async () => {
      const flat = sphere(1).material({ color: "#f00", model: "unlit" });
      const player = mount(canvas, scene({ shape: flat, background: "#00f", toneMapping: false, fog: false }));
      await next(player, "frame", ({ samples }) => samples === 16);
      let later = 0;
      player.addEventListener("frame", () => later++);
      await refreshes(12);
      const { data } = await player.snapshot();
      return { later, edges: data.filter((red, i) => i % 4 === 0 && red > 30 && red < 225).length };
    });
    expect(await seenAt(page, 32, 24)).toEqual([255, 0, 0]);
    expect(await seenAt(page, 1, 1)).toEqual([0, 0, 255]);
    expect(edges).toBeGreaterThan(40);
    expect(later).toBe(0);
    const sizes = requests
      .filter((path) => path.endsWith(".js"))
      .map((path) => gzipSync(readFileSync(`.${path}`)).length);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(60_000);
  });

  test("keeps the last good picture, and the values that still fit, from one load to the next", async () => {
    const page = await open();
    const outcome = await page.evaluate(async () => {
      const head = "#iUniform float level = 0.2";
      const player = mount(canvas, shader("level, 0, 0", head), { parameters: { level: 1 } });
      await player.ready;
      const refusal = await player.load(shader("levle, 0, 0", head)).catch((error) => error.message);
      const kept = pixel(await player.snapshot(), 0, 0);
      const raced = await Promise.all(["0, 0, level", "0, level, 0"].map((color) => player.load(shader(color, head))));
      await next(player, "frame");
      return { refusal, kept, raced };
    });
    expect(outcome).toEqual({
      refusal: expect.stringMatching(/^shader:2:.*level/),
      kept: [255, 0, 0],
      raced: [false, true],
    });
    expect(await seenAt(page, 5, 5)).toEqual([0, 255, 0]);
  });

  test("draws a shader straight to the canvas, and the same picture for a snapshot", async () => {
    const page = await open();
    const copied = await page.evaluate(async () => {
      const gl = canvas.getContext("webgl2", { antialias: false });
      let copies = 0;
      const copy = gl.blitFramebuffer.bind(gl);
      gl.blitFramebuffer = (...given) => copy(...given, copies++);
      globalThis.player = mount(canvas, shader("floor(p) / 255., 0"), { adaptive: false });
      await next(player, "frame");
      return copies;
    });
    expect(copied).toBe(0);
    expect(await seenAt(page, 5, 7)).toEqual([5, 40, 0]);
    expect(await page.evaluate(async () => pixel(await player.snapshot(), 5, 7))).toEqual([5, 40, 0]);
  });

  test("follows the canvas's size and the pixel ratio, without moving the page's layout", async () => {
    const page = await open('<canvas width="40" height="30"></canvas>', { deviceScaleFactor: 2 });
    const sizes = await page.evaluate(async () => {
      const player = mount(canvas, shader("iResolution.xy / 255., 0"), { adaptive: false });
      const measure = async () => {
        await next(player, "frame");
        await refreshes(3);
        return [canvas.clientWidth, canvas.clientHeight, canvas.width, ...pixel(await player.snapshot(), 0, 0)];
      };
      const first = await measure();
      canvas.style.width = "100px";
      return [first, await measure()];
    });
    expect(sizes).toEqual([
      [40, 30, 80, 80, 60, 0],
      [100, 75, 200, 200, 150, 0],
    ]);
  });

  test("lowers the resolution of a slow picture, and restores it at rest", async () => {
    const page = await open();
    const widths = await page.evaluate(async () => {
      const head = "float slow(float x) { for (int i = 0; i < 300; i++) x = sin(x + iTime); return x; }";
      const player = mount(canvas, shader("vec3(slow(p.x))", head), { adaptive: 1000 });
      const moving = await next(player, "frame", ({ width }) => width < 64);
      player.pause();
      return [moving.width, (await next(player, "frame", ({ width }) => width === 64)).height, canvas.clientWidth];
    });
    expect(widths[0]).toBeLessThan(64);
    expect(widths.slice(1)).toEqual([48, 64]);
  });

  test("plays, seeks, and stops its clock and its frames off screen", async () => {
    const page = await open(`${CANVAS}<div style="height: 2000px"></div>`);
    const outcome = await page.evaluate(async () => {
      const player = mount(canvas, shader("iTime / 10., 0, 0"), { autoplay: false, time: 2 });
      await player.ready;
      const reds = [pixel(await player.snapshot(), 0, 0)[0]];
      player.seek(6);
      reds.push(pixel(await player.snapshot(), 0, 0)[0]);
      player.play();
      await next(player, "frame", () => player.time > 6.05);
      scrollTo(0, 1000);
      await refreshes(10);
      const [time, stats] = [player.time, player.stats];
      await refreshes(10);
      const rested = time === player.time && stats === player.stats;
      scrollTo(0, 0);
      await next(player, "frame", () => player.time > time);
      return { reds, rested };
    });
    expect(outcome).toEqual({ reds: [51, 153], rested: true });
  });

  test("draws a seek that comes just as it goes to rest", async () => {
    const page = await open();
    await page.evaluate(async () => {
      const player = mount(canvas, shader("iTime, 0, 0"), { autoplay: false, adaptive: false });
      await player.ready;
      await player.snapshot();
      player.seek(1);
      await next(player, "frame");
    });
    expect(await seenAt(page, 5, 5)).toEqual([255, 0, 0]);
  });

  test("orbits by mouse, keys and touch", async () => {
    const page = await open(CANVAS, { hasTouch: true });
    await page.evaluate(async () => {
      const shape = union([
        sphere(1).color("#f00").translate([0, 0, 1]),
        sphere(1).color("#00f").translate([0, 0, -1]),
      ]);
      globalThis.player = mount(canvas, scene({ shape, camera: { position: [0, 0, 6], target: [0, 0, 0] } }));
      await player.ready;
    });
    const position = () => page.evaluate(() => player.camera.position);
    const near = (...parts) => parts.map((part) => expect.closeTo(part, 3));
    await page.mouse.move(10, 24);
    await page.mouse.down();
    await page.mouse.move(26, 24);
    expect(await position()).toEqual(near(-6, 0, 0));
    await page.mouse.move(42, 24);
    await page.mouse.up();
    const [red, , blue] = await page.evaluate(async () => pixel(await player.snapshot(), 32, 24));
    expect(blue).toBeGreaterThan(red + 50);
    await page.keyboard.press("Home");
    await page.keyboard.press("+");
    expect(await position()).toEqual(near(0, 0, 5.4));

    const touches = await page.context().newCDPSession(page);
    for (const [type, reach] of [
      ["touchStart", 10],
      ["touchMove", 20],
    ] as const) {
      const touchPoints = [-1, 1].map((side, id) => ({ x: 32 + side * reach, y: 24, id }));
      await touches.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await expect.poll(async () => (await position())[2], PATIENT).toBeCloseTo(2.7, 3);
  });

  test("gives a shader the mouse and the keyboard", async () => {
    const page = await open();
    await page.evaluate(async () => {
      globalThis.player = mount(canvas, shader("iMouse.xy / 255., float(isKeyDown(Key_A))", "#iKeyboard"));
      await player.ready;
    });
    await page.mouse.click(20, 8);
    await page.mouse.move(50, 30);
    await page.keyboard.down("a");
    expect(await page.evaluate(async () => pixel(await player.snapshot(), 0, 0))).toEqual([20, 40, 255]);
  });

  test("runs feedback, shows one buffer, and captures what the next frame reads", async () => {
    const page = await open();
    const { frame, before, shown } = await page.evaluate(async (text) => {
      const player = mount(canvas, text);
      await player.ready;
      for (let i = 0; i < 4; i++) await next(player, "frame");
      player.pause();
      player.pass = player.program.passes[0].name;
      const { state, buffers } = await player.capture();
      return { frame: state.frame, before: buffers.get(player.pass)[0], shown: pixel(await player.snapshot(), 0, 0) };
    }, COUNTER);
    expect(frame).toBeGreaterThanOrEqual(4);
    expect(255 * before).toBeCloseTo(frame, 3);
    expect(shown).toEqual([frame + 1, frame + 1, frame + 1]);
  });

  test("fetches includes and textures beside a shader, and nothing for bare text", async () => {
    const texels = Uint8Array.of(10, 20, 30, 0, 200, 100, 50, 1);
    files.set(
      "/art/a #1.png",
      await sharp(texels, { raw: { width: 1, height: 2, channels: 4 } })
        .png()
        .toBuffer(),
    );
    files.set("/lib/look.glsl", "vec3 look(vec2 p) { return texelFetch(iChannel0, ivec2(0, p.y > 24.), 0).rgb; }");
    const text =
      '#iChannel0 "a #1.png"\n#include "../lib/look.glsl"\nvoid mainImage(out vec4 o, vec2 p) { o.rgb = look(p); }';
    files.set("/art/main.glsl", text);
    const page = await open();
    const refusal = await page.evaluate(
      (text) =>
        mount(canvas)
          .load(text)
          .catch((error) => error.message),
      text,
    );
    expect(refusal).toContain("look.glsl");
    expect(requests).not.toContain("/lib/look.glsl");
    await page.evaluate(() => next(mount(canvas, new URL("/art/main.glsl", location.href)), "frame"));
    expect([await seenAt(page, 5, 5), await seenAt(page, 5, 40)]).toEqual([
      [10, 20, 30],
      [200, 100, 50],
    ]);
  });

  test("ends an endless loop, recovers a lost context, and frees all that it made", async () => {
    const page = await open('<canvas width="8" height="8"></canvas>');
    const outcome = await page.evaluate(async () => {
      const gl = canvas.getContext("webgl2", { antialias: false });
      const player = mount(canvas, shader("0, f(p.x), 0", "float f(float x) { while (x > 0.) x += 1.; return 1.; }"));
      await next(player, "frame");
      const made = new Set();
      for (const kind of ["Texture", "Framebuffer", "Program", "Sampler", "Shader"]) {
        const [create, remove] = [gl[`create${kind}`].bind(gl), gl[`delete${kind}`].bind(gl)];
        gl[`create${kind}`] = (...given) => [...made.add(create(...given))].at(-1);
        gl[`delete${kind}`] = (object) => made.delete(object) && remove(object);
      }
      const loss = gl.getExtension("WEBGL_lose_context");
      loss.loseContext();
      await next(canvas, "webglcontextlost");
      await refreshes(2);
      loss.restoreContext();
      await next(player, "frame");
      const [color, used] = [pixel(await player.snapshot(), 0, 0), made.size];
      player.dispose();
      await refreshes(3);
      return { color, hadMade: used > 0, left: made.size, style: canvas.style.cssText };
    });
    expect(outcome).toEqual({ color: [0, 255, 0], hadMade: true, left: 0, style: "" });
  });

  test.each(["still", "moving"])(
    "draws a large %s scene from pruned lists, and the same without WebGL2",
    async (kind) => {
      const page = await open(CANVAS + CANVAS);
      const { devices, mean, spread } = await page.evaluate(async (kind) => {
        const heightOf = (i) => (kind === "moving" ? time.add(i).sin().mul(2) : (i * 7) % 5);
        const balls = Array.from({ length: 200 }, (_, i) => sphere(0.4).translate([i % 10, heightOf(i), i / 20]));
        const show = async (canvas) => {
          const player = mount(canvas, union(balls, { blend: 0.2 }), { refine: 2, autoplay: false });
          await player.ready;
          return { player, data: (await player.snapshot()).data };
        };
        const { player: first, data: a } = await show(canvas);
        const { getContext } = HTMLCanvasElement.prototype;
        HTMLCanvasElement.prototype.getContext = function (kind) {
          return kind === "webgl2" ? null : getContext.call(this, kind);
        };
        const { player: second, data: b } = await show(canvas.nextElementSibling);
        const mean = a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / a.length;
        return { devices: [first, second].map(({ stats }) => stats.device), mean, spread: 255 - Math.min(...a) };
      }, kind);
      expect(devices).toEqual([expect.stringMatching(/^WebGL2/), "wasm on 1 thread"]);
      expect(spread).toBeGreaterThan(100);
      expect(mean).toBeLessThan(0.5);
    },
  );

  test("shows more players than the browser has contexts for, and recovers the context that they share", async () => {
    const page = await open('<canvas width="8" height="8" style="float: left"></canvas>'.repeat(20));
    await page.evaluate(async () => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (...given) {
        if (!this.isConnected) globalThis.easel = this;
        return getContext.apply(this, given);
      };
      const canvases = [...document.querySelectorAll("canvas")];
      globalThis.players = canvases.map((each, i) =>
        mount(each, shader(`${i}. / 255., iTime, p.y > 4.`), { autoplay: false }),
      );
      await Promise.all(players.map((player) => next(player, "frame")));
    });
    const topRow = async () => {
      const shot = await page.screenshot({ clip: { x: 0, y: 1, width: 160, height: 1 } });
      const data = await sharp(shot).removeAlpha().raw().toBuffer();
      return Array.from({ length: 20 }, (_, i) => [...data.subarray(24 * i + 12, 24 * i + 15)]);
    };
    const expected = (green) => Array.from({ length: 20 }, (_, i) => [i, green, 255]);
    expect(await topRow()).toEqual(expected(0));
    await page.evaluate(async () => {
      const loss = easel.getContext("webgl2").getExtension("WEBGL_lose_context");
      loss.loseContext();
      await next(easel, "webglcontextlost");
      for (const player of players) player.seek(1);
      await refreshes(2);
      loss.restoreContext();
    });
    await expect.poll(topRow, PATIENT).toEqual(expected(255));
  });

  test("on the shared context, follows a resize, minds nothing that the page drew before, and lets go", async () => {
    const page = await open();
    await page.evaluate(async () => {
      Object.assign(canvas, { width: 64, height: 48 }).getContext("2d").translate(20, 0);
      globalThis.player = mount(canvas, shader("floor(p) / 255., 0"), { adaptive: false, autoplay: false });
      await next(player, "frame");
    });
    expect(await seenAt(page, 25, 7)).toEqual([25, 40, 0]);
    const snapped = await page.evaluate(async () => {
      canvas.style.height = "90px";
      await next(player, "frame", ({ height }) => height === 90);
      return pixel(await player.snapshot(), 5, 7);
    });
    expect([await seenAt(page, 5, 7), snapped]).toEqual(Array(2).fill([5, 82, 0]));
    const left = await page.evaluate(async () => {
      const { fenceSync } = WebGL2RenderingContext.prototype;
      await new Promise((resolve) => {
        WebGL2RenderingContext.prototype.fenceSync = function (...given) {
          resolve();
          return fenceSync.apply(this, given);
        };
        player.seek(1);
      });
      player.dispose();
      await refreshes(10);
      return [canvas.height, canvas.getContext("2d").getImageData(5, 5, 1, 1).data[3]];
    });
    expect(left).toEqual([48, 0]);
  });

  test("refuses a snapshot while its context is lost", async () => {
    const page = await open();
    const refusals = await page.evaluate(async () => {
      const player = mount(canvas, shader("1, 0, 0"));
      await next(player, "frame");
      const attempt = () => player.snapshot().then(String, (error) => error.message);
      const lost = next(canvas, "webglcontextlost");
      canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
      return [await attempt(), await lost.then(attempt)];
    });
    expect(refusals).toEqual(Array(2).fill(expect.stringContaining("The WebGL2 device was lost")));
  });

  test("fetches a level of includes at a time, and minds no failure of one that turns out not to be needed", async () => {
    const parts = Array.from({ length: 50 }, (_, i) => `part${i}.glsl`);
    for (const [i, part] of parts.entries()) files.set(`/${part}`, `\ufeff#define PART${i} ${i}.\r\n`);
    const head = `${parts.map((part) => `#include "${part}"\n`).join("")}#ifndef PART0\n#include "spare.glsl"\n#endif`;
    const page = await open();
    const outcome = await page.evaluate(async (head) => {
      let [underWay, most] = [0, 0];
      const { fetch } = globalThis;
      globalThis.fetch = async (url) => {
        most = Math.max(most, ++underWay);
        return url.href.endsWith("spare.glsl")
          ? new Response("", { status: 403 })
          : fetch(url).finally(() => underWay--);
      };
      const player = mount(canvas, shader("PART7 / 255., PART49 / 255., 0", head), { base: location.href });
      await player.ready;
      const refusal = await player
        .load('#include "spare.glsl"', { base: location.href })
        .catch((error) => error.message);
      return { most, refusal, color: pixel(await player.snapshot(), 0, 0) };
    }, head);
    expect(outcome).toEqual({ most: 51, refusal: expect.stringMatching(/spare\.glsl: HTTP 403/), color: [7, 49, 0] });
  });

  test("says why a scene's module cannot be shown", async () => {
    files.set("/typed.ts", "export default 1 as number;").set("/bare.js", "export const shape = 1;");
    const page = await open();
    const refusals = await page.evaluate(() => {
      const refusalOf = (name) => mount(canvas, new URL(name, location.href)).ready.catch((error) => error.message);
      return Promise.all(["gone.js", "typed.ts", "bare.js"].map(refusalOf));
    });
    const causes = [
      /gone\.js: the server has no such file/,
      /typed\.ts is not served as JavaScript/,
      /bare\.js.*default/,
    ];
    expect(refusals).toEqual(causes.map((cause) => expect.stringMatching(cause)));
  });

  test("the element plays inline text and scene modules, and shows errors as text", async () => {
    files.set("/ball.js", 'import { sphere } from "marchlight"; export default sphere(1).color("#0f0");');
    const page = await open(`<march-light style="width: 64px" set="tint=#ff0080"><script type="x-shader/x-fragment">
      #iUniform color3 tint = color3(0)
      void mainImage(out vec4 o, vec2 p) { o.rgb = tint; }</script></march-light>`);
    await expect.poll(() => seenAt(page, 32, 18), PATIENT).toEqual([255, 0, 128]);
    const outcome = await page.evaluate(async () => {
      const element = document.querySelector("march-light");
      element.setAttribute("src", "ball.js");
      await next(element, "load");
      const [red, green] = pixel(await element.player.snapshot(), 32, 18);
      element.setAttribute("time", "soon");
      await next(element, "error");
      element.setAttribute("time", "1");
      const mended = element.shadowRoot.querySelector("pre").textContent;
      element.source = "#error <img src=x>";
      await next(element, "error");
      const notice = element.shadowRoot.querySelector("pre");
      element.remove();
      await refreshes(1);
      return {
        mended,
        isGreen: green > red + 50,
        text: notice.textContent,
        tags: notice.children.length,
        player: element.player,
      };
    });
    expect(outcome).toEqual({
      mended: "",
      isGreen: true,
      text: expect.stringMatching(/< ?img src/),
      tags: 0,
      player: undefined,
    });
  });
});
