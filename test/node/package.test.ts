import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";
import { publint } from "publint";
import sharp from "sharp";
import { expect, onTestFinished, test } from "vitest";
import { nativeObstacle } from "../../src/node/native.ts";
import { shader, workspace } from "../cli/run.ts";
import { expectColor, openPage, startStudio } from "../studio/studio.ts";
import { hasChromium, launchChromium } from "../support/chromium.ts";

const USE = `
  import { compileFile, type Frame } from "marchlight/node";
  const frame: Frame = await (await compileFile("a.glsl")).render({ width: 1, height: 1 });
  console.log(frame.pixels.join());`;

const SERVER = `
  import { compileFile, compileScene } from "marchlight/node";
  Promise.all([compileFile("a.glsl"), compileScene("ball.ts")]).then(async (shaders) => {
    const images = await Promise.all(shaders.map((shader) => shader.renderImage({ width: 4, height: 4 })));
    console.log(shaders[0].device.split(" ")[0], ...images.map((image) => image.toString("latin1", 1, 4)));
  });`;

test("the build holds no path of the machine that made it", () => {
  const paths = readdirSync("dist", { recursive: true }).map((name) => resolve("dist", name));
  expect(
    paths.filter((path) => statSync(path).isFile()).filter((path) => readFileSync(path).includes(resolve("dist"))),
  ).toEqual([]);
});

test("the packed package installs elsewhere, has types, and runs: whole, bundled and bare", {
  timeout: 180_000,
}, async () => {
  // Without its scripts, since packing would otherwise build dist/ again under the other tests.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync("package.json", "utf8"));
  const { path } = workspace({
    "package/package.json": JSON.stringify(manifest),
    "app/package.json": '{ "type": "module" }',
    "app/a.glsl": shader("vec4(0.2, 0.4, 0.6, 1)"),
    "app/use.ts": USE,
    "app/server.js": SERVER,
    "app/ball.ts": 'import { sphere } from "marchlight"; export default sphere(1);',
  });
  for (const name of manifest.files) cpSync(name, path(`package/${name}`), { recursive: true });
  const run = (program, line) =>
    execFileSync(program, line.split(" "), { cwd: path("app"), encoding: "utf8", stdio: "pipe" });
  const tarball = run("npm", "pack ../package").trim();
  run("npm", `install ./${tarball} --prefer-offline --no-audit --no-fund`);
  expect(
    (await publint({ pkgDir: path("app/node_modules/marchlight"), pack: false, level: "warning" })).messages,
  ).toEqual([]);

  run(path("app/node_modules/.bin/marchlight"), "render a.glsl --size 1x1");
  expect([...(await sharp(path("app/a.png")).raw().toBuffer())]).toEqual([51, 102, 153]);

  if (hasChromium) {
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const { address } = await startStudio(path("app"), "a.glsl --port 0", path("app/node_modules/.bin/marchlight"));
    const page = await openPage(browser, address);
    await expectColor(page, [51, 102, 153]);
    await page.locator("canvas").click();
    await page.getByText("#336699").waitFor();
  }

  const types = `--types node --typeRoots ${resolve("node_modules/@types")}`;
  run(resolve("node_modules/.bin/tsc"), `use.ts --strict --module nodenext --target es2023 ${types}`);
  expect(run(process.execPath, "use.js")).toBe("51,102,153,255\n");

  for (const [format, outfile] of [
    ["esm", "out/server.mjs"],
    ["cjs", "out/server.cjs"],
  ]) {
    const bundle = { entryPoints: ["server.js"], bundle: true, platform: "node", format, outfile };
    expect((await build({ ...bundle, absWorkingDir: path("app") })).warnings).toEqual([]);
    expect(run(process.execPath, outfile)).toBe(`${nativeObstacle() ? "wasm" : "x64"} PNG PNG\n`);
    cpSync(path(`app/${outfile}`), path(`away/${outfile}`));
    expect(() => run(process.execPath, `../away/${outfile}`)).toThrow("Install the same version of marchlight");
  }

  run("npm", "install --omit=optional --ignore-scripts --prefer-offline --no-audit --no-fund");
  expect(run(process.execPath, "use.js")).toBe("51,102,153,255\n");
  run(path("app/node_modules/.bin/marchlight"), "render a.glsl --size 1x1 -o plain.png");
  expect([...(await sharp(path("app/plain.png")).raw().toBuffer())]).toEqual([51, 102, 153]);
  expect(() => run(path("app/node_modules/.bin/marchlight"), "render a.glsl --backend x64")).toThrow(
    "The x64 back end cannot run here",
  );
  expect(() => run(path("app/node_modules/.bin/marchlight"), "render ball.ts")).toThrow(
    "npm install --include=optional",
  );
});
