import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/export.ts";
import { effectsOfCalling } from "../../ir/effects.ts";
import type { Channel, Pass } from "../../ir/program.ts";
import { FLOAT } from "../../ir/types.ts";
import { reachOf } from "../../ir/walk.ts";
import { BeyondEs100, Es100Module } from "../../targets/glsl/es100.ts";
import { GlslModule, type GlslOptions, SAMPLER_TYPES } from "../../targets/glsl/module.ts";
import { GLSL_HEADER } from "../../targets/glsl/write.ts";
import { braced } from "../../targets/text/code.ts";
import { checkOneOf } from "../limits.ts";
import type { Playable } from "../playable.ts";
import { CANVAS_UNIFORMS, fitted, GLSL_CANVAS, type Host, NO_SIZE, SHADERTOY, type Supplied } from "./hosts.ts";
import {
  comment,
  describeChannel,
  type Exported,
  type ExportOptions,
  exported,
  fixedValuesOf,
  passToExport,
} from "./pass.ts";

export const HOSTS = ["shadertoy", "glslcanvas"] as const;

export interface GlslExportOptions extends ExportOptions {
  /** Where the shader is to run. Shadertoy by default. */
  readonly host?: (typeof HOSTS)[number];
}

/** The third number of a resolution, for a host that gives two. */
const PIXEL_ASPECT: Supplied = ["1.0", FLOAT];

/** Each channel by the number that it has in the host: the one that ends its name, where that is free. */
function slotsOf({ channels }: Pass, { channelCount }: Host): Map<number, Channel> {
  if (channels.length > channelCount) fail(messages.tooManyChannels(channels.length, channelCount));
  const slots = new Map<number, Channel>();
  const homeless: Channel[] = [];
  for (const channel of channels) {
    const slot = Number(/\d+$/.exec(channel.texture.name)?.[0]);
    if (slot < channelCount && !slots.has(slot)) slots.set(slot, channel);
    else homeless.push(channel);
  }
  for (let slot = 0; homeless.length > 0; slot++) if (!slots.has(slot)) slots.set(slot, homeless.shift() as Channel);
  return new Map([...slots].sort(([a], [b]) => a - b));
}

function hostedIn(host: Host, { inputs }: Pass, slots: ReadonlyMap<number, Channel>): Map<string, string> {
  const slotsByName = new Map([...slots].map(([slot, { texture }]) => [texture.name, slot]));
  const hosted = new Map([...slotsByName].map(([name, slot]) => [name, host.channelName(slot)]));
  const sizeOf = (name: string): Supplied => {
    const slot = slotsByName.get(name);
    return slot === undefined ? NO_SIZE : host.channelSize(slot);
  };
  for (const { uniform, source } of inputs) {
    const plain = host.inputs[source.kind];
    const supplied =
      source.kind === "textureSizes"
        ? source.textures.map(sizeOf)
        : plain && [plain, ...(source.kind === "resolution" ? [PIXEL_ASPECT] : [])];
    if (supplied) hosted.set(uniform.name, fitted(supplied, uniform.type));
  }
  return hosted;
}

/** Writes the pass's functions, and gives the name of its entry. */
function write(module: GlslModule, { entry }: Pass): string {
  // A second `mainImage`, under whatever suffix, would make tools take the file for a Shadertoy shader.
  for (const fn of reachOf(entry.main).functions)
    if (fn.name === "mainImage") module.once(fn, () => module.names.claim("image"));
  module.write([entry.main]);
  return module.nameOf(entry.main);
}

const joined = (...parts: (string | readonly string[])[]): string =>
  `${parts
    .map((part) => [part].flat().join("\n").trim())
    .filter(Boolean)
    .join("\n\n")}\n`;

function forShadertoy(pass: Pass, slots: ReadonlyMap<number, Channel>, options: GlslOptions): Exported {
  const module = new GlslModule(options);
  const main = write(module, pass);
  const notes = [...slots].map(([slot, channel]) => comment(`iChannel${slot}: ${describeChannel(channel)}`));
  const end = braced("void mainImage(out vec4 fragColor, in vec2 fragCoord)", [`fragColor = ${main}(fragCoord);`]);
  return exported(joined(notes, module.source, end));
}

/** The uniforms that the source mentions. glslCanvas loads the file that a sampler's comment names. */
function canvasUniforms(source: string, slots: ReadonlyMap<number, Channel>): string[] {
  const sizes = [...slots.keys()].map((slot) => [`u_tex${slot}Resolution`, "vec2"]);
  const mentioned = [...Object.entries(CANVAS_UNIFORMS), ...sizes].filter(([name]) =>
    new RegExp(`\\b${name}\\b`).test(source),
  );
  const samplers = [...slots].map(([slot, channel]) => {
    const note = channel.source.kind === "media" ? channel.source.paths[0] : describeChannel(channel);
    return `uniform ${SAMPLER_TYPES[channel.texture.dimension]} u_tex${slot}; ${comment(note)}`;
  });
  return [...mentioned.map(([name, type]) => `uniform ${type} ${name};`), ...samplers];
}

function forCanvas(pass: Pass, slots: ReadonlyMap<number, Channel>, options: GlslOptions): Exported {
  const finish = (module: GlslModule, head: string, setup: readonly string[], output: string): string => {
    const main = write(module, pass);
    const end = braced("void main()", [...setup, `${output} = ${main}(gl_FragCoord.xy);`]);
    return joined(head, canvasUniforms(module.source, slots), module.source, end);
  };
  try {
    const module = new Es100Module(options);
    const { takesDerivatives } = effectsOfCalling(pass.entry.main);
    const extension = takesDerivatives ? "#extension GL_OES_standard_derivatives : enable\n" : "";
    const head = `${extension}#ifdef GL_ES\nprecision highp float;\nprecision highp int;\n#endif`;
    return exported(finish(module, head, module.setup, "gl_FragColor"));
  } catch (error) {
    if (!(error instanceof BeyondEs100)) throw error;
    const text = finish(new GlslModule(options), `${GLSL_HEADER}\nout vec4 outColor;`, [], "outColor");
    return exported(text, messages.needsWebGl2(error.message));
  }
}

/** One pass as a shader that runs as it is in its host. Parameters become constants. */
export function exportGlsl(program: Playable, options: GlslExportOptions = {}): Exported {
  const isShadertoy = checkOneOf("host", options.host ?? "shadertoy", HOSTS) === "shadertoy";
  const host = isShadertoy ? SHADERTOY : GLSL_CANVAS;
  const pass = passToExport(program, options);
  const slots = slotsOf(pass, host);
  const hosted = hostedIn(host, pass, slots);
  const fixed = fixedValuesOf(
    pass.inputs.filter(({ uniform }) => !hosted.has(uniform.name)),
    program,
    options,
  );
  return (isShadertoy ? forShadertoy : forCanvas)(pass, slots, { hosted, fixed, reserved: host.names });
}
