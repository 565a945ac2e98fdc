/** The directives of the Shader Toy extension for VS Code. */
import { fail } from "../diagnostics/diagnostic.ts";
import { textAfterDirective } from "../diagnostics/messages/preprocessor.ts";
import * as messages from "../diagnostics/messages/project.ts";
import type { Span } from "../diagnostics/span.ts";
import type { Cursor } from "../glsl/parse/cursor.ts";
import type { Sampler } from "../ir/nodes.ts";
import type { ProgramParameter } from "../ir/program.ts";
import { FLOAT, INT, IVEC2, IVEC3, IVEC4, sizeOf, VEC2, VEC3, VEC4 } from "../ir/types.ts";
import { channelNames } from "./conventions.ts";
import { beside } from "./files.ts";

interface ChannelDirective {
  path?: string;
  span?: Span;
  isCube?: boolean;
  sampler: Partial<Sampler>;
}

const filter = (minFilter: Sampler["minFilter"], mipFilter: Sampler["mipFilter"]): Partial<Sampler> => ({
  minFilter,
  mipFilter,
});

const SETTINGS: Readonly<Record<string, Readonly<Record<string, Partial<Sampler>>>>> = {
  WrapMode: { Clamp: { wrap: "clamp" }, Repeat: { wrap: "repeat" }, Mirror: { wrap: "mirror" } },
  MagFilter: { Nearest: { magFilter: "nearest" }, Linear: { magFilter: "linear" } },
  MinFilter: {
    Nearest: filter("nearest", "none"),
    NearestMipMapNearest: filter("nearest", "nearest"),
    NearestMipMapLinear: filter("nearest", "linear"),
    Linear: filter("linear", "none"),
    LinearMipMapNearest: filter("linear", "nearest"),
    LinearMipMapLinear: filter("linear", "linear"),
  },
  Type: { Texture2D: {}, CubeMap: {} },
};

const UNIFORM_TYPES = {
  float: FLOAT,
  vec2: VEC2,
  vec3: VEC3,
  vec4: VEC4,
  color3: VEC3,
  int: INT,
  ivec2: IVEC2,
  ivec3: IVEC3,
  ivec4: IVEC4,
};

function choose<Value>(choices: Readonly<Record<string, Value>>, name: string, span: Span): Value {
  return Object.hasOwn(choices, name) ? choices[name] : fail(messages.unknownChoice(name, Object.keys(choices)), span);
}

function readString(line: Cursor): string {
  return line.token.kind === "string"
    ? line.advance().text.slice(1, -1)
    : line.fail(messages.expectedString(line.token.text));
}

function readNumber(line: Cursor): number {
  const sign = line.at("-") || line.at("+") ? line.advance().text : "";
  const number = line.token.kind === "number" ? Number(sign + line.token.text.replace(/f$/i, "")) : Number.NaN;
  if (!Number.isFinite(number)) line.fail(messages.expectedNumber(line.token.text));
  line.advance();
  return number;
}

/** A number for every component, or a constructor. */
function readValue(line: Cursor, typeName: string, size: number): number[] {
  const start = line.token;
  let numbers: number[];
  if (start.kind === "word" && line.peek(1).text === "(") {
    choose(UNIFORM_TYPES, line.advance().text, start);
    line.advance();
    numbers = line.listUntil(")", () => readNumber(line));
  } else {
    numbers = [readNumber(line)];
  }
  if (numbers.length === 1) return Array(size).fill(numbers[0]);
  return numbers.length === size
    ? numbers
    : fail(messages.wrongNumberCount(typeName, numbers.length), line.spanFrom(start));
}

function readRange(line: Cursor, value: () => number[]): Pick<ProgramParameter, "min" | "max"> {
  const start = line.token;
  line.expect("{");
  const min = value();
  line.expect(",");
  const max = value();
  line.expect("}");
  const reversed = min.findIndex((least, i) => least > max[i]);
  return reversed < 0 ? { min, max } : fail(messages.reversedRange(min[reversed], max[reversed]), line.spanFrom(start));
}

function readUniform(line: Cursor): ProgramParameter {
  const typeName = line.word();
  const type = choose(UNIFORM_TYPES, typeName.text, typeName);
  const name = line.name().text;
  const value = (): number[] => readValue(line, typeName.text, sizeOf(type));
  const initial = line.accept("=") ? value() : undefined;
  const range = line.accept("in") ? readRange(line, value) : {};
  return {
    name,
    type,
    initial: initial ?? range.min ?? Array(sizeOf(type)).fill(0),
    ...range,
    ...(line.accept("step") && { step: value()[0] }),
    ...(typeName.text === "color3" && { isColor: true }),
  };
}

const NAMES = [...channelNames(10), "iUniform", "iKeyboard", "iVertex", "iFirstPersonControls", "StrictCompatibility"];

export class Directives {
  readonly names = NAMES;
  readonly channels = new Map<string, ChannelDirective>();
  readonly parameters = new Map<string, ProgramParameter>();
  hasKeyboard = false;
  isUsed = false;

  read(line: Cursor): void {
    const start = line.advance();
    const name = start.text;
    if (name === "pragma") {
      if (line.at("glslify")) fail(messages.glslify(), line.token);
      return;
    }
    if (name === "iVertex") fail(messages.vertexShader(), start);
    if (name.startsWith("iChannel")) this.readChannel(name, line);
    if (name === "iKeyboard") this.hasKeyboard = true;
    if (name === "iUniform") {
      const parameter = readUniform(line);
      this.parameters.set(parameter.name, parameter);
    }
    line.accept(";");
    if (line.token.kind !== "end") line.fail(textAfterDirective(name));
    this.isUsed = true;
  }

  private readChannel(name: string, line: Cursor): void {
    const channel = this.channels.get(name) ?? { sampler: {} };
    this.channels.set(name, channel);
    if (!line.accept(":")) {
      const span = line.token;
      const path = readString(line);
      channel.span = span;
      channel.path = /^(file:\/\/)?self$/.test(path) ? "self" : beside(span.file, path);
      return;
    }
    line.expect(":");
    const setting = line.word();
    const [choices, span] = [choose(SETTINGS, setting.text, setting), line.token];
    const value = readString(line);
    Object.assign(channel.sampler, choose(choices, value, span));
    if (setting.text === "Type") channel.isCube = value === "CubeMap";
  }
}
