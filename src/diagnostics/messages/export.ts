const listed = (names: readonly string[]): string => names.map((name) => `"${name}"`).join(", ");

export const needsPass = (names: readonly string[]): string =>
  `This project has ${names.length} passes, and a shader file holds one. Export each with \`--pass\`: ${listed(names)}.`;

export const unknownPass = (name: string, names: readonly string[]): string =>
  `There is no pass named "${name}". The passes are ${listed(names)}.`;

export const cubePass = (name: string): string =>
  `"${name}" draws a cube map, which cannot be exported as a shader file.`;

export const tooManyChannels = (count: number, most: number): string =>
  `This pass reads ${count} textures, and Shadertoy has ${most} channels.`;

export const needsWebGl2 = (feature: string): string =>
  `GLSL ES 1.00 lacks ${feature}, so this is written as \`#version 300 es\`. ` +
  "That runs in glslViewer and in glsl-canvas for VS Code, but not in the original glslCanvas, which is WebGL 1.";

export const veryLong = (lines: number): string =>
  `This shader has ${lines.toLocaleString("en-US")} lines, and a GPU's driver may take minutes to compile it or give up. ` +
  "A scene of many shapes runs far better as a page, where it can be pruned.";

export const unknownFormat = (path: string, formats: readonly string[]): string =>
  `Cannot tell from "${path}" what to export. End it in ${formats.map((format) => `.${format}`).join(", ")}, or give \`--format\`.`;

export const wrote = (path: string): string => `Wrote ${path}`;

export const notForPages = (): string =>
  "A page plays the whole project by itself, so it takes neither --pass nor --host.";
