import { BUFFER_WIDTH } from "../../targets/glsl/module.ts";
import type { DeviceBuffer } from "../device.ts";

/** The texture that holds some words, with an element of `size` words in each texel. Its last row may not be full. */
export function textureOfBuffer(words: number, size: number): { width: number; height: number; lastIndex: number } {
  const count = Math.max(Math.floor(words / size), 1);
  return { width: Math.min(count, BUFFER_WIDTH), height: Math.ceil(count / BUFFER_WIDTH), lastIndex: count - 1 };
}

/** WebGL2 has no storage buffers, so the words stay here and go to a texture when a kernel first reads them. */
export class WebGlBuffer implements DeviceBuffer {
  private readonly gl: WebGL2RenderingContext;
  private readonly words: Uint32Array<ArrayBuffer>;
  private readonly texture: WebGLTexture;
  /** The words in each texel of the texture, or 0 if that is out of date. */
  private uploadedAs = 0;

  constructor(gl: WebGL2RenderingContext, words: number) {
    this.gl = gl;
    // With room to fill the last row, an upload needs no copy.
    this.words = new Uint32Array(new ArrayBuffer(4 * (words + 4 * BUFFER_WIDTH)), 0, words);
    this.texture = gl.createTexture();
  }

  write({ buffer, byteOffset, length }: Int32Array | Uint32Array | Float32Array): void {
    this.words.set(new Uint32Array(buffer, byteOffset, length));
    this.uploadedAs = 0;
  }

  async read(): Promise<ArrayBuffer> {
    return this.words.slice().buffer;
  }

  /** Binds the buffer to the active unit as elements of `size` words, and gives the last one's index. */
  bind(size: number): number {
    const { gl, words } = this;
    const { width, height, lastIndex } = textureOfBuffer(words.length, size);
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    if (this.uploadedAs !== size) {
      const storage = [gl.R32UI, gl.RG32UI, gl.RGB32UI, gl.RGBA32UI][size - 1];
      const layout = [gl.RED_INTEGER, gl.RG_INTEGER, gl.RGB_INTEGER, gl.RGBA_INTEGER][size - 1];
      gl.texImage2D(
        gl.TEXTURE_2D,
        0,
        storage,
        width,
        height,
        0,
        layout,
        gl.UNSIGNED_INT,
        new Uint32Array(words.buffer),
      );
      this.uploadedAs = size;
    }
    return lastIndex;
  }

  dispose(): void {
    this.gl.deleteTexture(this.texture);
  }
}
