/** Three opinions on whether a fragment shader compiles. Each gives the error, or nothing. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MarchlightError } from "../../src/diagnostics/diagnostic.ts";
import { validate } from "../../src/ir/validate.ts";
import { loadUnit } from "../../src/project/load.ts";
import { launchChromium } from "../support/chromium.ts";

export type Verdict = string | undefined;

export async function marchlightVerdict(text: string): Promise<Verdict> {
  try {
    const { functions, initialize } = await loadUnit({ name: "case.frag", text });
    for (const fn of [initialize, ...[...functions.values()].flat()]) validate(fn);
    return undefined;
  } catch (error) {
    if (error instanceof MarchlightError) return error.message;
    throw error;
  }
}

export const hasGlslang = !spawnSync("glslangValidator", ["--version"]).error || Boolean(process.env.CI);

export function glslangVerdicts(texts: readonly string[]): Verdict[] {
  const folder = mkdtempSync(join(tmpdir(), "marchlight-"));
  try {
    const names = texts.map((_, i) => `${i}.frag`);
    for (const [i, name] of names.entries()) writeFileSync(join(folder, name), texts[i]);
    // One run for all, since it spends most of its time starting. It prints a file's name before its messages.
    const { stdout, error } = spawnSync("glslangValidator", names, { cwd: folder, encoding: "utf8" });
    if (error) throw error;
    const reports = new Map(stdout.split(/^(?=\d+\.frag$)/m).map((report) => [Number.parseInt(report, 10), report]));
    return texts.map((_, i) => /^ERROR.*/m.exec(reports.get(i) ?? "")?.[0]);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export async function webglVerdicts(texts: readonly string[]): Promise<Verdict[]> {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    return await page.evaluate((texts) => {
      const gl = document.createElement("canvas").getContext("webgl2") as WebGL2RenderingContext;
      return texts.map((text) => {
        const shader = gl.createShader(gl.FRAGMENT_SHADER) as WebGLShader;
        gl.shaderSource(shader, text);
        gl.compileShader(shader);
        return gl.getShaderParameter(shader, gl.COMPILE_STATUS)
          ? undefined
          : `${gl.getShaderInfoLog(shader)}`.split("\n")[0];
      });
    }, texts);
  } finally {
    await browser.close();
  }
}
