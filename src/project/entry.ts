/** Wraps a shader's `main`, `mainImage` or `mainCubemap` as a pixel entry. */
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/project.ts";
import type { Span } from "../diagnostics/span.ts";
import type { Unit } from "../glsl/host.ts";
import { type Builder, defineFunction } from "../ir/builder.ts";
import type { Expr, Operand } from "../ir/expr.ts";
import type { EntryPoint, IrFunction, Variable } from "../ir/nodes.ts";
import type { InputSource } from "../ir/program.ts";
import { FLOAT, INT, nameOf, partCountOf, sizeOf, type Type, VEC2, VEC3, VEC4, VOID, vectorOf } from "../ir/types.ts";
import { reachOf } from "../ir/walk.ts";

/** No shader can spell these names. */
const RESOLUTION: Variable = { name: "pass__resolution", type: VEC2, space: "uniform" };
const TIME: Variable = { name: "pass__time", type: FLOAT, space: "uniform" };
const FACE: Variable = { name: "pass__face", type: INT, space: "uniform" };

export const ENTRY_INPUTS: ReadonlyMap<Variable, InputSource> = new Map([
  [RESOLUTION, { kind: "resolution" }],
  [TIME, { kind: "time" }],
  [FACE, { kind: "cubeFace" }],
]);

const fraction = (pixel: Expr): Expr => pixel.div(pixel.builder.ref(RESOLUTION).get());
const centred = (pixel: Expr): Expr => fraction(pixel).mul(2).sub(1);

/** What the hosts' own vertex shaders give across a quad that fills the picture. */
const VARYINGS: Readonly<Record<string, (pixel: Expr) => Operand[]>> = {
  gl_FragCoord: (pixel) => [pixel.x, pixel.y, 0.5, 1],
  gl_PointCoord: () => [0, 0],
  v_texcoord: (pixel) => fraction(pixel).parts(),
  v_uv: (pixel) => fraction(pixel).parts(),
  vUv: (pixel) => fraction(pixel).parts(),
  v_position: (pixel) => centred(pixel).parts(),
  v_normal: () => [0, 0, 1],
  v_color: () => [1, 1, 1, 1],
  surfacePosition(pixel) {
    const size = pixel.builder.ref(RESOLUTION).get();
    return pixel.sub(size.mul(0.5)).div(size.y).parts();
  },
};

/** Cuts or pads to a type, as OpenGL does: with zeros, and a fourth component of one. */
function fit(builder: Builder, type: Type, parts: readonly Operand[]): Expr {
  return builder.construct(
    type,
    Array.from({ length: sizeOf(type) }, (_, i) => parts[i] ?? Number(i === 3)),
  );
}

const isFloats = (type: Type): boolean => type === vectorOf("float", sizeOf(type));

function valueOfVarying({ name, type, span }: Variable, pixel: Expr, isPlaying: (channel: number) => boolean): Expr {
  const { builder } = pixel;
  if (name === "iChannelTime" && type.kind === "array" && type.element === FLOAT) {
    const time = builder.ref(TIME).get();
    return builder.construct(
      type,
      Array.from({ length: partCountOf(type) }, (_, i) => (isPlaying(i) ? time : 0)),
    );
  }
  if (Object.hasOwn(VARYINGS, name) && isFloats(type)) return fit(builder, type, VARYINGS[name](pixel));
  const known = Object.keys(VARYINGS).filter((known) => !known.startsWith("gl_"));
  return fail(messages.unknownVarying(name, known), span);
}

/** The direction of a pixel on a face, by OpenGL's table of cube faces. */
function cubeDirection(pixel: Expr): Expr {
  const { builder } = pixel;
  const [s, t] = centred(pixel).parts();
  const [left, down, face] = [s.neg(), t.neg(), builder.ref(FACE).get()];
  const faces: Operand[][] = [
    [1, down, left],
    [-1, down, s],
    [s, 1, t],
    [s, -1, down],
    [s, down, 1],
    [left, down, -1],
  ];
  const directions = faces.map((parts) => builder.vector(...parts));
  return directions.reduce((chosen, direction, i) => face.eq(i).select(direction, chosen)).normalize();
}

/** One of Shadertoy's entry points: it writes a colour, and takes `inputs`. */
function findShadertoyEntry(unit: Unit, name: string, inputs: readonly Type[]): IrFunction | undefined {
  const overloads = unit.functions.get(name);
  const types = [VEC4, ...inputs];
  const fits = ({ parameters, result }: IrFunction): boolean =>
    result === VOID &&
    parameters.length === types.length &&
    parameters.every(({ type, direction }, i) => type === types[i] && (direction === "in") === i > 0);
  const spelling = `out ${types.map(nameOf).join(", in ")}`;
  return overloads && (overloads.find(fits) ?? fail(messages.badEntryPoint(name, spelling), overloads[0].span));
}

function colorOf(builder: Builder, { outputs: [output] }: Unit, main: IrFunction): Expr {
  if (!output) fail(messages.noOutput(), main.span);
  const place = output.type.kind === "array" ? builder.ref(output).at(0) : builder.ref(output);
  if (!isFloats(place.type)) fail(messages.badOutput(nameOf(place.type)), output.span);
  return place.type === VEC4 ? place.get() : fit(builder, VEC4, place.get().parts());
}

export function entryOf(unit: Unit, isCube: boolean, isPlaying: (channel: number) => boolean, file: Span): EntryPoint {
  const plainMain = isCube ? undefined : unit.functions.get("main")?.[0];
  const shader = isCube
    ? (findShadertoyEntry(unit, "mainCubemap", [VEC2, VEC3, VEC3]) ?? fail(messages.noCubeEntryPoint(), file))
    : (plainMain ??
      findShadertoyEntry(unit, "mainImage", [VEC2]) ??
      fail(messages.noEntryPoint(unit.functions.keys()), file));

  const used = new Set([shader, unit.initialize].flatMap((fn) => [...reachOf(fn).globals]));
  const main = defineFunction("pixel", { fragCoord: VEC2 }, VEC4, (builder, pixel) => {
    for (const varying of unit.varyings) {
      if (used.has(varying)) builder.ref(varying).set(valueOfVarying(varying, pixel, isPlaying));
    }
    if (unit.initialize.body.length > 0) builder.call(unit.initialize);
    if (plainMain) {
      builder.call(plainMain);
      return colorOf(builder, unit, plainMain);
    }
    const color = builder.declare("color", VEC4);
    builder.call(shader, color, pixel, ...(isCube ? [builder.constant(VEC3, 0), cubeDirection(pixel)] : []));
    return color.get();
  });
  return { kind: "pixel", main };
}
