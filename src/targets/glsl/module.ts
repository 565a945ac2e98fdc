import { zeroOf } from "../../ir/constants.ts";
import type { DataBuffer, IrFunction, Sample } from "../../ir/nodes.ts";
import { type BasicType, nameOf, sizeOf, type Type } from "../../ir/types.ts";
import { braced, type Code, call, primary } from "../text/code.ts";
import { type External, Module, type Signature, type Storage, type TextOptions } from "../text/module.ts";
import type { Names } from "../text/names.ts";
import type { Spellings } from "../text/spelling.ts";
import { FunctionWriter } from "../text/statements.ts";
import { RESERVED } from "./reserved.ts";
import { SPELLINGS } from "./spellings.ts";

export interface GlslOptions extends TextOptions {
  /** Uniforms and textures that the surrounding source declares: the expression for each, by its name in the IR. */
  readonly hosted?: ReadonlyMap<string, string>;
}

/** A buffer is an unsigned integer texture with an element in each texel, in rows of this many. */
export const BUFFER_WIDTH = 2048;

/** A larger variable is left for WebGL to clear, as it must. Spelling out its zeros would swamp the source. */
const MOST_ZEROS = 64;

export const SAMPLER_TYPES = { "2d": "sampler2D", cube: "samplerCube", "3d": "highp sampler3D" };
const LOOKUPS = {
  bias: "texture",
  level: "textureLod",
  gradient: "textureGrad",
  fetch: "texelFetch",
  size: "textureSize",
};

export class GlslModule extends Module {
  readonly spellings: Spellings = SPELLINGS;
  readonly hasCExpressions = true;
  readonly checksConstants = false;
  private readonly hosted: GlslOptions["hosted"];

  constructor(options: GlslOptions) {
    super(RESERVED, options);
    this.hosted = options.hosted;
  }

  protected basicName(type: BasicType): string {
    return nameOf(type);
  }

  protected arrayName(element: string, length: number): string {
    return `${element}[${length}]`;
  }

  protected struct(name: string, members: readonly { name: string; type: Type }[]): string {
    return `${braced(
      `struct ${name}`,
      members.map((member) => `${this.typeName(member.type)} ${member.name};`),
    ).join("\n")};`;
  }

  protected floatOfBits(bits: Code): Code {
    return call("uintBitsToFloat", bits);
  }

  protected bind(external: External): string {
    if ("element" in external) return this.uniform("highp usampler2D", external.name);
    const type = "type" in external ? this.typeName(external.type) : SAMPLER_TYPES[external.dimension];
    return this.hosted?.get(external.name) ?? this.uniform(type, external.name);
  }

  private uniform(type: string, hint: string): string {
    const name = this.names.claim(hint);
    this.declarations.push(`uniform ${type} ${name};`);
    return name;
  }

  /** The `int` uniform that holds a buffer's last index. */
  lastIndexOf(buffer: DataBuffer): string {
    return this.once(`last ${buffer.name}`, () => this.uniform("int", `${buffer.name}Last`));
  }

  protected define(fn: IrFunction): string {
    return new FunctionWriter(this, fn).write();
  }

  declare(storage: Storage, name: string, type: Type, initial?: Code): string {
    const value = initial ?? (sizeOf(type) > MOST_ZEROS ? undefined : this.constant(zeroOf(type)));
    return `${storage === "constant" ? "const " : ""}${this.typeName(type)} ${name}${value ? ` = ${value.text}` : ""}`;
  }

  signature(fn: IrFunction, names: Names): Signature {
    const types = fn.parameters.map(
      ({ direction, type }) => (direction === "in" ? "" : `${direction} `) + this.typeName(type),
    );
    const parameters = fn.parameters.map(({ name }) => primary(names.claim(name)));
    const list = parameters.map(({ text }, i) => `${types[i]} ${text}`).join(", ");
    return { head: `${this.typeName(fn.result)} ${this.nameOf(fn)}(${list})`, parameters, prologue: [] };
  }

  canPass(): boolean {
    return true;
  }

  reference(place: Code): Code {
    return place;
  }

  sample({ texture, mode, offset }: Sample, operands: readonly Code[]): Code {
    const shift = offset ? [primary(`ivec${offset.length}(${offset.join(", ")})`)] : [];
    const [coordinate, bias] = operands;
    const rest =
      mode !== "bias" ? [...operands, ...shift] : [coordinate, ...shift, ...(bias.text === "0.0" ? [] : [bias])];
    return call(LOOKUPS[mode] + (offset ? "Offset" : ""), primary(this.nameOf(texture)), ...rest);
  }

  bufferLoad(buffer: DataBuffer, index: Code): Code {
    const loader = this.once(`load ${buffer.name}`, () => {
      const { element } = buffer;
      const type = nameOf(element);
      const [name, texture, i] = [
        this.names.claim(`${buffer.name}At`),
        this.nameOf(buffer),
        this.names.inner().claim("i"),
      ];
      const texel = `ivec2(${i} & ${BUFFER_WIDTH - 1}, ${i} >> ${Math.log2(BUFFER_WIDTH)})`;
      const bits = `texelFetch(${texture}, ${texel}, 0).${"xyzw".slice(0, sizeOf(element))}`;
      const lines = [
        `${i} = clamp(${i}, 0, ${this.lastIndexOf(buffer)});`,
        `return ${element.scalar === "float" ? "uintBitsToFloat" : type}(${bits});`,
      ];
      this.declarations.push(braced(`${type} ${name}(int ${i})`, lines).join("\n"));
      return name;
    });
    return call(loader, index);
  }

  bufferStore(): never {
    throw new TypeError("GLSL ES 3.00 cannot store to a buffer");
  }

  discardFlag(): undefined {
    return undefined;
  }
}
