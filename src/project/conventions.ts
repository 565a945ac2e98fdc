/** The names that shader hosts give a meaning to. */
import type { Texture } from "../ir/nodes.ts";
import type { InputSource } from "../ir/program.ts";

type Supplied = Readonly<Record<string, readonly [type: string, source: InputSource]>>;
type PlainSource = Exclude<InputSource["kind"], "textureSizes" | "parameter">;

export const channelNames = (count: number): string[] => Array.from({ length: count }, (_, i) => `iChannel${i}`);

export const SHADERTOY: Supplied = {
  iResolution: ["vec3", { kind: "resolution" }],
  iTime: ["float", { kind: "time" }],
  iTimeDelta: ["float", { kind: "timeDelta" }],
  iFrameRate: ["float", { kind: "frameRate" }],
  iFrame: ["int", { kind: "frame" }],
  iMouse: ["vec4", { kind: "mouse" }],
  iDate: ["vec4", { kind: "date" }],
  iSampleRate: ["float", { kind: "sampleRate" }],
};

/** What the VS Code extension and three.js declare besides. */
const EDITORS: Supplied = {
  iGlobalTime: ["float", { kind: "time" }],
  iGlobalFrame: ["int", { kind: "frame" }],
  iMouseButton: ["vec4", { kind: "mouseButtons" }],
  cameraPosition: ["vec3", { kind: "cameraPosition" }],
  viewMatrix: ["mat4", { kind: "viewMatrix" }],
};

/** Uniforms that the shader declares itself, in glslCanvas, glslViewer, GLSL Sandbox and three.js. */
const DECLARED: Partial<Record<PlainSource, readonly string[]>> = {
  resolution: ["u_resolution", "resolution", "uResolution"],
  time: ["u_time", "time", "uTime"],
  timeDelta: ["u_delta"],
  frame: ["u_frame"],
  date: ["u_date"],
  mouse: ["u_mouse"],
  mouseFraction: ["mouse"],
  cameraPosition: ["u_camera"],
};

const SOURCES: ReadonlyMap<string, InputSource> = new Map([
  ...Object.entries({ ...SHADERTOY, ...EDITORS }).map(([name, [, source]]) => [name, source] as const),
  ...Object.entries(DECLARED).flatMap(([kind, names]) =>
    names.map((name) => [name, { kind: kind as PlainSource }] as const),
  ),
]);

/** Where a host would get a uniform's value. */
export function conventionalSource(name: string, isSampler: (name: string) => boolean): InputSource | undefined {
  if (name === "iChannelResolution") return { kind: "textureSizes", textures: channelNames(10) };
  const sampler = name.replace(/^iCh(\d)\.size$/, "iChannel$1").replace(/Resolution$/, "");
  return SOURCES.get(name) ?? (isSampler(sampler) ? { kind: "textureSizes", textures: [sampler] } : undefined);
}

/** The channel that a sampler uniform reads. */
export const channelOf = (uniform: string): string => uniform.replace(/^iCh(\d)\.sampler$/, "iChannel$1");

/** A render starts only once its media are loaded. */
export const isLoadedFlag = (uniform: string): boolean => /^iCh\d\.loaded$/.test(uniform);

const SAMPLER_TYPES = { "2d": "sampler2D", cube: "samplerCube", "3d": "sampler3D" };

export function hostDeclarations(
  host: "site" | "editor",
  dimensionOf: (channel: string) => Texture["dimension"],
): Map<string, string> {
  const channels = channelNames(host === "site" ? 4 : 10);
  const uniforms = Object.entries(host === "site" ? SHADERTOY : { ...SHADERTOY, ...EDITORS });
  const declarations = new Map(uniforms.map(([name, [type]]) => [name, `uniform ${type} ${name};`]));
  channels.forEach((name, i) => {
    const sampler = SAMPLER_TYPES[dimensionOf(name)];
    declarations.set(name, `uniform ${sampler} ${name};`);
    if (i < 4)
      declarations.set(`iCh${i}`, `uniform struct { ${sampler} sampler; vec3 size; float time; int loaded; } iCh${i};`);
  });
  // The extension moves this matrix only by its first-person controls.
  if (host === "editor") declarations.set("iViewMatrix", "const mat4 iViewMatrix = mat4(1);");
  return declarations
    .set("iChannelResolution", `uniform vec3 iChannelResolution[${channels.length}];`)
    .set("iChannelTime", `in float iChannelTime[${channels.length}];`)
    .set("mainImage", "void mainImage(out vec4, in vec2);")
    .set("st_assert", "void st_assert(bool holds) {} void st_assert(bool holds, int channel) {}");
}
