import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";

export const MAIN = resolve("dist/cli/main.js");

/** Whether to skip tests that need a program. In CI it must be there. */
export const lacks = (program) => !process.env.CI && Boolean(spawnSync(program, ["--version"]).error);

/** A Shadertoy shader whose colour is an expression of `p`, the pixel's position. */
export const shader = (color, before = "") => `${before}\nvoid mainImage(out vec4 c, vec2 p) {\n  c = ${color};\n}\n`;

/** A folder that holds these files for one test, and ways to run the command line in it. */
export function workspace(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "marchlight-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name) => join(folder, name);
  const write = (name, contents) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), contents);
  };
  for (const [name, contents] of Object.entries(files)) write(name, contents);
  const argumentsOf = (line) => [MAIN, ...line.split(" ")];
  return {
    folder,
    path,
    write,
    start: (line, options) => spawn(process.execPath, argumentsOf(line), { cwd: folder, ...options }),
    run(line, options) {
      const result = spawnSync(process.execPath, argumentsOf(line), { cwd: folder, maxBuffer: 1 << 28, ...options });
      return { status: result.status, stdout: result.stdout, stderr: result.stderr.toString() };
    },
  };
}
