import { type ChildProcess, spawn } from "node:child_process";
import type { Browser, Page } from "playwright-core";
import sharp from "sharp";
import { expect, onTestFinished } from "vitest";
import { MAIN, workspace } from "../cli/run.ts";

const addressOf = (child: ChildProcess): Promise<string> =>
  new Promise((resolve, reject) => {
    let said = "";
    child.stderr.on("data", (chunk) => {
      said += chunk;
      const address = /(http\S+)\n/.exec(said)?.[1];
      if (address) resolve(address);
    });
    child.on("close", () => reject(new Error(said)));
  });

/** Runs the studio for one test. */
export async function startStudio(cwd: string, line: string, main = MAIN) {
  const child = spawn(process.execPath, [main, "studio", ...line.split(" ").filter(Boolean)], { cwd });
  onTestFinished(() => void child.kill());
  const address = await addressOf(child);
  const post = (name, body) => fetch(address + name, { method: "POST", body: JSON.stringify(body) });
  return { address, child, post, call: async (name, body) => (await post(name, body)).json() };
}

/** A studio on the first of some files. */
export async function studioOn(files: Record<string, string | Buffer>) {
  const space = workspace(files);
  const [project = ""] = Object.keys(files);
  return { ...space, project, ...(await startStudio(space.folder, `${project} --port 0`)) };
}

/** Starts paused, and fails the test if the page throws or asks anything of another server. */
export async function openPage(browser: Browser, address: string, viewport = { width: 900, height: 620 }) {
  const context = await browser.newContext({ viewport, reducedMotion: "reduce" });
  const faults: string[] = [];
  const { origin } = new URL(address);
  context.on("request", (request) => new URL(request.url()).origin === origin || faults.push(request.url()));
  context.on("weberror", (error) => faults.push(error.error().stack));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(address);
  await page.waitForSelector(".stage[aria-busy=false]");
  return page;
}

/** What the screen shows near the picture's centre. */
export async function colorOf(page: Page): Promise<number[]> {
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  const clip = { x: x + width / 2, y: y + height / 2 - 20, width: 1, height: 1 };
  return [
    ...(await sharp(await page.screenshot({ clip }))
      .removeAlpha()
      .raw()
      .toBuffer()),
  ];
}

export const eventually = (read) => expect.poll(read, { timeout: 20_000 });
export const expectColor = (page: Page, color: number[]) => eventually(() => colorOf(page)).toEqual(color);
