/** Real Chromium, drawing with SwiftShader so that every machine gives the same pictures. */
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { type Browser, chromium, type Page } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const candidates = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => NAMES.map((name) => join(folder, name)));

const chromiumPath = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));

/** For `describe.runIf`. In CI a missing browser is a failure. */
export const hasChromium = Boolean(chromiumPath ?? process.env.CI);

export const launchChromium = (): Promise<Browser> =>
  chromium.launch({
    executablePath: chromiumPath,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-watchdog", "--disable-quic"],
  });

/** A blank page that has loaded a TypeScript module, and a way to call that module's exports. */
export async function openModule(browser: Browser, module: URL) {
  const entryPoints = [fileURLToPath(module)];
  const { outputFiles } = await build({
    entryPoints,
    bundle: true,
    write: false,
    globalName: "loaded",
    logLevel: "error",
  });
  const page: Page = await browser.newPage();
  await page.addScriptTag({ content: outputFiles[0].text });
  // biome-ignore lint/suspicious/noExplicitAny: the result is whatever the page's function gives
  const call = (name: string, ...args: unknown[]): Promise<any> =>
    page.evaluate(([name, args]) => globalThis.loaded[name](...args), [name, args] as const);
  return { page, call };
}
