/** Bundles a scene for the page, which runs it. The server never does. */
import { dirname, join, relative, resolve, sep } from "node:path";
import { type BuildFailure, build, type Plugin } from "esbuild";
import { MarchlightError } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/studio.ts";
import { bundling, diagnosticOf } from "../../node/scene-file.ts";
import type { Compiled } from "../protocol.ts";
import type { Reader } from "./reader.ts";

/** The page and its workers each run the scene, and must get the same one. This is Park and Miller's generator. */
const SEEDED_RANDOM =
  "let marchlightSeed = 123456789; const marchlightRandom = () => (marchlightSeed = marchlightSeed * 48271 % 2147483647) / 2147483647;";

const ENTRY = "marchlight:entry";

/** A page can never free a module's variables, so the scene's are those of a function. */
const AS_FUNCTION = {
  entryPoints: undefined,
  stdin: { contents: `import * as exported from "${ENTRY}"; marchlightTake(exported);` },
  banner: { js: `export default async (marchlightTake) => { ${SEEDED_RANDOM}` },
  footer: { js: "};" },
};

/** Reads the user's own files through the project. Packages are left to esbuild. */
const throughReader = (entry: string, reader: Reader): Plugin => ({
  name: "project",
  setup(bundler) {
    const isOwn = (path: string): boolean => !relative(dirname(entry), path).split(sep).includes("node_modules");
    bundler.onResolve({ filter: new RegExp(`^${ENTRY}$`) }, () => ({ path: entry }));
    bundler.onResolve({ filter: /^(https?:)?\/\// }, ({ path }) => ({
      errors: [{ text: messages.remoteImport(path) }],
    }));
    bundler.onResolve({ filter: /^\./ }, ({ path, resolveDir }) => {
      // A folder changes when a file that is still missing appears in it.
      if (isOwn(resolveDir)) reader.watch(dirname(join(resolveDir, path)));
      return undefined;
    });
    bundler.onLoad({ filter: /./, namespace: "file" }, ({ path }) => {
      const contents = isOwn(path) ? reader.read(relative(".", path).replaceAll(sep, "/")) : undefined;
      return contents === undefined ? undefined : { contents, loader: "default" };
    });
  },
});

export async function buildScene(name: string, reader: Reader): Promise<Compiled> {
  const usual = bundling(name);
  const { outputFiles } = await build({
    ...usual,
    ...AS_FUNCTION,
    platform: "browser",
    target: "es2023",
    define: { ...usual.define, "Math.random": "marchlightRandom" },
    sourcemap: "external",
    sourcesContent: false,
    plugins: [...usual.plugins, throughReader(resolve(name), reader)],
  }).catch((failure: BuildFailure) => {
    if (!failure.errors) throw failure;
    const diagnostics = failure.errors.map((error) => {
      const needsNode = error.notes.some(({ text }) => text.includes("built into node"));
      return diagnosticOf(needsNode ? { ...error, text: messages.needsBrowser(`${error.text}.`) } : error, reader.read);
    });
    throw new MarchlightError(diagnostics);
  });
  const [sourceMap, code] = [".js.map", ".js"].map(
    (end) => outputFiles.find(({ path }) => path.endsWith(end))?.text ?? "",
  );
  return { problems: [], recipe: { kind: "scene", name, code, sourceMap } };
}
