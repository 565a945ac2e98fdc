/** Runs each page's samples in order, in one folder, as a reader would. */
import { execFile } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { lacks, MAIN, workspace } from "../cli/run.ts";
import { hasChromium } from "../support/chromium.ts";
import { hasDawn } from "../support/dawn.ts";
import { PATIENT, seenAt, useSite } from "../web/site.ts";
import { isForBrowser, PAGES } from "./pages.ts";

const SIZE = "32x18";
const { scripts } = JSON.parse(readFileSync("package.json", "utf8"));

/** The real command, kept small. The studio is stopped once it has given its address. */
const MARCHLIGHT = `#!/bin/bash
case "$*" in
  render*|inspect*--view*) exec node ${MAIN} "$@" --size ${SIZE};;
  mesh*) exec node ${MAIN} "$@" --resolution 24;;
  studio*) exec 3< <(exec node ${MAIN} "$@" 2>&1); trap "kill $!" EXIT; grep -qm1 http:// <&3;;
  *) exec node ${MAIN} "$@";;
esac`;

/** Installs and the project's own scripts take minutes or a network, so it is only checked that those scripts exist. */
function withoutChores(line) {
  const [, script] = /^npm run ([\w:]+)/.exec(line) ?? [];
  if (script) expect(Object.keys(scripts)).toContain(script);
  const files = line.match(/(?<= )(scripts|bench)\/\S+/g) ?? [];
  expect(files.filter((file) => !existsSync(file))).toEqual([]);
  return /^(npm|sudo) /.test(line) || files.length > 0 ? "" : line;
}

const shortened = (code) =>
  code
    .split("\n")
    .map(withoutChores)
    .join("\n")
    .replaceAll("npx marchlight", "marchlight")
    .replace(/-s \d+x\d+/g, `-s ${SIZE}`)
    .replace(/--duration \S+/g, "--duration 0.1")
    .replace(/--frames \d+/g, "--frames 20")
    .replace(/\$\(seq \d+\)/g, "$(seq 2)");

/** For each language, a file name and the command that runs that file. */
const RUNNERS = {
  sh: ["sample.sh", "bash -eo pipefail"],
  js: ["sample.mjs", "node"],
  ts: ["sample.ts", "marchlight render"],
  glsl: ["sample.glsl", "marchlight render"],
};
/** These show output or notation. */
const SHOWN = ["json", "wgsl", "text"];

const isEquipped = !lacks("ffmpeg") && !lacks("parallel") && hasDawn;

describe.runIf(isEquipped)("in a shell", () => {
  for (const page of PAGES) {
    const samples = page.samples.filter((sample) => !isForBrowser(sample) && !SHOWN.includes(sample.language));
    if (samples.length === 0) continue;
    test(page.path, { timeout: 120_000 }, async () => {
      const { folder, path, write } = workspace({ "bin/marchlight": MARCHLIGHT });
      chmodSync(path("bin/marchlight"), 0o755);
      mkdirSync(path("node_modules"));
      symlinkSync(resolve("."), path("node_modules/marchlight"));
      symlinkSync(resolve("examples"), path("examples"));
      const PATH = [path("bin"), resolve("node_modules/.bin"), process.env.PATH].join(delimiter);
      const env = { ...process.env, PATH, SLURM_ARRAY_TASK_ID: "1" };

      for (const { language, mark, code } of samples) {
        expect(Object.keys(RUNNERS)).toContain(language);
        const [usual, command] = RUNNERS[language];
        write(mark ?? usual, language === "sh" ? shortened(code) : code);
        await promisify(execFile)("bash", ["-c", `${command} ${mark ?? usual} </dev/null`], { cwd: folder, env });
      }
    });
  }
});

describe.runIf(hasChromium)("in a browser", () => {
  const site = useSite();
  const scriptOf = (path) =>
    PAGES.find((page) => page.path === path)
      .samples.flatMap(({ mark, code }) => (mark === "page" ? code : []))
      .join("");
  const [importMap, elements, ...untested] = PAGES.flatMap(({ samples }) => samples).filter(
    ({ language }) => language === "html",
  );
  const expectRedBlob = (page, x, y) =>
    expect.poll(() => seenAt(page, x, y).then(([red, green]) => red - green), PATIENT).toBeGreaterThan(40);

  test("every sample is among those below", () => {
    const pages = PAGES.filter(({ samples }) => samples.some(isForBrowser)).map(({ path }) => path);
    expect([pages, untested]).toEqual([["docs/three.md", "docs/web.md"], []]);
  });

  test("a mounted scene, with the import map", async () => {
    const canvas = '<body style="margin: 0"><canvas width="64" height="48"></canvas>';
    const page = await site.visit(
      `${importMap.code}${canvas}<script type="module">${scriptOf("docs/web.md")}</script>`,
    );
    await expectRedBlob(page, 32, 24);
  });

  test("the elements", async () => {
    const page = await site.visit(`<style>march-light { width: 32px }</style>${elements.code}`);
    const passes = () => page.$$eval("march-light", (all) => all.map(({ player }) => player?.program?.passes.length));
    await expect.poll(passes, PATIENT).toEqual([1, 1]);
  });

  test("three.js", async () => {
    const script = scriptOf("docs/three.md").replace("setSize(640, 360)", "setSize(64, 36)");
    await expectRedBlob(await site.open(`<script type="module">${script}</script>`), 32, 18);
  });
});
