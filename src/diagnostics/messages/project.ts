import { didYouMean } from "../suggest.ts";

export const noReader = (path: string): string =>
  `\`${path}\` cannot be read: source text may not read files unless its caller allows that.`;
export const fileNotFound = (path: string, tried: readonly string[]): string =>
  `\`${path}\` was not found. Looked for ${tried.join(", ")}.`;
export const includeNotFound = (path: string, tried: readonly string[]): string =>
  `${fileNotFound(path, tried)} Add a folder to search with \`-I\`.`;
export const includeInJson = (): string => "Shadertoy has no `#include`. Shared code belongs in the Common tab.";

export const noEntryPoint = (functions: Iterable<string>): string =>
  `This shader has no \`void mainImage(out vec4 color, in vec2 pixel)\` and no \`void main()\`.${didYouMean("mainImage", functions).replace(/Did you mean (.*)\?/, "Is $1 misspelt?")}`;
export const noCubeEntryPoint = (): string =>
  "This pass has no `void mainCubemap(out vec4 color, in vec2 pixel, in vec3 origin, in vec3 direction)`.";
export const badEntryPoint = (name: string, parameters: string): string =>
  `\`${name}\` must be declared \`void ${name}(${parameters})\`.`;
export const noOutput = (): string => "`main` sets no colour. Write to `gl_FragColor`, or to an `out vec4`.";
export const badOutput = (type: string): string => `The colour must be made of floats, but is \`${type}\`.`;
export const unknownVarying = (name: string, known: readonly string[]): string =>
  `\`${name}\` would come from a vertex shader, which is not supported. These are supplied: ${known.join(", ")}.`;
export const unsupportedSampler = (name: string, feature: string): string =>
  `\`${name}\` needs glslViewer's ${feature}, which Marchlight does not support.`;
export const sizedBuffer = (name: string): string =>
  `\`${name}\` asks for a buffer with a size of its own, which is not supported: buffers have the picture's size.`;

export const unboundSampler = (name: string): string =>
  `Nothing is bound to \`${name}\`, so it reads as black. Bind a file with \`--channel ${name}=FILE\`.`;
export const unknownChannel = (name: string, samplers: Iterable<string>): string =>
  `This shader has no sampler \`${name}\` to bind.${didYouMean(name, samplers)}`;
export const wrongDimension = (name: string, declared: string, bound: string): string =>
  `\`${name}\` is declared as a ${declared} sampler, but a ${bound} texture is bound to it.`;
export const cubeWithoutFaces = (): string =>
  "A cube map's path needs `{}` where the face's name stands, as in `sky_{}.png`.";
export const tooManyPasses = (limit: number): string => `This project has more than the limit of ${limit} passes.`;
export const parameterConflict = (name: string, a: string, b: string): string =>
  `The uniform \`${name}\` is \`${a}\` in one pass and \`${b}\` in another.`;

export const expectedString = (found: string): string =>
  `Expected text in quotes, but found ${found ? `\`${found}\`` : "nothing"}.`;
export const expectedNumber = (found: string): string =>
  `Expected a number, but found ${found ? `\`${found}\`` : "nothing"}.`;
export const unknownChoice = (name: string, choices: readonly string[]): string =>
  `\`${name}\` is not one of ${choices.join(", ")}.`;
export const wrongNumberCount = (type: string, count: number): string =>
  `A \`${type}\` cannot be made of ${count} numbers.`;
export const reversedRange = (min: number, max: number): string =>
  `This range runs backwards, from ${min} to ${max}. Write the least value first.`;

export const damagedJson = (reason: string): string => `This is not valid JSON: ${reason}.`;
export const notShadertoy = (place: string, reason: string): string =>
  `This is not a Shadertoy export: at \`${place}\`, ${reason}.`;
export const apiError = (reason: string): string =>
  `This file holds an error from Shadertoy's API, not a shader: ${reason}`;
export const noShaders = (): string => "This export holds no shaders.";
export const severalShaders = (labels: readonly string[]): string =>
  `This export holds ${labels.length} shaders. Choose one with \`--shader ID\`: ${labels.slice(0, 20).join(", ")}${labels.length > 20 ? ", …" : ""}.`;
export const unknownShader = (wanted: string, known: Iterable<string>): string =>
  `This export has no shader with the id or name \`${wanted}\`.${didYouMean(wanted, known)}`;
export const noImagePass = (): string => "This project has no Image pass.";
export const repeatedPass = (name: string): string => `This project has more than one ${name}.`;
export const soundNotPlayed = (): string => "The Sound pass is not played.";
export const shaderAsJsonChannel = (path: string): string =>
  `\`${path}\` is a shader, and a JSON project cannot take another pass.`;
export const onlyWebGl1 = (reason: string): string =>
  `This pass is compiled by the older rules of WebGL 1, because WebGL 2 refuses it: ${reason}`;
export const vertexShader = (): string => "Vertex shaders are not supported.";
export const glslify = (): string =>
  "glslify modules are not supported. Run glslify on the file first, or use `#include`.";
export const gpuContainer = (path: string): string =>
  `DDS and KTX textures are not supported. Convert \`${path}\` to PNG.`;
