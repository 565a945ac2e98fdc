/** Finds the distance function of a shader, as a function of the point alone. */
import { imageLayoutOf } from "../builtins/textures/layout.ts";
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/analysis.ts";
import type { Span } from "../diagnostics/span.ts";
import { defineFunction } from "../ir/builder.ts";
import { constantOfWords } from "../ir/constants.ts";
import type { EntryPoint, IrFunction } from "../ir/nodes.ts";
import { FLOAT, VEC3 } from "../ir/types.ts";
import { reachOf } from "../ir/walk.ts";
import { canBeField, reachesNamed, resolveName } from "./named.ts";
import { isPoint } from "./positions.ts";
import { fieldOf } from "./site.ts";
import { type ReplayFrame, survey, tracerOf } from "./survey.ts";
import type { Run } from "./tracer.ts";

export interface Shader {
  /** The pass that marches, if the shader draws anything. */
  readonly entry?: EntryPoint;
  /** Its functions by name, including those that no entry calls. */
  readonly functions?: ReadonlyMap<string, readonly IrFunction[]>;
  /** Gives the globals of `functions` their first values. */
  readonly initialize?: IrFunction;
}

export interface Field {
  /** `float(vec3)`. It reads the shader's uniforms and textures. */
  readonly distance: IrFunction;
  /** The shader's own function, unless the field is written out in its marching loop. */
  readonly name?: string;
  readonly span?: Span;
}

const USUAL_NAME = /^(map|sdf|de|df|scene|world|(get_?)?(scene_?)?(dist|distance|sdf)|sd_?scene|map_?(scene|world))$/i;

/** The field that a run marched through, with its further arguments and its globals as they were then. */
function fieldOfRun({ site, context }: Run): Field {
  const distance = fieldOf(site, (b, i) => b.expr(constantOfWords(site.context[i].type, context[i])));
  return { distance, name: site.callee?.name, span: site.callee?.span ?? site.span };
}

/** Each texture that the frame does not bind is one black texel. */
function withTextures(entry: EntryPoint, frame: ReplayFrame): ReplayFrame {
  const blanks = Array.from(reachOf(entry.main).textures, (texture) => {
    const depth = texture.dimension === "cube" ? 6 : 1;
    const { words, header } = imageLayoutOf({ ...texture, width: 1, height: 1, depth, mipmaps: false });
    const buffer = new Int32Array(words);
    buffer.set(header);
    return [texture.name, buffer] as const;
  });
  return { ...frame, buffers: new Map([...blanks, ...(frame.buffers ?? [])]) };
}

/** The field of a pass that is seen to march, or to call the function that `name` names. */
export async function marchedField(entry: EntryPoint, frame: ReplayFrame, name?: string): Promise<Field | undefined> {
  const { views, runs } = await survey(tracerOf(entry, name), withTextures(entry, frame));
  const run = views.at(0)?.run ?? (name === undefined ? undefined : runs.at(0));
  return run && fieldOfRun(run);
}

/** Of the functions that could be a field, the one with a usual name, or the only one that no other calls. */
function likeliestName(functions: readonly IrFunction[]): string {
  const candidates = functions.filter(canBeField);
  const usual = candidates.filter(({ name }) => USUAL_NAME.test(name));
  const pool = usual.length > 0 ? usual : candidates.filter(({ result }) => result === FLOAT);
  const outermost = pool.filter((fn) => !pool.some((other) => other !== fn && reachOf(other).functions.has(fn)));
  const names = new Set(outermost.map(({ name }) => name));
  if (names.size !== 1) fail(messages.noField([...new Set(candidates.map(({ name }) => name))]));
  return outermost[0].name;
}

/** A function that nothing was seen to call. Its further arguments are zero. */
function uncalledField(functions: readonly IrFunction[], name: string, initialize?: IrFunction): Field {
  const [[fn, parts]] = [...resolveName(name, functions)].sort(([a], [b]) => a.parameters.length - b.parameters.length);
  const pointAt = fn.parameters.findIndex(isPoint);
  const distance = defineFunction("field", { p: VEC3 }, FLOAT, (b, point) => {
    if (initialize) b.call(initialize);
    const given = fn.parameters.map(({ name, type }, i) => b.declare(name, type, i === pointAt ? point : undefined));
    return parts.reduce((value, part) => value.at(part), b.call(fn, ...given));
  });
  return { distance, name: fn.name, span: fn.span };
}

/** The field that the shader's view rays march through, or the function that `name` names. */
export async function findField(
  { entry, functions, initialize }: Shader,
  frame: ReplayFrame,
  name?: string,
): Promise<Field> {
  const declared = functions ? [...functions.values()].flat() : entry ? [...reachOf(entry.main).functions] : [];
  const marched = entry && name === undefined && (await marchedField(entry, frame));
  if (marched) return marched;
  const chosen = name ?? likeliestName(declared);
  const called = entry && reachesNamed(entry.main, chosen) && (await marchedField(entry, frame, chosen));
  return called || uncalledField(declared, chosen, initialize);
}
