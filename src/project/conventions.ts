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

/** Runs of consecutive key codes, by the first of each. */
const KEY_RUNS = {
  8: "Backspace Tab",
  13: "Enter",
  16: "Shift Ctrl Alt Pause Caps",
  27: "Escape",
  33: "PageUp PageDown End Home LeftArrow UpArrow RightArrow DownArrow",
  45: "Insert Delete",
  48: "0 1 2 3 4 5 6 7 8 9",
  65: "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z LeftWindow RightWindows Select",
  96: "Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadMultiply NumpadAdd",
  109: "NumpadSubtract NumpadPeriod NumpadDivide F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12",
  144: "NumLock ScrollLock",
  186: "SemiColon Equal Comma Dash Period ForwardSlash GraveAccent",
  219: "OpenBracket BackSlash CloseBraket SingleQuote",
};

/** What `#iKeyboard` adds. No key is ever released in a render. */
export function* keyboardDeclarations(): Generator<[string, string]> {
  yield ["iKeyboard", "uniform sampler2D iKeyboard;"];
  yield ["isKeyReleased", "bool isKeyReleased(int key) { return false; }"];
  for (const [row, name] of ["isKeyDown", "isKeyPressed", "isKeyToggled"].entries()) {
    yield [name, `bool ${name}(int key) { return texelFetch(iKeyboard, ivec2(key, ${row}), 0).x > 0.; }`];
  }
  for (const [first, run] of Object.entries(KEY_RUNS)) {
    for (const [i, key] of run.split(" ").entries())
      yield [`Key_${key}`, `const int Key_${key} = ${Number(first) + i};`];
  }
}
