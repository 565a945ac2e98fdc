import {
  DataTexture,
  type IUniform,
  RedIntegerFormat,
  RGBAIntegerFormat,
  RGIntegerFormat,
  UnsignedIntType,
} from "three";
import { sizeOf } from "../ir/types.ts";
import type { Resource } from "../render/device.ts";
import { textureOfBuffer } from "../render/webgl/buffer.ts";
import type { Glsl } from "../targets/glsl/write.ts";
import type { Values } from "./feed.ts";

const VIEWS = { float: Float32Array, uint: Uint32Array, int: Int32Array, bool: Int32Array };

function textureOf(words: Int32Array, size: number): { texture: DataTexture; lastIndex: number } {
  const { width, height, lastIndex } = textureOfBuffer(words.length, size);
  const texels = new Uint32Array(width * height * size);
  texels.set(words.subarray(0, texels.length));
  const format = size === 1 ? RedIntegerFormat : size === 2 ? RGIntegerFormat : RGBAIntegerFormat;
  const texture = new DataTexture(texels, width, height, format, UnsignedIntType);
  texture.needsUpdate = true;
  return { texture, lastIndex };
}

/** A field's uniforms and buffers, as three.js takes them. */
export class FieldUniforms implements Resource {
  readonly byName: Record<string, IUniform> = { marchLow: { value: [0, 0, 0] }, marchHigh: { value: [0, 0, 0] } };
  private readonly glsl: Glsl;
  private readonly textures = new Map<string, { readonly words: Int32Array; readonly texture: DataTexture }>();

  constructor(glsl: Glsl) {
    this.glsl = glsl;
  }

  write({ uniforms, buffers, bounds }: Values): void {
    this.set("marchLow", bounds.slice(0, 3));
    this.set("marchHigh", bounds.slice(3));
    for (const { uniform, location, type, start, end } of this.glsl.uniforms) {
      const words = uniforms.get(uniform)?.slice(start, end) ?? new Int32Array(end - start);
      const numbers = new VIEWS[type.scalar](words.buffer);
      this.set(location, numbers.length === 1 ? numbers[0] : numbers);
    }
    for (const { buffer, location, lastIndex } of this.glsl.buffers) {
      const [words, known] = [buffers.get(buffer.name) as Int32Array, this.textures.get(location)];
      if (known?.words === words) continue;
      known?.texture.dispose();
      const made = textureOf(words, sizeOf(buffer.element));
      this.textures.set(location, { words, texture: made.texture });
      this.set(location, made.texture);
      this.set(lastIndex, made.lastIndex);
    }
  }

  dispose(): void {
    for (const { texture } of this.textures.values()) texture.dispose();
  }

  /** A location such as `light.color` or `lights[1].color` is a path into nested objects. */
  private set(location: string, value: unknown): void {
    const [name, ...steps] = location.match(/\w+/g) as string[];
    const path = [name, "value", ...steps];
    let holder = this.byName as Record<string, unknown>;
    for (const step of path.slice(0, -1)) {
      holder[step] ??= {};
      holder = holder[step] as Record<string, unknown>;
    }
    holder[path[path.length - 1]] = value;
  }
}
