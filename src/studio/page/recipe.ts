/** A recipe, turned into what a player takes. The page and its workers each do this, since IR cannot be posted. */
import { diagnosticsOf, fail } from "../../diagnostics/diagnostic.ts";
import { sceneHostMessages } from "../../diagnostics/messages/scene-hosts.ts";
import type { SourceFile } from "../../diagnostics/span.ts";
import * as language from "../../index.ts";
import type { Media, MediaLoader } from "../../render/media.ts";
import { Figure } from "../../scene/figure.ts";
import { Scene, sceneOf } from "../../scene/scene.ts";
import type { Shape } from "../../scene/shape.ts";
import type { LoadOptions } from "../../web/show.ts";
import { mediaKeyOf, type Problem, problemOf, type Recipe, type SceneRecipe, type ShaderRecipe } from "../protocol.ts";

export interface Opened {
  readonly source: Scene | SourceFile;
  readonly options: LoadOptions & { readonly loadMedia: MediaLoader };
}

/** The user's own line may lie under many of ours. */
const STACK_FRAMES = 64;

const fetched = new Map<string, Media>();

async function fetchMedia(id: string, isFloat: boolean): Promise<Media> {
  const response = await fetch(`media/${id}`);
  if (!response.ok) fail(await response.text());
  const bytes = await response.arrayBuffer();
  const texels = isFloat ? new Float32Array(bytes) : new Uint8Array(bytes);
  return { ...JSON.parse(response.headers.get("Media-Size") ?? ""), texels };
}

/** Media that an edit left alone are not fetched again. */
function mediaLoaderOf(ids: ShaderRecipe["media"]): MediaLoader {
  for (const id of fetched.keys()) if (!Object.values(ids).includes(id)) fetched.delete(id);
  return async (channel) => {
    const id = ids[mediaKeyOf(channel)];
    const media = fetched.get(id) ?? (await fetchMedia(id, channel.texture.format === "rgba32f"));
    fetched.set(id, media);
    return media;
  };
}

async function runScene({ name, code }: SceneRecipe): Promise<Scene> {
  Error.stackTraceLimit = STACK_FRAMES;
  // This is where the bundle looks for its imports.
  Reflect.set(globalThis, Symbol.for("marchlight"), language);
  if (code.includes("marchlight/glsl"))
    Reflect.set(globalThis, Symbol.for("marchlight/glsl"), await import("../../glsl.ts"));
  const address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  const { default: run } = await import(address).finally(() => URL.revokeObjectURL(address));
  const exported = await new Promise((resolve, reject) => {
    run((module: { default: unknown }) => resolve(module.default)).catch(reject);
  });
  if (!(exported instanceof Scene || exported instanceof Figure)) fail(sceneHostMessages.notAScene(name, exported));
  return sceneOf(exported as Scene | Shape);
}

export async function openRecipe(recipe: Recipe): Promise<Opened> {
  if (recipe.kind === "scene") return { source: await runScene(recipe), options: { loadMedia: mediaLoaderOf({}) } };
  const texts = new Map(Object.entries(recipe.texts));
  const project = { ...recipe.options, read: (name: string) => texts.get(name) };
  return { source: recipe.file, options: { project, loadMedia: mediaLoaderOf(recipe.media) } };
}

/** What went wrong with a recipe. What a scene throws is placed at the innermost line of the user's own. */
export async function problemsOf(error: unknown, recipe: Recipe): Promise<Problem[]> {
  const problems = diagnosticsOf(error).map(problemOf);
  if (recipe.kind !== "scene" || !(error instanceof Error)) return problems;
  const { originalPositionFor, TraceMap } = await import("@jridgewell/trace-mapping");
  const map = new TraceMap(recipe.sourceMap);
  for (const [, line, column] of error.stack?.matchAll(/blob:\S+:(\d+):(\d+)/g) ?? []) {
    const origin = originalPositionFor(map, { line: Number(line), column: Number(column) - 1 });
    if (origin.source === null || origin.source.includes("node_modules")) continue;
    const at = { file: decodeURIComponent(origin.source), line: origin.line, column: origin.column + 1 };
    return problems.map(({ severity, message, at: inner }) => ({
      severity,
      message: inner ? `${inner.file}:${inner.line}: ${message}` : message,
      at,
    }));
  }
  return problems;
}
