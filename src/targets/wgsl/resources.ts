/** Lookups in textures, and loads and stores in buffers. */

import { needsDerivatives } from "../../ir/effects.ts";
import type { DataBuffer, Sample, Texture } from "../../ir/nodes.ts";
import { sizeOf, type Type } from "../../ir/types.ts";
import { binary, type Code, call, primary } from "../text/code.ts";
import type { Module } from "../text/module.ts";

/** What one number of bind group 0 takes. */
export type Binding =
  | { readonly kind: "uniforms" | "output" }
  | { readonly kind: "texture" | "sampler"; readonly texture: Texture }
  | { readonly kind: "buffer"; readonly buffer: DataBuffer; readonly isWritten: boolean };

export interface Resources extends Module {
  /** Declares the next binding, and gives its name. */
  resource(binding: Binding, hint: string, type: string): string;
  /** Adds a function the first time that it is asked for, and gives its name. */
  textHelper(hint: string, signature: string, write: () => string[]): string;
  /** A value from the unsigned words of its flat layout. */
  ofWords(type: Type, wordAt: (i: number) => string): string;
}

/** The locals of the functions that are written here and for entry points. */
export const HELPER_NAMES = ["cell", "element", "id", "index", "isInside", "level", "pixel", "start", "texel"];

const LOOKUPS = { bias: "textureSampleBias", level: "textureSampleLevel", gradient: "textureSampleGrad" };

/** Outside the image a fetch gives zero, where `textureLoad` may give any texel. */
function fetcherOf(module: Resources, texture: Texture): string {
  const [image, axes] = [module.nameOf(texture), texture.dimension === "3d" ? 3 : 2];
  return module.textHelper(`${image}Fetch`, `(texel: vec${axes}i, level: i32) -> vec4f`, () => [
    `let isInside = u32(level) < textureNumLevels(${image}) && all(vec${axes}u(texel) < textureDimensions(${image}, level));`,
    `return select(vec4f(), textureLoad(${image}, texel, level), isInside);`,
  ]);
}

export function spellSample(module: Resources, sample: Sample, [first, ...rest]: readonly Code[]): Code {
  const { texture, mode, offset, type } = sample;
  const image = primary(module.nameOf(texture));
  const shift = offset ? [primary(`vec${offset.length}i(${offset.join(", ")})`)] : [];
  if (mode === "size") return call(module.typeName(type), call("textureDimensions", image, first));
  if (mode === "fetch") return call(fetcherOf(module, texture), offset ? binary(first, "+", shift[0]) : first, ...rest);
  const sampler = primary(
    module.once(`sampler ${texture.name}`, () =>
      module.resource({ kind: "sampler", texture }, `${texture.name}Sampler`, "sampler"),
    ),
  );
  // Asking for the first level outright lets a compute shader make the lookup.
  if (mode === "bias" && !needsDerivatives(sample))
    return call(LOOKUPS.level, image, sampler, first, primary("0.0"), ...shift);
  return call(LOOKUPS[mode], image, sampler, first, ...rest, ...shift);
}

/** A buffer's elements are unpadded and may be bools, so some are stored as words. */
export const isStoredAsWords = ({ element }: DataBuffer): boolean => element.scalar === "bool" || sizeOf(element) === 3;

function findStart(name: string, buffer: DataBuffer): string {
  const stride = isStoredAsWords(buffer) ? sizeOf(buffer.element) : 1;
  const [divided, multiplied] = stride === 1 ? ["", ""] : [` / ${stride}`, ` * ${stride}`];
  return `let start = clamp(index, 0, i32(arrayLength(&${name}))${divided} - 1)${multiplied};`;
}

export function loaderOf(module: Resources, buffer: DataBuffer): string {
  const [name, { element }] = [module.nameOf(buffer), buffer];
  return module.textHelper(`${name}At`, `(index: i32) -> ${module.typeName(element)}`, () => [
    findStart(name, buffer),
    `return ${isStoredAsWords(buffer) ? module.ofWords(element, (i) => `${name}[start + ${i}]`) : `${name}[start]`};`,
  ]);
}

export function storerOf(module: Resources, buffer: DataBuffer): string {
  const [name, { element }] = [module.nameOf(buffer), buffer];
  const storeWord = (_: unknown, i: number): string => {
    const scalar = element.kind === "scalar" ? "element" : `element[${i}]`;
    return `${name}[start + ${i}] = ${element.scalar === "bool" ? `select(0u, 0xffffffffu, ${scalar})` : `bitcast<u32>(${scalar})`};`;
  };
  return module.textHelper(`${name}Set`, `(index: i32, element: ${module.typeName(element)})`, () => [
    findStart(name, buffer),
    ...(isStoredAsWords(buffer) ? Array.from({ length: sizeOf(element) }, storeWord) : [`${name}[start] = element;`]),
  ]);
}
