import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/gpu.ts";
import type { EntryPoint, Texture } from "../../ir/nodes.ts";
import { writeFragmentShader } from "../../targets/glsl/write.ts";
import type { Device, DeviceBuffer, DeviceImage, ImageShape, PixelKernel } from "../device.ts";
import type { Size } from "../state.ts";
import { WebGlBuffer } from "./buffer.ts";
import { WebGlImage } from "./image.ts";
import { WebGlKernel } from "./kernel.ts";
import { finished, linkProgram } from "./program.ts";

/** Far more than a shader that runs live makes in one pixel, and few enough that an endless loop ends. */
export const LIVE_LOOP_LIMIT = 2 ** 17;

/** What a canvas's context needs. A multisampled drawing buffer could not be presented to. */
export const CONTEXT_ATTRIBUTES: WebGLContextAttributes = { antialias: false, depth: false, stencil: false };

/** Draws with a WebGL2 context, whose state it owns. After a lost context is restored, make a new device. */
export class WebGlDevice implements Device {
  readonly description: string;
  /** Whether buffer passes and `rgba32f` pictures can be drawn. */
  readonly drawsFloats: boolean;
  private readonly gl: WebGL2RenderingContext;

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
    const name = gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER;
    this.description = `WebGL2 on ${gl.getParameter(name)}`;
    gl.disable(gl.DITHER);
    gl.hint(gl.FRAGMENT_SHADER_DERIVATIVE_HINT, gl.NICEST);
    // Asking for the extension is what lets floats be drawn to.
    this.drawsFloats = gl.getExtension("EXT_color_buffer_float") !== null;
  }

  createImage(shape: ImageShape): DeviceImage {
    return new WebGlImage(this.gl, shape);
  }

  createBuffer(words: number): DeviceBuffer {
    return new WebGlBuffer(this.gl, words);
  }

  async compilePixels(entry: EntryPoint, format: Texture["format"]): Promise<PixelKernel> {
    if (format === "rgba32f" && !this.drawsFloats) fail(messages.lacks("WebGL2", "EXT_color_buffer_float"));
    const glsl = writeFragmentShader(entry, { loopLimit: LIVE_LOOP_LIMIT });
    return new WebGlKernel(this.gl, await linkProgram(this.gl, glsl.source), glsl);
  }

  /** The canvas as an 8-bit picture. It takes this size, and so is cleared, only at the moment that it is drawn to. */
  canvasImage({ width, height }: Size): WebGlImage {
    const shape = { dimension: "2d", format: "rgba8", width, height, depth: 1, mipmaps: false } as const;
    return new WebGlImage(this.gl, { ...shape, isPicture: true }, true);
  }

  /** Gives the canvas a 2D image's size and content. */
  present(image: DeviceImage): void {
    const { gl } = this;
    const { width, height } = image.shape;
    this.canvasImage(image.shape).attach(gl.DRAW_FRAMEBUFFER);
    (image as WebGlImage).attach(gl.READ_FRAMEBUFFER);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  }

  /** Resolves when the GPU has done all the work queued so far, or the context is lost. */
  finished(): Promise<void> {
    return finished(this.gl);
  }

  /** Images, buffers and kernels belong to those who asked for them, and the context to whoever made it. */
  dispose(): void {}
}
