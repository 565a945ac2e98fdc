import type { Sampler } from "../../ir/nodes.ts";
import { NEAREST } from "../../ir/samplers.ts";
import { type BasicType, sizeOf } from "../../ir/types.ts";
import type { Glsl } from "../../targets/glsl/write.ts";
import type { Bindings, Draw, PixelKernel } from "../device.ts";
import type { WebGlBuffer } from "./buffer.ts";
import type { WebGlImage } from "./image.ts";

function createSampler(gl: WebGL2RenderingContext, { minFilter, magFilter, mipFilter, wrap }: Sampler): WebGLSampler {
  const sampler = gl.createSampler();
  const filters = {
    none: { nearest: gl.NEAREST, linear: gl.LINEAR },
    nearest: { nearest: gl.NEAREST_MIPMAP_NEAREST, linear: gl.LINEAR_MIPMAP_NEAREST },
    linear: { nearest: gl.NEAREST_MIPMAP_LINEAR, linear: gl.LINEAR_MIPMAP_LINEAR },
  };
  gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, filters[mipFilter][minFilter]);
  gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, filters.none[magFilter]);
  const edge = { clamp: gl.CLAMP_TO_EDGE, repeat: gl.REPEAT, mirror: gl.MIRRORED_REPEAT }[wrap];
  for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R])
    gl.samplerParameteri(sampler, axis, edge);
  return sampler;
}

function setUniform(
  gl: WebGL2RenderingContext,
  location: WebGLUniformLocation | null,
  type: BasicType,
  words: Int32Array,
): void {
  const { buffer, byteOffset, length } = words;
  const floats = new Float32Array(buffer, byteOffset, length);
  if (type.kind === "matrix") {
    const shape = type.columns === type.rows ? type.rows : `${type.columns}x${type.rows}`;
    gl[`uniformMatrix${shape as 2}fv`](location, false, floats);
    return;
  }
  const name = `uniform${sizeOf(type) as 1}` as const;
  if (type.scalar === "float") gl[`${name}fv`](location, floats);
  else if (type.scalar === "uint") gl[`${name}uiv`](location, new Uint32Array(buffer, byteOffset, length));
  else gl[`${name}iv`](location, words);
}

export class WebGlKernel implements PixelKernel {
  private readonly gl: WebGL2RenderingContext;
  private readonly program: WebGLProgram;
  private readonly glsl: Glsl;
  private readonly locations = new Map<string, WebGLUniformLocation | null>();
  /** By texture unit: the textures' first, then the buffers'. */
  private readonly samplers: readonly WebGLSampler[];

  constructor(gl: WebGL2RenderingContext, program: WebGLProgram, glsl: Glsl) {
    this.gl = gl;
    this.program = program;
    this.glsl = glsl;
    // Buffers are integer textures, which cannot be filtered.
    const samplers = [...glsl.textures.map(({ texture }) => texture.sampler), ...glsl.buffers.map(() => NEAREST)];
    this.samplers = samplers.map((sampler) => createSampler(gl, sampler));
  }

  /** Queues the work and does not wait for it. WebGL runs its commands in order, so later ones see the result. */
  async draw({ target, layer, bindings, signal, onProgress }: Draw): Promise<void> {
    const { gl } = this;
    signal?.throwIfAborted();
    gl.useProgram(this.program);
    this.bind(bindings);
    (target as WebGlImage).attach(gl.DRAW_FRAMEBUFFER, layer);
    gl.viewport(0, 0, target.shape.width, target.shape.height);
    if (this.glsl.discards) gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0]);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    onProgress?.(1);
  }

  dispose(): void {
    for (const sampler of this.samplers) this.gl.deleteSampler(sampler);
    this.gl.deleteProgram(this.program);
  }

  private bind({ uniforms, images, buffers }: Bindings): void {
    const { gl, glsl } = this;
    for (const { uniform, location, type, start, end } of glsl.uniforms) {
      const words = uniforms.get(uniform)?.subarray(start, end) ?? new Int32Array(end - start);
      setUniform(gl, this.locate(location), type, words);
    }
    [...glsl.textures, ...glsl.buffers].forEach((slot, unit) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindSampler(unit, this.samplers[unit]);
      gl.uniform1i(this.locate(slot.location), unit);
      if ("texture" in slot) (images.get(slot.texture.name) as WebGlImage).bind();
      else {
        const lastIndex = (buffers.get(slot.buffer.name) as WebGlBuffer).bind(sizeOf(slot.buffer.element));
        gl.uniform1i(this.locate(slot.lastIndex), lastIndex);
      }
    });
  }

  private locate(name: string): WebGLUniformLocation | null {
    if (!this.locations.has(name)) this.locations.set(name, this.gl.getUniformLocation(this.program, name));
    return this.locations.get(name) ?? null;
  }
}
