/** One HTML file that plays a shader or a scene, and needs nothing else. */
import { readFileSync } from "node:fs";
import { basename, dirname, extname, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { BuildFailure, Plugin } from "esbuild";
import { fail, failOnErrors } from "../diagnostics/diagnostic.ts";
import { notForPages } from "../diagnostics/messages/web-files.ts";
import type { Program } from "../ir/program.ts";
import { loadProject } from "../project/load.ts";
import type { MountOptions } from "../web/options.ts";
import { build } from "./bundler.ts";
import { packageFile } from "./package.ts";
import type { ShaderSource } from "./source.ts";

const escaped = (text: string): string => text.replace(/[<&]/g, (sign) => `&#${sign.charCodeAt(0)};`);

const dataUrl = (type: string, content: string | Uint8Array): string =>
  `data:${type};base64,${Buffer.from(content).toString("base64")}`;

/** The browser build of the running copy. `unused` names its chunks that this page will never ask for. */
const browserBuild = (unused: RegExp): Plugin => ({
  name: "marchlight",
  setup(bundler) {
    bundler.onResolve({ filter: unused }, () => ({ external: true }));
    bundler.onResolve({ filter: /^marchlight(\/(glsl|web))?$/ }, ({ path }) => ({
      path: fileURLToPath(packageFile(`dist/browser/${path.split("/")[1] ?? "index"}.js`)),
    }));
  },
});

/** `program` declares `source` and `options`. The script is encoded, so that nothing in it can end its element. */
async function pageOf(path: string, program: string, unused: RegExp): Promise<string> {
  const contents = `import "marchlight/web";
    ${program}
    document.body.append(Object.assign(document.createElement("march-light"), { source, options }));`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: process.cwd() },
    bundle: true,
    minify: true,
    write: false,
    format: "esm",
    logLevel: "silent",
    plugins: [browserBuild(unused)],
  }).catch((failure: BuildFailure) => fail(notForPages(failure.errors[0].text)));
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(basename(path, extname(path)))}</title>
<link rel="icon" href="data:,">
<style>body { margin: 0; background: #000 } march-light { width: 100vw; height: 100dvh }</style>
<body>
<script type="module" src="${dataUrl("text/javascript", outputFiles[0].text)}"></script>
`;
}

export function scenePage(path: string, options: MountOptions): Promise<string> {
  const program = `import source from ${JSON.stringify(resolve(path))}; const options = ${JSON.stringify(options)};`;
  return pageOf(path, program, /^\.\/(chunks\/)?(shader|shadertoy|media)-[\w-]{8}\.js$/);
}

/** `original` is the shader's program. Its paths become relative, so that the page tells nothing of the user's folders. */
export async function shaderPage(shader: ShaderSource, original: Program, settings: MountOptions): Promise<string> {
  const { file, media, projectOptions } = shader;
  const { read, includeFolders = [], channels = {}, ...rest } = projectOptions;
  failOnErrors(media.diagnose(original));

  const folder = dirname(file.name);
  const moved = (path: string): string => relative(folder, path).replaceAll(sep, "/") || ".";
  const movedChannels = Object.entries(channels).map(([name, to]) => [
    name,
    /^(self|keyboard)$/.test(to) ? to : moved(to),
  ]);
  const project = { ...rest, includeFolders: includeFolders.map(moved), channels: Object.fromEntries(movedChannels) };
  const source = { name: basename(file.name), text: file.text };
  const files = new Map<string, string>();
  const record = (path: string): string | undefined => {
    const text = read?.(resolve(folder, path));
    if (text !== undefined) files.set(path, dataUrl("text/plain", text));
    return text;
  };
  const { passes } = await loadProject(source, { ...project, read: record });

  for (const [i, pass] of original.passes.entries()) {
    for (const [j, channel] of pass.channels.entries()) {
      const named = passes[i].channels[j].source;
      const found = media.filesOf({ passes: [{ ...pass, channels: [channel] }] });
      for (const [face, path] of found.entries()) {
        if (named.kind === "media")
          files.set(named.paths[face], dataUrl("application/octet-stream", readFileSync(path)));
      }
    }
  }
  const program = `const source = ${JSON.stringify(source)}, files = new Map(${JSON.stringify([...files])});
    const options = { ...${JSON.stringify({ ...settings, project })}, locate: (path) => files.get(path) };`;
  return pageOf(file.name, program, /^\.\/(chunks\/)?preparer-[\w-]{8}\.js$/);
}
