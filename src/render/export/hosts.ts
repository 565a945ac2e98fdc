/** The names under which other programs supply a shader's inputs. */
import type { InputSource } from "../../ir/program.ts";
import {
  type BasicType,
  FLOAT,
  INT,
  isBasic,
  nameOf,
  scalarKindsOf,
  sizeOf,
  type Type,
  VEC2,
  VEC3,
  VEC4,
} from "../../ir/types.ts";
import { call, primary } from "../../targets/text/code.ts";
import { assemble, literalOf } from "../../targets/text/literals.ts";

/** An expression, which needs no parentheses, and its type. */
export type Supplied = readonly [text: string, type: BasicType];

export interface Host {
  readonly inputs: Partial<Record<InputSource["kind"], Supplied>>;
  readonly channelCount: number;
  channelName(slot: number): string;
  channelSize(slot: number): Supplied;
  /** All that the host, or the exported file on its behalf, declares. */
  readonly names: readonly string[];
}

const numbered = (count: number, name: (i: number) => string[]): string[] =>
  Array.from({ length: count }, (_, i) => name(i)).flat();

export const SHADERTOY: Host = {
  inputs: {
    resolution: ["iResolution", VEC3],
    time: ["iTime", FLOAT],
    timeDelta: ["iTimeDelta", FLOAT],
    frameRate: ["iFrameRate", FLOAT],
    frame: ["iFrame", INT],
    date: ["iDate", VEC4],
    mouse: ["iMouse", VEC4],
    mouseFraction: ["(iMouse.xy / iResolution.xy)", VEC2],
    mouseButtons: ["float(iMouse.z > 0.0)", FLOAT],
    sampleRate: ["iSampleRate", FLOAT],
  },
  channelCount: 4,
  channelName: (slot) => `iChannel${slot}`,
  channelSize: (slot) => [`iChannelResolution[${slot}]`, VEC3],
  names: [
    ..."iResolution iTime iTimeDelta iFrameRate iFrame iDate iMouse iSampleRate iChannelTime iChannelResolution".split(
      " ",
    ),
    ..."mainImage outColor shadertoy_out_color st_assert HW_PERFORMANCE".split(" "),
    ...numbered(4, (i) => [`iChannel${i}`, `iCh${i}`]),
  ],
};

/** The type of each uniform that glslCanvas sets, which a shader has to declare. */
export const CANVAS_UNIFORMS = {
  u_resolution: "vec2",
  u_time: "float",
  u_delta: "float",
  u_date: "vec4",
  u_mouse: "vec2",
};

export const GLSL_CANVAS: Host = {
  inputs: {
    resolution: ["u_resolution", VEC2],
    time: ["u_time", FLOAT],
    timeDelta: ["u_delta", FLOAT],
    frameRate: ["(1.0 / u_delta)", FLOAT],
    // It counts no frames.
    frame: ["int(u_time * 60.0)", INT],
    date: ["u_date", VEC4],
    mouse: ["u_mouse", VEC2],
    mouseFraction: ["(u_mouse / u_resolution)", VEC2],
  },
  channelCount: 16,
  channelName: (slot) => `u_tex${slot}`,
  channelSize: (slot) => [`vec3(u_tex${slot}Resolution, 1.0)`, VEC3],
  names: [...Object.keys(CANVAS_UNIFORMS), "outColor", ...numbered(16, (i) => [`u_tex${i}`, `u_tex${i}Resolution`])],
};

export const NO_SIZE: Supplied = ["vec3(0.0)", VEC3];

/** Some supplied values as a `type`: as many of their components as it has, converted, and padded with zeros. */
export function fitted(supplied: readonly Supplied[], type: Type): string {
  const [[text, given]] = supplied;
  if (given === type) return text;
  const isShorter =
    isBasic(type) && type.kind !== "matrix" && type.scalar === given.scalar && sizeOf(type) < sizeOf(given);
  if (isShorter) return `${text}.${"xyzw".slice(0, sizeOf(type))}`;
  const components = supplied.flatMap(([text, type]) =>
    scalarKindsOf(type).map((kind, i) => ({
      kind,
      code: primary(type.kind === "scalar" ? text : `${text}.${"xyzw"[i]}`),
    })),
  );
  const scalars = scalarKindsOf(type).map((kind, i) => {
    const component = components.at(i);
    return !component ? literalOf(0, kind) : component.kind === kind ? component.code : call(kind, component.code);
  });
  return assemble(type, scalars, nameOf).text;
}
