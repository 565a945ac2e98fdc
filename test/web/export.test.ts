import { readFileSync } from "node:fs";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { shader, workspace } from "../cli/run.ts";
import { hasChromium } from "../support/chromium.ts";
import { PATIENT, seenAt, useSite } from "./site.ts";

function exported({ run, path }, line: string): string {
  expect(run(`export ${line} -o out.html`).status).toBe(0);
  return readFileSync(path("out.html"), "utf8");
}

describe.runIf(hasChromium)("export to .html", () => {
  const { visit, requests } = useSite();

  test("holds a shader's includes, media and settings, keeps its text as text, and names no folder", async () => {
    const create = { width: 2, height: 2, channels: 3, background: "#00c800" } as const;
    const files = workspace({
      "art/green.png": await sharp({ create }).png().toBuffer(),
      "lib/blue.glsl": "const float blue = .2;",
      "src/<b>&amp;.glsl": `// <!-- <script> </script><img src=x>
        #include "blue.glsl"
        #iUniform float red = 0.
        void mainImage(out vec4 o, vec2 p) { o.rgb = vec3(red, texture(iChannel0, p).g, blue); }`,
    });
    const { path } = files;
    const flags = `-I ${path("lib")} --channel iChannel0=${path("art/green.png")} --set red=1`;
    const html = exported(files, `${path("src/<b>&amp;.glsl")} ${flags}`);
    const page = await visit(html);
    await expect.poll(() => seenAt(page, 190, 140), PATIENT).toEqual([255, 200, 51]);
    expect(await page.title()).toBe("<b>&amp;");
    expect(await page.locator("img, b").count()).toBe(0);
    expect(requests).toEqual(["/index.html"]);
    expect(Buffer.from(/base64,([^"]*)/.exec(html)[1], "base64").toString()).not.toContain(files.folder);
  });

  test("holds a large scene and what it imports", async () => {
    const files = workspace({
      "tint.ts": 'export const tint: string = "#f00";',
      "scene.ts": `import { scene, sphere, union } from "marchlight"; import { tint } from "./tint.ts";
        const balls = Array.from({ length: 20 }, (_, i) => sphere(1).translate([i / 10, 0, 0]));
        export default scene({ shape: union(balls).material({ color: tint, model: "unlit" }), toneMapping: false });`,
    });
    const page = await visit(exported(files, "scene.ts --samples 1"), { viewport: { width: 64, height: 48 } });
    await expect.poll(() => seenAt(page, 32, 24), PATIENT).toEqual([255, 0, 0]);
    expect(requests).toEqual(["/index.html"]);
  });

  test("refuses a scene that needs Node", () => {
    const text = 'import { sphere } from "marchlight"; import os from "node:os"; export default sphere(os.EOL.length);';
    const { status, stderr } = workspace({ "scene.ts": text }).run("export scene.ts -o out.html");
    expect([status, stderr]).toEqual([1, expect.stringMatching(/node:os.*runs in the browser/)]);
  });
});

test("a page takes no --pass", () => {
  const { status, stderr } = workspace({ "a.glsl": shader("vec4(1)") }).run("export a.glsl -o a.html --pass Image");
  expect([status, stderr]).toEqual([1, expect.stringContaining("neither --pass nor --host")]);
});
