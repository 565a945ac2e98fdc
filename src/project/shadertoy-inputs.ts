/** What the inputs of a Shadertoy pass are bound to. */
import type { Sampler } from "../ir/nodes.ts";
import type { ChannelSource } from "../ir/program.ts";
import { LINEAR, NEAREST } from "../ir/samplers.ts";
import { type Binding, KEYBOARD } from "./channels.ts";
import type { ShadertoyInput, ShadertoyPass } from "./shadertoy-schema.ts";

/** Each buffer's id on the site and in the API, and the preview picture that stands for it in an input. */
const TARGETS = [
  { name: "Buffer A", ids: ["4dXGR8", 257], preview: "buffer00" },
  { name: "Buffer B", ids: ["XsXGR8", 258], preview: "buffer01" },
  { name: "Buffer C", ids: ["4sXGR8", 259], preview: "buffer02" },
  { name: "Buffer D", ids: ["XdfGR8", 260], preview: "buffer03" },
  { name: "Cube A", ids: ["4dX3Rr", 41], preview: "cubemap00" },
];
const MEDIA = { video: "video", webcam: "webcam", music: "audio", musicstream: "audio", mic: "microphone" } as const;

export const targetWithId = (id: unknown): string | undefined =>
  TARGETS.find(({ ids }) => ids.some((known) => `${known}` === `${id}`))?.name;

export function samplerOf({ sampler }: ShadertoyInput): Sampler {
  const filter = sampler?.filter ?? "linear";
  return {
    ...(filter === "linear" || filter === "mipmap" ? LINEAR : NEAREST),
    mipFilter: filter === "mipmap" ? "linear" : "none",
    wrap: sampler?.wrap === "repeat" ? "repeat" : "clamp",
  };
}

/** The site swaps the top and the bottom of a cube that it flips. */
const facesOf = (path: string, flip: boolean): string[] =>
  (flip ? [0, 1, 3, 2, 4, 5] : [0, 1, 2, 3, 4, 5]).map((face) =>
    face ? path.replace(/(\.\w+)?$/, `_${face}$1`) : path,
  );

export function bindingOfInput(input: ShadertoyInput, passes: ReadonlyMap<string, ShadertoyPass>): Binding {
  const kind = input.type ?? input.ctype ?? "texture";
  if (kind === "keyboard") return KEYBOARD;
  const path = input.filepath ?? input.src ?? "";
  const dimension = kind === "cubemap" ? "cube" : kind === "volume" ? "3d" : "2d";
  const flip = `${input.sampler?.vflip}` === "true" && kind !== "volume";
  const target = targetWithId(input.id) ?? TARGETS.find(({ preview }) => path.includes(`/${preview}.`))?.name;

  let source: ChannelSource;
  if (kind === "buffer" || (kind === "cubemap" && target === "Cube A")) {
    const isDrawn = target && passes.get(target)?.type === kind;
    source = isDrawn ? { kind: "pass", name: target } : { kind: "none" };
  } else if (kind === "texture" || kind === "cubemap" || kind === "volume") {
    source = { kind: "media", paths: kind === "cubemap" ? facesOf(path, flip) : [path], confined: true, flip };
  } else {
    source = { kind: "live", medium: MEDIA[kind], ...(path && { path }) };
  }
  return {
    source,
    dimension,
    sampler: samplerOf(input),
    isSrgb: source.kind === "media" && `${input.sampler?.srgb}` === "true",
  };
}
