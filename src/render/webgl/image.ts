import type { DeviceImage, ImageShape, Texels } from "../device.ts";
import { checkFits, gatherRows, levelCountOf } from "../gpu-images.ts";
import type { Size } from "../state.ts";

/** Setting a canvas's size clears it, even if the size is the same. */
export function fit(canvas: Size, { width, height }: Size): void {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

/** A texture, or the canvas's own drawing buffer. */
export class WebGlImage implements DeviceImage {
  readonly shape: ImageShape;
  private readonly gl: WebGL2RenderingContext;
  private readonly texture: WebGLTexture | null = null;
  private readonly framebuffer: WebGLFramebuffer | null = null;
  private readonly target: GLenum;
  private hasStaleMipmaps = false;

  constructor(gl: WebGL2RenderingContext, shape: ImageShape, isCanvas = false) {
    const { dimension, format, width, height, depth } = shape;
    this.gl = gl;
    this.shape = shape;
    this.target = { "2d": gl.TEXTURE_2D, cube: gl.TEXTURE_CUBE_MAP, "3d": gl.TEXTURE_3D }[dimension];
    if (isCanvas) return;
    const limit = { "2d": gl.MAX_TEXTURE_SIZE, cube: gl.MAX_CUBE_MAP_TEXTURE_SIZE, "3d": gl.MAX_3D_TEXTURE_SIZE };
    checkFits(shape, gl.getParameter(limit[dimension]) ?? Infinity);
    // Many phones cannot filter 32-bit floats, and would give black for them.
    const float = gl.getExtension("OES_texture_float_linear") ? gl.RGBA32F : gl.RGBA16F;
    const storage = { rgba8: gl.RGBA8, srgba8: gl.SRGB8_ALPHA8, rgba32f: float }[format];
    this.texture = gl.createTexture();
    this.framebuffer = gl.createFramebuffer();
    gl.bindTexture(this.target, this.texture);
    if (dimension === "3d") gl.texStorage3D(this.target, levelCountOf(shape), storage, width, height, depth);
    else gl.texStorage2D(this.target, levelCountOf(shape), storage, width, height);
  }

  write(texels: Texels): void {
    const { gl, target, texelType } = this;
    const { dimension, width, height, depth } = this.shape;
    gl.bindTexture(target, this.texture);
    if (dimension === "3d") gl.texSubImage3D(target, 0, 0, 0, 0, width, height, depth, gl.RGBA, texelType, texels);
    else {
      for (let layer = 0; layer < depth; layer++) {
        const start = layer * 4 * width * height;
        gl.texSubImage2D(this.faceOf(layer), 0, 0, 0, width, height, gl.RGBA, texelType, texels, start);
      }
    }
    this.hasStaleMipmaps = this.shape.mipmaps;
  }

  async read(): Promise<Texels> {
    const { gl, shape } = this;
    const { width, height, depth } = shape;
    const texels = new (shape.format === "rgba32f" ? Float32Array : Uint8Array)(4 * width * height * depth);
    for (let layer = 0; layer < depth; layer++) {
      this.attach(gl.READ_FRAMEBUFFER, layer);
      gl.readPixels(0, 0, width, height, gl.RGBA, this.texelType, texels, layer * 4 * width * height);
    }
    return shape.isPicture ? gatherRows(shape, texels.buffer, texels.byteLength / height) : texels;
  }

  /** Binds the texture to the active unit. */
  bind(): void {
    this.gl.bindTexture(this.target, this.texture);
    if (this.hasStaleMipmaps) this.gl.generateMipmap(this.target);
    this.hasStaleMipmaps = false;
  }

  /** Makes one layer the framebuffer that is read or drawn to. */
  attach(use: GLenum, layer = 0): void {
    const { gl, texture } = this;
    gl.bindFramebuffer(use, this.framebuffer);
    if (!texture) fit(gl.canvas, this.shape);
    else if (this.shape.dimension === "3d") gl.framebufferTextureLayer(use, gl.COLOR_ATTACHMENT0, texture, 0, layer);
    else gl.framebufferTexture2D(use, gl.COLOR_ATTACHMENT0, this.faceOf(layer), texture, 0);
    if (use === gl.DRAW_FRAMEBUFFER) this.hasStaleMipmaps = this.shape.mipmaps;
  }

  dispose(): void {
    this.gl.deleteFramebuffer(this.framebuffer);
    this.gl.deleteTexture(this.texture);
  }

  private get texelType(): GLenum {
    return this.shape.format === "rgba32f" ? this.gl.FLOAT : this.gl.UNSIGNED_BYTE;
  }

  private faceOf(layer: number): GLenum {
    return this.shape.dimension === "cube" ? this.gl.TEXTURE_CUBE_MAP_POSITIVE_X + layer : this.target;
  }
}
