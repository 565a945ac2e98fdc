import { effectsOfCalling } from "../../ir/effects.ts";
import type { DataBuffer, EntryPoint, IrFunction, Texture, Variable } from "../../ir/nodes.ts";
import { type BasicType, isBasic, offsetOf, partCountOf, partTypeOf, sizeOf, type Type } from "../../ir/types.ts";
import { GlslModule, type GlslOptions } from "./module.ts";

/** A uniform, or a part of one, that one `uniform*` call sets. */
interface UniformSlot {
  /** The uniform's name in the IR. */
  readonly uniform: string;
  /** What `getUniformLocation` calls it. */
  readonly location: string;
  /** Its type, or its elements' type. */
  readonly type: BasicType;
  /** Its words in the uniform's flat layout. */
  readonly start: number;
  readonly end: number;
}

export interface Glsl {
  /** GLSL ES 3.00, to be compiled at high precision. */
  readonly source: string;
  readonly uniforms: readonly UniformSlot[];
  readonly textures: readonly { readonly texture: Texture; readonly location: string }[];
  /** Each is a texture as `BUFFER_WIDTH` describes, and an `int` uniform for its last index. */
  readonly buffers: readonly { readonly buffer: DataBuffer; readonly location: string; readonly lastIndex: string }[];
  readonly discards: boolean;
  /** The identifier of a function, global or uniform that the source holds. */
  nameOf(thing: IrFunction | Variable): string;
}

function slotsOf(module: GlslModule, uniform: string, location: string, type: Type, start: number): UniformSlot[] {
  const element = type.kind === "array" ? type.element : type;
  if (isBasic(element)) return [{ uniform, location, type: element, start, end: start + sizeOf(type) }];
  return Array.from({ length: partCountOf(type) }, (_, part) => {
    const step = type.kind === "struct" ? `.${module.memberName(type, part)}` : `[${part}]`;
    return slotsOf(module, uniform, location + step, partTypeOf(type, part), start + offsetOf(type, part));
  }).flat();
}

/** The declarations of some functions and all that they reach, for source that supplies its own `main`. */
export function writeGlsl(roots: readonly IrFunction[], options: GlslOptions = {}): Glsl {
  const module = new GlslModule(options);
  const { uniforms, textures, buffers } = module.write(roots);
  const isOurs = ({ name }: { name: string }): boolean => !options.hosted?.has(name);
  return {
    source: module.source,
    uniforms: uniforms
      .filter(isOurs)
      .flatMap((uniform) => slotsOf(module, uniform.name, module.nameOf(uniform), uniform.type, 0)),
    textures: textures.filter(isOurs).map((texture) => ({ texture, location: module.nameOf(texture) })),
    buffers: buffers.map((buffer) => ({
      buffer,
      location: module.nameOf(buffer),
      lastIndex: module.lastIndexOf(buffer),
    })),
    discards: roots.some((root) => effectsOfCalling(root).discards),
    nameOf: (thing) => module.nameOf(thing),
  };
}

export const GLSL_HEADER =
  "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\nprecision highp samplerCube;\n";

/** A whole fragment shader for a pixel entry. It leaves a discarded pixel as it was. */
export function writeFragmentShader({ main }: EntryPoint, options: GlslOptions = {}): Glsl {
  const glsl = writeGlsl([main], { ...options, reserved: ["outColor", ...(options.reserved ?? [])] });
  const end = `out vec4 outColor;\n\nvoid main() {\n  outColor = ${glsl.nameOf(main)}(gl_FragCoord.xy);\n}\n`;
  return { ...glsl, source: `${GLSL_HEADER}\n${glsl.source}\n${end}` };
}
