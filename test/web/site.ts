/** A local site that serves the browser build, and pages in real Chromium that use it as a plain page would. */
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchChromium } from "../support/chromium.ts";

const IMPORTS = {
  marchlight: "/dist/browser/index.js",
  "marchlight/web": "/dist/browser/web.js",
  "marchlight/three": "/dist/browser/three.js",
  three: "/node_modules/three/build/three.module.js",
};
const TYPES = { ".js": "text/javascript", ".html": "text/html" };

/** Every export is a global, and so are a few helpers. */
const PRELUDE = `
import * as language from "marchlight";
import * as web from "marchlight/web";
Object.assign(globalThis, language, web, {
  canvas: document.querySelector("canvas"),
  next: (target, type, holds = () => true) =>
    new Promise((resolve) => target.addEventListener(type, ({ detail }) => holds(detail) && resolve(detail))),
  refreshes: async (count) => { while (count--) await new Promise(requestAnimationFrame); },
  pixel: ({ data, width }, x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)],
  shader: (color, head = "") => head + "\\nvoid mainImage(out vec4 o, vec2 p) { o = vec4(" + color + ", 1); }",
});`;

/** For `expect.poll`. A busy machine takes seconds to compile a shader. */
export const PATIENT = { timeout: 30_000 };

export const CANVAS = '<canvas style="width: 64px; height: 48px; display: block"></canvas>';

export function useSite() {
  const files = new Map<string, string | Uint8Array>();
  const requests: string[] = [];
  const faults: string[] = [];
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url ?? "", "http://localhost").pathname);
    const file = `.${path.replace("/node_modules/marchlight", "")}`;
    const isOurs = /^\.\/(dist|examples|node_modules\/three)\//.test(file) && existsSync(file);
    const body = files.get(path) ?? (isOurs ? readFileSync(file) : undefined);
    requests.push(path);
    response.writeHead(body === undefined ? 404 : 200, { "content-type": TYPES[extname(path)] ?? "text/plain" });
    response.end(body);
  });
  let browser: Browser;

  beforeAll(async () => {
    await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
    browser = await launchChromium();
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    requests.length = 0;
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    server.close();
  });

  async function visit(html: string, options: BrowserContextOptions = {}): Promise<Page> {
    files.set("/index.html", html);
    const page = await browser.newPage({ viewport: { width: 200, height: 150 }, ...options });
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /GL_INVALID|INVALID_|THREE\./.test(message.text()) && faults.push(message.text()));
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/index.html`);
    return page;
  }
  const open = (body = CANVAS, options?: BrowserContextOptions): Promise<Page> =>
    visit(
      `<!doctype html><script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>
      <body style="margin: 0">${body}<script type="module">${PRELUDE}</script>`,
      options,
    );
  return { files, requests, open, visit };
}

/** The colour that the user sees at a point of the page. */
export async function seenAt(page: Page, x: number, y: number): Promise<number[]> {
  const { default: sharp } = await import("sharp");
  const shot = await page.screenshot({ clip: { x, y, width: 1, height: 1 } });
  return [...(await sharp(shot).raw().toBuffer()).subarray(0, 3)];
}
