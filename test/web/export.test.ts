import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import sharp from "sharp";
import { afterAll, describe, expect, test } from "vitest";
import { hasChromium } from "../support/chromium.ts";
import { seenAt, useSite } from "./site.ts";

const folder = mkdtempSync(join(tmpdir(), "marchlight-page-"));
const main = resolve("dist/cli/main.js");
afterAll(() => rmSync(folder, { recursive: true }));

function write(name: string, content: string | Uint8Array): string {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

function exported(...given: string[]): string {
  execFileSync(process.execPath, [main, "export", ...given, "-o", join(folder, "out.html")], { stdio: "pipe" });
  return readFileSync(join(folder, "out.html"), "utf8");
}

describe.runIf(hasChromium)("export to .html", () => {
  const { visit, requests } = useSite();

  test("holds a shader's includes, media and settings, keeps its text as text, and names no folder", async () => {
    const create = { width: 2, height: 2, channels: 3, background: "#00c800" } as const;
    const image = write("art/green.png", await sharp({ create }).png().toBuffer());
    write("lib/blue.glsl", "const float blue = .2;");
    const text = `// <!-- <script> </script><img src=x>
      #include "blue.glsl"
      #iUniform float red = 0.
      void mainImage(out vec4 o, vec2 p) { o.rgb = vec3(red, texture(iChannel0, p).g, blue); }`;
    const shader = write("src/<b>&amp;.glsl", text);
    const html = exported(shader, "-I", join(folder, "lib"), "--channel", `iChannel0=${image}`, "--set", "red=1");
    const page = await visit(html);
    await expect.poll(() => seenAt(page, 190, 140), { timeout: 20_000 }).toEqual([255, 200, 51]);
    expect(await page.title()).toBe("<b>&amp;");
    expect(await page.locator("img, b").count()).toBe(0);
    expect(requests).toEqual(["/index.html"]);
    expect(Buffer.from(/base64,([^"]*)/.exec(html)[1], "base64").toString()).not.toContain(folder);
  });

  test("holds a large scene and what it imports", async () => {
    write("tint.ts", 'export const tint: string = "#f00";');
    const scene = `import { scene, sphere, union } from "marchlight"; import { tint } from "./tint.ts";
      const balls = Array.from({ length: 20 }, (_, i) => sphere(1).translate([i / 10, 0, 0]));
      export default scene({ shape: union(balls).material({ color: tint, model: "unlit" }), toneMapping: false });`;
    const page = await visit(exported(write("scene.ts", scene), "--samples", "1"), { viewport: { width: 64, height: 48 } });
    await expect.poll(() => seenAt(page, 32, 24), { timeout: 20_000 }).toEqual([255, 0, 0]);
    expect(requests).toEqual(["/index.html"]);
  });

  test("refuses a scene that needs Node", () => {
    const scene = write("node.ts", 'import { sphere } from "marchlight"; import os from "node:os"; export default sphere(os.EOL.length);');
    const { status, stderr } = spawnSync(process.execPath, [main, "export", scene, "-o", join(folder, "no.html")]);
    expect([status, `${stderr}`]).toEqual([1, expect.stringMatching(/node:os.*runs in the browser/)]);
  });
});
