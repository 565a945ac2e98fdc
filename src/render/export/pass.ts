/** What the shader exporters share: choosing a pass, and fixing the inputs that a host does not supply. */
import { type Diagnostic, fail, warning } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/export.ts";
import { constantOfWords } from "../../ir/constants.ts";
import type { Constant } from "../../ir/nodes.ts";
import type { Channel, Input, Pass } from "../../ir/program.ts";
import { reachOf } from "../../ir/walk.ts";
import { checkWhole, LIMITS } from "../limits.ts";
import { pictureEntry } from "../look.ts";
import { type ParameterValue, resolveParameters } from "../parameters.ts";
import type { Playable } from "../playable.ts";
import { uniformsOf } from "../uniforms.ts";

export interface ExportOptions {
  /** Which pass of a project that has several. */
  readonly pass?: string;
  /** For each pixel. By default, as many as a render takes. */
  readonly samples?: number;
  /** The values that parameters are declared with. */
  readonly set?: Readonly<Record<string, ParameterValue>>;
}

export interface Exported {
  readonly text: string;
  readonly warnings: readonly Diagnostic[];
}

/** Drivers inline every call, and their time grows faster than the source does. */
const MANY_LINES = 5000;

export function exported(text: string, ...notes: string[]): Exported {
  const lines = text.split("\n").length;
  return {
    text,
    warnings: [...notes, ...(lines > MANY_LINES ? [messages.veryLong(lines)] : [])].map((note) => warning(note)),
  };
}

/** The pass to export, as it is rendered, with only the inputs and channels that it uses. */
export function passToExport(
  { passes, samples: usual = 1 }: Playable,
  { pass: name, samples = usual }: ExportOptions,
): Pass {
  const names = passes.map((pass) => pass.name);
  if (name === undefined && passes.length > 1) fail(messages.needsPass(names));
  const pass =
    name === undefined ? passes[0] : (passes[names.indexOf(name)] ?? fail(messages.unknownPass(name, names)));
  if (pass.target === "cube") fail(messages.cubePass(pass.name));
  const look = { samples: checkWhole("samples", samples, 1, LIMITS.samples), transparent: false, depth: 8 } as const;
  const entry = pass.target === "image" ? pictureEntry(pass.entry, look) : pass.entry;
  const { uniforms, textures } = reachOf(entry.main);
  const used = new Set([...uniforms, ...textures].map((external) => external.name));
  const inputs = pass.inputs.filter(({ uniform }) => used.has(uniform.name));
  return { ...pass, entry, inputs, channels: pass.channels.filter(({ texture }) => used.has(texture.name)) };
}

/** The values that inputs have in a render's first frame. */
export function fixedValuesOf(
  inputs: readonly Input[],
  { parameters }: Playable,
  { set }: ExportOptions,
): Map<string, Constant> {
  const state = { time: 0, timeDelta: 0, frame: 0, parameters: resolveParameters(parameters, set) };
  const words = uniformsOf(inputs, { size: { width: 1, height: 1 }, state, parameters });
  return new Map(
    inputs.map(({ uniform: { name, type } }) => [name, constantOfWords(type, [...(words.get(name) ?? [])])]),
  );
}

/** Keeps users' text inside its line comment, which a line break would end and a backslash would extend. */
export const comment = (text: string): string => `// ${text.replace(/[^ -~]/g, "?").replaceAll("\\", "/")}`;

export function describeChannel({ source, texture: { sampler } }: Channel): string {
  if (source.kind === "none") return "nothing";
  const origin =
    source.kind === "pass"
      ? source.name
      : source.kind === "media"
        ? source.paths[0]
        : source.kind === "live"
          ? source.medium
          : source.kind;
  const filter = sampler.mipFilter === "none" ? sampler.minFilter : "mipmap";
  return `${origin} (${filter}, ${sampler.wrap}${source.kind === "media" && source.flip ? ", flipped" : ""})`;
}
