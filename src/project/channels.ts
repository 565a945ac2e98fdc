import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/project.ts";
import type { Span } from "../diagnostics/span.ts";
import type { Sampler, Texture } from "../ir/nodes.ts";
import type { ChannelSource } from "../ir/program.ts";
import { LINEAR, NEAREST } from "../ir/samplers.ts";

/** What is bound to a sampler. */
export interface Binding {
  readonly source: ChannelSource;
  readonly dimension: Texture["dimension"];
  readonly sampler: Sampler;
  readonly isSrgb?: boolean;
  /** Where the shader asked for it. */
  readonly span?: Span;
}

export const KEYBOARD: Binding = { source: { kind: "keyboard" }, dimension: "2d", sampler: NEAREST };

export function textureOf(name: string, { source, dimension, sampler, isSrgb }: Binding): Texture {
  const format = source.kind === "pass" ? "rgba32f" : isSrgb ? "srgba8" : "rgba8";
  return { name, dimension, format, sampler: dimension === "cube" ? { ...sampler, wrap: "clamp" } : sampler };
}

const FACE_NAMINGS = [
  ["px", "nx", "py", "ny", "pz", "nz"],
  ["posx", "negx", "posy", "negy", "posz", "negz"],
  ["e", "w", "u", "d", "n", "s"],
  ["east", "west", "up", "down", "north", "south"],
];

function cubeFaces(pattern: string, exists: (path: string) => boolean, span?: Span): string[] {
  if (!pattern.includes("{}")) fail(messages.cubeWithoutFaces(), span);
  const candidates = FACE_NAMINGS.map((faces) => faces.map((face) => pattern.replace("{}", face)));
  return candidates.find(([first]) => exists(first)) ?? candidates[0];
}

interface PathContext {
  /** The name of the pass that `self` means. */
  readonly self: string;
  readonly exists: (path: string) => boolean;
  readonly isCube?: boolean;
  readonly span?: Span;
}

export const isShaderPath = (path: string): boolean => /\.(glsl|frag|fs|fsh)$/i.test(path);

/** Tells by its name what a path is: another shader, a stream, a cube, a volume or an image. */
export function bindingOfPath(path: string, { self, exists, isCube, span }: PathContext): Binding {
  if (path === "keyboard") return KEYBOARD;
  const flat = { dimension: "2d", sampler: LINEAR, span } as const;
  if (path === "self" || isShaderPath(path)) {
    return { ...flat, source: { kind: "pass", name: path === "self" ? self : path } };
  }
  if (/\.(mp3|wav|ogg|flac|m4a)$/i.test(path)) return { ...flat, source: { kind: "live", medium: "audio", path } };
  if (/\.(mp4|webm|mov|ogv|mkv)$/i.test(path)) return { ...flat, source: { kind: "live", medium: "video", path } };
  if (/\.(dds|ktx2?)$/i.test(path)) fail(messages.gpuContainer(path), span);
  const dimension = isCube || path.includes("{}") ? "cube" : /\.bin$/i.test(path) ? "3d" : "2d";
  const paths = dimension === "cube" ? cubeFaces(path, exists, span) : [path];
  const source = { kind: "media", paths, confined: false, flip: dimension === "2d" } as const;
  return { source, dimension, sampler: { ...LINEAR, wrap: "repeat" }, span };
}

/** The path that the caller gave for a sampler, under its name or its number. */
export function overrideFor(name: string, overrides: Readonly<Record<string, string>> = {}): string | undefined {
  const key = [name, name.replace(/^(iChannel|u_tex)/, "")].find((candidate) => Object.hasOwn(overrides, candidate));
  return key && overrides[key];
}

export function checkOverrides(samplers: readonly string[], overrides: Readonly<Record<string, string>> = {}): void {
  for (const [key, path] of Object.entries(overrides)) {
    if (!samplers.some((name) => overrideFor(name, { [key]: path }))) fail(messages.unknownChannel(key, samplers));
  }
}
