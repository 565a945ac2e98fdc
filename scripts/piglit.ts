// Runs piglit's generated tests of built-in functions and operators, as GLSL ES 3.00, on every CPU evaluator.
// Usage: node scripts/run.mjs scripts/piglit.ts /usr/lib/x86_64-linux-gnu/piglit [NAME_PATTERN]
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { MarchlightError } from "../src/diagnostics/diagnostic.ts";
import { defineFunction } from "../src/ir/builder.ts";
import type { DataBuffer, IrFunction } from "../src/ir/nodes.ts";
import { type BasicType, INT, IVEC2, sizeOf, VEC4 } from "../src/ir/types.ts";
import { reachOf } from "../src/ir/walk.ts";
import { type Word, wordOf } from "../src/ir/words.ts";
import { loadProject } from "../src/project/load.ts";
import { CPU_TARGETS } from "../test/conformance/cpu.ts";
import { INTERPRETERS, type Job, loadValue } from "../test/conformance/job.ts";

const VERSIONS = ["1.10", "1.20", "1.30", "1.40", "1.50", "3.30", "es-3.00"];
const SUITES = { execution: /^(fs|const)-/, compiler: /\.frag$/ };
const INPUTS: DataBuffer = { name: "inputs", element: INT };

/** The uniforms as they stood at one draw, and the colour that it should give. */
interface Draw {
  readonly uniforms: ReadonlyMap<string, string[]>;
  readonly color: number[];
}

const sectionOf = (text: string, name: string): string => text.split(`[${name}]\n`)[1].split(/^\[/m)[0];

function drawsIn(commands: string): Draw[] {
  const uniforms = new Map<string, string[]>();
  const [states, colors]: [Draw["uniforms"][], number[][]] = [[], []];
  for (const line of commands.split("\n")) {
    const [command, ...words] = line
      .trim()
      .split(/[\s(),]+/)
      .filter(Boolean);
    if (command === "uniform") uniforms.set(words[1], words.slice(2));
    if (command === "draw") states.push(new Map(uniforms));
    if (command === "probe") colors.push(words.slice(-4).map(Number));
  }
  if (states.length === 0 || states.length !== colors.length) throw new Error("draws and probes do not pair up");
  return states.map((state, i) => ({ uniforms: state, color: colors[i] }));
}

/** Uniforms become globals, so that each draw can be one cell of a grid. A vertex shader's colour becomes a pixel's. */
function asFragmentShader(text: string): string {
  const body = text
    .replace(/^#version.*|^in vec4 vertex;|gl_Position = vertex;|^uniform /gm, "")
    .replaceAll("gl_FragColor", "color");
  return `#version 300 es\nprecision highp float;\n${text.includes("gl_FragColor") ? "out vec4 color;" : ""}${body}`;
}

function parseWord(text: string, { scalar }: BasicType): Word {
  if (text.startsWith("0x")) return Number(text) | 0;
  return wordOf(Number(text.replace(/u$/, "").replace("inf", "Infinity")), scalar);
}

function jobOf(main: IrFunction, draws: readonly Draw[]): Job {
  const inputs = [...reachOf(main).globals].filter(({ name }) => draws.some(({ uniforms }) => uniforms.has(name)));
  const rows = draws.map(({ uniforms }) =>
    inputs.flatMap(({ name, type }) =>
      Array.from({ length: sizeOf(type) }, (_, i) => parseWord(uniforms.get(name)?.[i] ?? "0", type as BasicType)),
    ),
  );
  const compute = defineFunction("compute", { cell: IVEC2 }, VEC4, (builder, cell) => {
    let start = cell.x.mul(rows[0].length);
    for (const input of inputs) {
      builder.ref(input).set(loadValue(INPUTS, start, input.type));
      start = start.add(sizeOf(input.type));
    }
    return builder.call(main, cell.toFloat());
  });
  const buffers = new Map([[INPUTS.name, Int32Array.from(rows.flat())]]);
  return { compute, width: draws.length, height: 1, uniforms: new Map(), buffers };
}

async function faultsIn(main: IrFunction, draws: readonly Draw[]): Promise<string[]> {
  const job = jobOf(main, draws);
  const faults = [];
  for (const evaluator of [...INTERPRETERS, ...CPU_TARGETS]) {
    const colors = new Float32Array((await evaluator.evaluate(job)).buffer);
    const wrong = draws.filter(({ color }, draw) => color.some((x, i) => colors[4 * draw + i] !== x));
    if (wrong.length > 0)
      faults.push(`${evaluator.name}: ${wrong.length} draws, such as ${[...wrong[0].uniforms].join(" ")}`);
  }
  return faults;
}

function isRefusedByGlslang(shader: string): boolean {
  const { error, status } = spawnSync("glslangValidator", ["--stdin", "-S", "frag"], { input: shader });
  if (error) throw error;
  return status !== 0;
}

async function run(name: string, text: string): Promise<{ verdict: string; draws: number }> {
  const isExecuted = name.endsWith(".shader_test");
  const stage = name.startsWith("const-") ? "vertex shader" : "fragment shader";
  const shader = asFragmentShader(isExecuted ? sectionOf(text, stage) : text);
  const draws = isExecuted ? drawsIn(sectionOf(text, "test")) : [];
  let faults: string[] = [];
  try {
    const { passes } = await loadProject({ name, text: shader });
    if (isExecuted) faults = await faultsIn(passes[0].entry.main, draws);
  } catch (error) {
    if (!(error instanceof MarchlightError)) throw error;
    if (isRefusedByGlslang(shader)) return { verdict: "not GLSL ES", draws: 0 };
    faults = [error.message];
  }
  for (const fault of faults) console.log(`${name}: ${fault}`);
  return { verdict: faults.length > 0 ? "failed" : "passed", draws: draws.length };
}

const [root, pattern = ""] = process.argv.slice(2);
for (const [suite, names] of Object.entries(SUITES)) {
  const counts: Record<string, number> = { passed: 0, failed: 0, "not GLSL ES": 0, draws: 0 };
  const folders = VERSIONS.map((version) =>
    join(root, `generated_tests/spec/glsl-${version}/${suite}/built-in-functions`),
  );
  for (const folder of folders.filter(existsSync)) {
    for (const name of readdirSync(folder).filter((name) => names.test(name) && name.match(pattern))) {
      const { verdict, draws } = await run(name, readFileSync(join(folder, name), "utf8"));
      counts[verdict]++;
      counts.draws += draws;
    }
  }
  console.log(suite, counts);
  if (counts.failed > 0 || counts.passed === 0) process.exitCode = 1;
}
