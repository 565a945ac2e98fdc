import { BUFFER_WIDTH } from "../../targets/glsl/module.ts";
import type { DeviceBuffer } from "../device.ts";

/** Words as the rows of a texture, with an element of `size` words in each texel. */
export function texelsOfBuffer(
  words: Uint32Array,
  size: number,
): { texels: Uint32Array; width: number; height: number; count: number } {
  const count = Math.max(Math.floor(words.length / size), 1);
  const [width, height] = [Math.min(count, BUFFER_WIDTH), Math.ceil(count / BUFFER_WIDTH)];
  const texels = new Uint32Array(width * height * size);
  texels.set(words.subarray(0, count * size));
  return { texels, width, height, count };
}

/** WebGL2 has no storage buffers, so the words stay here and go to a texture when a kernel first reads them. */
export class WebGlBuffer implements DeviceBuffer {
  private readonly gl: WebGL2RenderingContext;
  private readonly words: Uint32Array<ArrayBuffer>;
  private readonly texture: WebGLTexture;
  /** The words in each texel of the texture, or 0 if that is out of date. */
  private uploadedAs = 0;
  private lastIndex = 0;

  constructor(gl: WebGL2RenderingContext, words: number) {
    this.gl = gl;
    this.words = new Uint32Array(words);
    this.texture = gl.createTexture();
  }

  write({ buffer, byteOffset, length }: Int32Array | Uint32Array | Float32Array): void {
    this.words.set(new Uint32Array(buffer, byteOffset, length));
    this.uploadedAs = 0;
  }

  async read(): Promise<ArrayBuffer> {
    return this.words.buffer.slice();
  }

  /** Binds the buffer to the active unit as elements of `size` words, and gives the last one's index. */
  bind(size: number): number {
    const { gl, words } = this;
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    if (this.uploadedAs !== size) {
      const { texels, width, height, count } = texelsOfBuffer(words, size);
      const storage = [gl.R32UI, gl.RG32UI, gl.RGB32UI, gl.RGBA32UI][size - 1];
      const layout = [gl.RED_INTEGER, gl.RG_INTEGER, gl.RGB_INTEGER, gl.RGBA_INTEGER][size - 1];
      gl.texImage2D(gl.TEXTURE_2D, 0, storage, width, height, 0, layout, gl.UNSIGNED_INT, texels);
      this.lastIndex = count - 1;
      this.uploadedAs = size;
    }
    return this.lastIndex;
  }

  dispose(): void {
    this.gl.deleteTexture(this.texture);
  }
}
