import { once } from "node:events";
import { chmodSync, lstatSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { get } from "node:http";
import { expect, test } from "vitest";
import { shader, workspace } from "../cli/run.ts";
import { startStudio, studioOn } from "./studio.ts";

const PLAIN = shader("vec4(1)");

async function statusOf(address, headers = {}, path = new URL(address).pathname) {
  const [response] = await once(get(address, { headers, path }), "response");
  response.resume();
  return response.statusCode;
}

async function opened(files) {
  const studio = await studioOn(files);
  const { project, call } = studio;
  const build = (drafts = {}) => call("build", { project, drafts });
  const save = ({ path, version }, text) => studio.post("save", { project, path, text, base: version });
  return { ...studio, build, save };
}

test("answers only its own page", async () => {
  const { address, post } = await studioOn({ "a.glsl": PLAIN });
  const { origin, port, pathname, hostname } = new URL(address);
  expect(hostname).toBe("127.0.0.1");
  expect(await statusOf(address, { origin })).toBe(200);
  expect(await statusOf(address, { host: `localhost:${port}` })).toBe(200);
  for (const host of [`other.test:${port}`, "localhost.other.test"])
    expect(await statusOf(address, { host })).toBe(403);
  for (const origin of ["http://other.test", "http://127.0.0.1:1", "null"])
    expect(await statusOf(address, { origin })).toBe(403);
  for (const path of ["/", "/main.js", "/0123/events"]) expect(await statusOf(address, {}, path)).toBe(403);
  for (const path of ["../../package.json", "..%2f..%2fpackage.json", "a.glsl", "media/a.glsl"])
    expect(await statusOf(address, {}, pathname + path)).toBe(404);
  expect((await post("build", { project: 1 })).status).toBe(400);
  expect((await post("constructor", {})).status).toBe(404);
  expect((await fetch(`${address}build`, { method: "POST", body: "{" })).status).toBe(400);
});

test("reads and writes only the project's files", async () => {
  const files = { "a.glsl": `#include "lib/b.glsl"\n${PLAIN}`, "lib/b.glsl": "// b\n", "notes.txt": "private" };
  const { build, save, path, post } = await opened(files);
  const built = await build({ [path("notes.txt")]: "" });
  expect(built.files.map(({ name }) => name)).toEqual(["a.glsl", "lib/b.glsl"]);
  expect((await post("build", { project: "notes.txt", drafts: {} })).status).toBe(404);
  for (const name of ["notes.txt", "new.glsl"]) {
    const refused = await save({ path: path(name), version: "" }, "lost");
    expect(await refused.text()).toBe(`${path(name)} is not a file of this project.`);
  }
  expect(readFileSync(path("notes.txt"), "utf8")).toBe("private");
  await save(built.files[1], "// c\n");
  expect(readFileSync(path("lib/b.glsl"), "utf8")).toBe("// c\n");
});

test("a save never overwrites a change made in the meantime", async () => {
  const { build, save, path, write, folder } = await opened({ "a.glsl": PLAIN });
  const [file] = (await build()).files;
  write("a.glsl", "theirs");
  expect(await (await save(file, "mine")).json()).toEqual({});
  expect(readFileSync(path("a.glsl"), "utf8")).toBe("theirs");

  const [theirs] = (await build()).files;
  const rivals = await Promise.all(["one", "two"].map(async (text) => (await save(theirs, text)).json()));
  expect(rivals.filter(({ version }) => version)).toHaveLength(1);
  expect(readdirSync(folder)).toEqual(["a.glsl"]);

  rmSync(path("a.glsl"));
  const gone = await build();
  expect(gone.problems[0].message).toBe("a.glsl is no longer on disk.");
  await save(gone.files[0], "back");
  expect(readFileSync(path("a.glsl"), "utf8")).toBe("back");
});

test("a save keeps line ends, encoding, links and permissions", async () => {
  const { build, save, path } = await opened({
    "a.glsl": `\ufeff#include "old.glsl"\n#include "link.glsl"\n${PLAIN}`.replaceAll("\n", "\r\n"),
    "old.glsl": Buffer.from("// caf\xe9\n", "latin1"),
    "real.glsl": "",
  });
  symlinkSync("real.glsl", path("link.glsl"));
  chmodSync(path("real.glsl"), 0o600);
  const [main, link, old] = (await build()).files;
  expect(old.text).toBe("// café\n");
  expect(await (await save(old, "// π")).text()).toContain("is not UTF-8");
  for (const file of [main, link, old]) await save(file, "// é\n");
  expect(readFileSync(path("a.glsl"), "utf8")).toBe("\ufeff// é\r\n");
  expect(readFileSync(path("old.glsl"), "latin1")).toBe("// é\n");
  expect(readFileSync(path("real.glsl"), "utf8")).toBe("// é\n");
  expect([lstatSync(path("link.glsl")).isSymbolicLink(), statSync(path("real.glsl")).mode & 0o777]).toEqual([
    true,
    0o600,
  ]);
});

test("a deleted file comes back with its line ends and byte order mark", async () => {
  const { build, save, path } = await opened({ "a.glsl": "\ufeff//a\r\n" });
  await build();
  rmSync(path("a.glsl"));
  await save((await build()).files[0], "//a\n//b\n");
  expect(readFileSync(path("a.glsl"), "utf8")).toBe("\ufeff//a\r\n//b\r\n");
});

test("a save changes no line end of a file that mixes them, and UTF-16 is named as the fault", async () => {
  const { build, save, path, write } = await opened({ "a.glsl": "//a\r\n//\n//b\n//\r\n//c" });
  await save((await build()).files[0], "//a\n//new\n//\n//b\n//\n//c");
  expect(readFileSync(path("a.glsl"), "utf8")).toBe("//a\r\n//new\r\n//\n//b\n//\r\n//c");
  write("a.glsl", Buffer.from(`\ufeff${PLAIN}`, "utf16le"));
  expect((await build()).problems[0].message).toContain("UTF-16");
});

test("says why a scene cannot import from the network", async () => {
  const { build } = await opened({ "a.ts": 'export { default } from "http://localhost/scene.js";' });
  expect((await build()).problems).toMatchObject([
    { message: expect.stringContaining("uses no network"), at: { line: 1 } },
  ]);
});

test("lists the teaching steps first, and saves an example as a copy", async () => {
  const { call, path, folder } = await studioOn({});
  const [first, second] = await call("list", {});
  expect([first.title, second.title]).toEqual(["1. Gradient", "2. Sphere"]);
  for (const project of ["02-sphere.glsl", "scenes/02-sphere.ts"]) {
    const original = readFileSync(`examples/${project}`, "utf8");
    const { files, recipe } = await call("build", { project, drafts: {} });
    expect([files[0].text, recipe.kind]).toEqual([original, project.endsWith(".ts") ? "scene" : "shader"]);
    await call("save", { project, path: files[0].path, base: files[0].version, text: "// mine" });
    expect(readFileSync(path(`marchlight-examples/${project}`), "utf8")).toBe("// mine");
    expect(readFileSync(`examples/${project}`, "utf8")).toBe(original);
  }
  const again = await startStudio(folder, "--port 0");
  expect((await again.call("build", { project: second.id, drafts: {} })).files[0].text).toBe("// mine");
});

test("finds a free port, and names a chosen one that is in use", async () => {
  const { folder } = workspace();
  const ports = await Promise.all([0, 1].map(async () => new URL((await startStudio(folder, "")).address).port));
  expect(ports[0]).not.toBe(ports[1]);
  await expect(startStudio(folder, `--port ${ports[0]}`)).rejects.toThrow(`Port ${ports[0]} is in use.`);
  await expect(startStudio(folder, "absent.glsl")).rejects.toThrow("no such file");
});

test("says why a scene that needs Node cannot run", async () => {
  const { build } = await opened({ "a.ts": 'import { readFileSync } from "node:fs";\nexport default readFileSync;' });
  expect((await build()).problems).toMatchObject([
    { message: expect.stringContaining("cannot use Node's modules"), at: { file: "a.ts", line: 1 } },
  ]);
});
