import type { Builder } from "../../ir/builder.ts";
import type { Expr, Operand } from "../../ir/expr.ts";
import type { DataBuffer, Texture } from "../../ir/nodes.ts";
import { INT, IVEC4 } from "../../ir/types.ts";
import { intOfWhole, subtractFrom } from "../formula.ts";
import { FORMATS } from "./formats.ts";
import { FIELDS, texelBuffer } from "./layout.ts";

/** One mip level: the index of its first texel, and its size along each axis as a float. */
export interface Level {
  readonly start: Expr;
  readonly size: readonly Expr[];
}

const buffers = new WeakMap<Texture, DataBuffer>();

/** Writes the IR that reads a texture's buffer. Reads of the header at fixed places are hoisted out of the frame. */
export class Image {
  readonly builder: Builder;
  readonly texture: Texture;
  private readonly buffer: DataBuffer;

  constructor(builder: Builder, texture: Texture) {
    this.builder = builder;
    this.texture = texture;
    this.buffer = buffers.get(texture) ?? texelBuffer(texture.name, texture.format);
    buffers.set(texture, this.buffer);
  }

  lastLevel(): Expr {
    return this.field(FIELDS.lastLevel);
  }

  /** The size of a level, as ints. A cube has the two axes of one face. */
  sizeAt(level: Operand): Expr[] {
    const axes = this.texture.dimension === "3d" ? [0, 1, 2] : [0, 1];
    const size = axes.map((axis) => this.field(FIELDS.size + axis));
    return level === 0 ? size : size.map((length) => length.shr(level).max(1));
  }

  startOf(level: Operand): Expr {
    return this.field(this.builder.expr(level, "int").add(FIELDS.levelStarts));
  }

  baseLevel(): Level {
    return { start: this.startOf(0), size: this.sizeAt(0).map((length) => length.toFloat()) };
  }

  /** The level that a whole float names. Its size is found in floats, as WebAssembly has no shift by lane. */
  level(whole: Expr): Level {
    const level = intOfWhole(whole);
    // 2^-level, built from its exponent bits.
    const scale = subtractFrom(127, level).shl(23).intBitsToFloat();
    const size = this.baseLevel().size.map((length) => length.mul(scale).floor().max(1));
    return { start: this.startOf(level), size };
  }

  /** In the format's own units. */
  texel(index: Expr): Expr {
    return FORMATS[this.texture.format].decode(this.builder.bufferLoad(this.buffer, index));
  }

  /** Two 8-bit texels of a row. One load brings both, unless the row wraps between them. */
  texelPair(start: Expr, low: Expr, high: Expr): Expr[] {
    const { builder, buffer, texture } = this;
    const run = builder.bufferLoad({ name: buffer.name, element: IVEC4, stride: 1 }, start.add(low));
    const second = builder.variable("second", run.y);
    // At a clamped edge the second texel has no weight, so it does not matter which it is.
    if (texture.sampler.wrap === "repeat") builder.if(high.eq(0), () => second.set(builder.bufferLoad(buffer, start)));
    return [run.x, second.get()].map(FORMATS[texture.format].decode);
  }

  colorOf(channels: Expr): Expr {
    return FORMATS[this.texture.format].normalize(channels);
  }

  private field(index: Operand): Expr {
    const element = this.builder.bufferLoad(this.buffer, index);
    return element.type === INT ? element : element.x.floatBitsToInt();
  }
}

/** How far a texel is from the start of its level. */
export const texelOffset = (position: readonly Expr[], size: readonly Expr[]): Expr =>
  position.reduceRight((outer, along, axis) => outer.mul(size[axis]).add(along));
