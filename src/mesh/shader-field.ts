import { type Field as Found, findField, marchedField } from "../analysis/field.ts";
import { reachesNamed } from "../analysis/named.ts";
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/mesh.ts";
import type { SourceFile } from "../diagnostics/span.ts";
import { defineFunction } from "../ir/builder.ts";
import { zeroOf } from "../ir/constants.ts";
import type { IrFunction } from "../ir/nodes.ts";
import type { Program } from "../ir/program.ts";
import { VEC3, VEC4 } from "../ir/types.ts";
import { reachOf } from "../ir/walk.ts";
import { loadProject, loadUnit } from "../project/load.ts";
import type { ProjectOptions } from "../project/options.ts";
import type { ProjectUnit } from "../project/unit.ts";
import type { Device } from "../render/device.ts";
import { withoutDiscard } from "../render/discard.ts";
import type { Field } from "./field.ts";
import { type Needs, ShaderFrame, type ShaderFrameOptions } from "./shader-frame.ts";

export interface ShaderFieldOptions extends ShaderFrameOptions {
  /** The distance function, such as `map`, or `map.y` for part of its result. By default it is found. */
  readonly function?: string;
  /** A function that takes a `vec3` position and gives its linear colour. */
  readonly colorFunction?: string;
  readonly project?: ProjectOptions;
}

/** The solid of a shader's distance function, at one moment. The shader needs no entry point. */
export async function shaderField(device: Device, source: SourceFile, options: ShaderFieldOptions): Promise<Field> {
  const unit = await loadUnit(source, options.project);
  const program: Program = ["main", "mainImage"].some((name) => unit.functions.has(name))
    ? await loadProject(source, options.project)
    : { passes: [], parameters: unit.bindingsOf(unit.initialize).parameters, warnings: unit.warnings };
  const color = options.colorFunction === undefined ? undefined : colorFunctionOf(unit, options.colorFunction);
  const frame = new ShaderFrame(device, program, options);
  try {
    const { found, needs } = await find(unit, program, frame, options.function);
    const distance = pure(found.distance);
    const functions = color ? [distance, color] : [distance];
    const bindings = await frame.bind(joinNeeds([needs, ...functions.map((fn) => unit.bindingsOf(fn))]));
    for (const fn of functions) frame.checkTextures(reachOf(fn).textures);
    return { name: messages.shaderField(found.name), distance, color, bindings, dispose: () => frame.dispose() };
  } catch (error) {
    frame.dispose();
    throw error;
  }
}

const joinNeeds = (all: readonly Needs[]): Needs => ({
  inputs: all.flatMap(({ inputs }) => inputs),
  channels: all.flatMap(({ channels }) => channels),
});

/** Looks for a march in the image and then in the buffers, and failing that for a likely function. */
async function find(
  unit: ProjectUnit,
  { passes }: Program,
  frame: ShaderFrame,
  name: string | undefined,
): Promise<{ found: Found; needs: Needs }> {
  const image = passes.at(-1);
  for (const pass of image ? [image, ...passes.slice(0, -1)] : []) {
    if (name !== undefined && !reachesNamed(pass.entry.main, name)) continue;
    const found = await marchedField(pass.entry, await frame.replayOf(pass), name);
    if (found) return { found, needs: pass };
  }
  const needs = image ?? joinNeeds([]);
  const { functions, initialize } = unit;
  return {
    found: await findField({ entry: image?.entry, functions, initialize }, await frame.replayOf(needs), name),
    needs,
  };
}

/** Neighbouring cells must agree about the points that they share, so no call may see what an earlier one left. */
const pure = (fn: IrFunction): IrFunction =>
  defineFunction(fn.name, { p: VEC3 }, fn.result, (b, point) => {
    for (const global of reachOf(fn).globals) b.ref(global).set(zeroOf(global.type));
    return b.call(withoutDiscard(fn), point);
  });

function colorFunctionOf({ functions, initialize }: ProjectUnit, name: string): IrFunction {
  const fits = ({ parameters: [first, ...rest], result }: IrFunction): boolean =>
    first?.type === VEC3 && first.direction === "in" && rest.length === 0 && (result === VEC3 || result === VEC4);
  const fitting = [...functions.values()].flat().filter(fits);
  const fn =
    fitting.find((each) => each.name === name) ??
    fail(
      messages.noColorFunction(
        name,
        fitting.map((each) => each.name),
      ),
      functions.get(name)?.[0].span,
    );
  return pure(
    defineFunction("color", { p: VEC3 }, VEC3, (b, point) => {
      b.call(initialize);
      return b.call(fn, point).swizzle("xyz");
    }),
  );
}
