/** Runs a scene file, with `marchlight` meaning the running copy, and traces its errors back to the user's line. */
import { SourceMap } from "node:module";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { BuildFailure, BuildOptions, Message, Plugin } from "esbuild";
import { type Diagnostic, diagnosticsOf, fail, MarchlightError } from "../diagnostics/diagnostic.ts";
import { sceneHostMessages } from "../diagnostics/messages/scene-hosts.ts";
import { type Span, spanAt } from "../diagnostics/span.ts";
import * as language from "../index.ts";
import { Figure } from "../scene/figure.ts";
import { Scene, sceneOf } from "../scene/scene.ts";
import type { Shape } from "../scene/shape.ts";
import { build } from "./bundler.ts";
import { isFile, readText } from "./files.ts";

const MODULES: Readonly<Record<string, () => Promise<object>>> = {
  marchlight: async () => language,
  "marchlight/glsl": () => import("../glsl.ts"),
};

/** What the bundle is called in stack traces. */
const BUNDLE = "marchlight-scene";
const STACK_FRAMES = 64;

/** The bundle has no path to import our modules by, so it finds them in the global symbol registry. */
const runningCopy: Plugin = {
  name: "marchlight",
  setup(bundler) {
    bundler.onResolve({ filter: /^marchlight(\/glsl)?$/ }, ({ path }) => ({ path, namespace: "running" }));
    bundler.onLoad({ filter: /./, namespace: "running" }, async ({ path }) => {
      const module = await MODULES[path]();
      Reflect.set(globalThis, Symbol.for(path), module);
      return { contents: `export const { ${Object.keys(module)} } = globalThis[Symbol.for("${path}")];` };
    });
  },
};

export const bundling = (path: string) =>
  ({
    entryPoints: [resolve(path)],
    absWorkingDir: process.cwd(),
    outfile: `${BUNDLE}.js`,
    write: false,
    bundle: true,
    format: "esm",
    platform: "node",
    target: `node${process.versions.node}`,
    logLevel: "silent",
    plugins: [runningCopy],
    define: {
      "import.meta.url": JSON.stringify(pathToFileURL(path).href),
      "import.meta.dirname": JSON.stringify(resolve(dirname(path))),
    },
  }) satisfies BuildOptions;

const readIfFile = (name: string): string | undefined => (isFile(name) ? readText(name) : undefined);

/** Lines and columns count from 0. */
function spanIn(name: string, line: number, column: number, read = readIfFile): Span | undefined {
  const text = read(name);
  return text === undefined ? undefined : spanAt({ name, text }, { line: line + 1, column: column + 1 });
}

export function diagnosticOf({ text, location }: Message, read = readIfFile): Diagnostic {
  const message =
    text.replace('"running:', '"') + (location?.suggestion ? sceneHostMessages.suggestion(location.suggestion) : "");
  // esbuild counts columns in bytes.
  const column = location ? Buffer.from(location.lineText).subarray(0, location.column).toString().length : 0;
  return {
    severity: "error",
    message,
    span: location ? spanIn(location.file, location.line - 1, column, read) : undefined,
  };
}

/** The innermost line of the user's own on an error's stack. Only a failed run pays for the source map. */
async function spanOfThrow(path: string, stack = ""): Promise<Span | undefined> {
  const frames = [...stack.matchAll(new RegExp(`${BUNDLE}:(\\d+):(\\d+)`, "g"))];
  const { outputFiles } = await build({ ...bundling(path), sourcemap: "external", sourcesContent: false });
  const map = new SourceMap(JSON.parse(outputFiles.find((file) => file.path.endsWith(".map"))?.text ?? ""));
  const origins = frames.map(([, line, column]) => map.findEntry(Number(line) - 1, Number(column) - 1));
  const origin = origins.find((entry) => "originalSource" in entry && !entry.originalSource.includes("node_modules"));
  if (!origin || !("originalSource" in origin)) return undefined;
  return spanIn(decodeURIComponent(origin.originalSource), origin.originalLine, origin.originalColumn);
}

async function run(path: string, code: string): Promise<unknown> {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = Math.max(stackTraceLimit, STACK_FRAMES);
  try {
    const source = Buffer.from(`${code}\n//# sourceURL=${BUNDLE}`).toString("base64");
    return await (await import(/* @vite-ignore */ `data:text/javascript;base64,${source}`)).default;
  } catch (error) {
    const span = await spanOfThrow(path, error instanceof Error ? error.stack : undefined);
    throw new MarchlightError(
      diagnosticsOf(error).map((diagnostic) => ({ ...diagnostic, span: diagnostic.span ?? span })),
      { cause: error },
    );
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

interface SceneFile {
  readonly scene: Scene;
  /** The file itself, and all that it imports. */
  readonly inputs: readonly string[];
}

/** A scene file is a program, and runs with all the rights of this process. */
export async function loadSceneFile(path: string): Promise<SceneFile> {
  readText(path);
  const { outputFiles, metafile } = await build({ ...bundling(path), metafile: true }).catch(
    (failure: BuildFailure) => {
      throw failure.errors ? new MarchlightError(failure.errors.map((error) => diagnosticOf(error))) : failure;
    },
  );
  const exported = await run(path, outputFiles[0].text);
  if (!(exported instanceof Scene || exported instanceof Figure)) fail(sceneHostMessages.notAScene(path, exported));
  return { scene: sceneOf(exported as Scene | Shape), inputs: Object.keys(metafile.inputs).filter(isFile) };
}
