import { effectsOfCalling } from "../../ir/effects.ts";
import type { EntryPoint, Texture } from "../../ir/nodes.ts";
import { sizeOf } from "../../ir/types.ts";
import { reachOf } from "../../ir/walk.ts";
import { WORKGROUPS, writeComputeShader, writeRenderShader } from "../../targets/wgsl/write.ts";
import type {
  BatchKernel,
  Bindings,
  ComputeDevice,
  DeviceBuffer,
  DeviceImage,
  ImageShape,
  PixelKernel,
} from "../device.ts";
import { WebGpuBuffer } from "./buffer.ts";
import { Context } from "./context.ts";
import { WebGpuImage } from "./image.ts";
import { Mipmapper } from "./mipmaps.ts";
import { dispatch, type Inputs, rasterize } from "./passes.ts";
import { compileCompute, compileRender, FORMATS, type Pipeline } from "./pipeline.ts";
import { type Tile, Tiler } from "./tiles.ts";

/** More than one pixel can make before a driver gives up on it, so this cuts short only what could never be drawn. */
const LOOP_LIMIT = 2 ** 24;

/** The limits that a device is given only if it asks. */
const RAISED_LIMITS = [
  "maxTextureDimension2D",
  "maxBufferSize",
  "maxStorageBufferBindingSize",
  "maxStorageBuffersPerShaderStage",
  "maxUniformBufferBindingSize",
] as const;

/** Whether an adapter is real hardware that can run any project. A software one is slower than the CPU back ends. */
export function isWorthChoosing({ info, features }: Pick<GPUAdapter, "info" | "features">): boolean {
  const names = `${info.vendor} ${info.architecture} ${info.device} ${info.description}`;
  const isSoftware = info.isFallbackAdapter || /swiftshader|llvmpipe|lavapipe|warp|basic.render|software/i.test(names);
  return !isSoftware && features.has("float32-filterable");
}

export class WebGpuDevice implements ComputeDevice {
  readonly description: string;
  private readonly isFallback: boolean;
  private readonly context: Context;
  private readonly mipmapper: Mipmapper;

  static async open(adapter: GPUAdapter): Promise<WebGpuDevice> {
    const device = await adapter.requestDevice({
      requiredFeatures: adapter.features.has("float32-filterable") ? ["float32-filterable"] : [],
      requiredLimits: Object.fromEntries(RAISED_LIMITS.map((name) => [name, adapter.limits[name]])),
    });
    return new WebGpuDevice(device, adapter.info);
  }

  private constructor(device: GPUDevice, info: GPUAdapterInfo) {
    this.description = `WebGPU (${info.device || info.vendor})`;
    this.isFallback = info.isFallbackAdapter;
    this.context = new Context(device);
    this.mipmapper = new Mipmapper(this.context);
  }

  createImage(shape: ImageShape): DeviceImage {
    return new WebGpuImage(this.context, shape);
  }

  createBuffer(words: number): DeviceBuffer {
    return new WebGpuBuffer(this.context, words);
  }

  /** Some data-centre GPUs run fragment shaders on a small part of the chip, so only derivatives justify one. */
  async compilePixels(entry: EntryPoint, format: Texture["format"]): Promise<PixelKernel> {
    const { context } = this;
    const options = { loopLimit: LOOP_LIMIT, format: FORMATS[format] };
    // SwiftShader filters across a cube's edges only when it draws.
    const hasSeams = this.isFallback && [...reachOf(entry.main).textures].some(({ dimension }) => dimension === "cube");
    if (effectsOfCalling(entry.main).takesDerivatives || format === "srgba8" || hasSeams) {
      const pipeline = await compileRender(context, writeRenderShader(entry, options), format);
      return this.pixelKernel(pipeline, (inputs, tile, view) => rasterize(pipeline, inputs, { view }, tile));
    }
    const pipeline = await compileCompute(context, writeComputeShader(entry, options), format);
    return this.pixelKernel(pipeline, (inputs, tile) => dispatch(pipeline, inputs, tile, WORKGROUPS.pixel));
  }

  async compileBatch(entry: EntryPoint): Promise<BatchKernel> {
    const pipeline = await compileCompute(this.context, writeComputeShader(entry, { loopLimit: LOOP_LIMIT }));
    const tiler = new Tiler();
    return {
      run: async (count, bindings, control) => {
        const inputs = await this.inputsOf(pipeline, bindings);
        await tiler.cover(
          count,
          1,
          (tile) => this.finish(() => dispatch(pipeline, inputs, tile, WORKGROUPS.batch)),
          control,
        );
      },
      dispose: () => pipeline.dispose(),
    };
  }

  dispose(): void {
    this.mipmapper.dispose();
    this.context.device.destroy();
  }

  private pixelKernel(
    pipeline: Pipeline,
    submit: (inputs: Inputs, tile: Tile, view: GPUTextureView) => void,
  ): PixelKernel {
    const tiler = new Tiler();
    return {
      draw: async (draw) => {
        const target = draw.target as WebGpuImage;
        const { width, height, mipmaps } = target.shape;
        const view = this.context.use(() => target.viewOf(draw.layer));
        const inputs = await this.inputsOf(pipeline, draw.bindings, view);
        target.hasStaleMipmaps = mipmaps;
        await tiler.cover(width, height, (tile) => this.finish(() => submit(inputs, tile, view)), draw);
      },
      dispose: () => pipeline.dispose(),
    };
  }

  private finish(submit: () => void): Promise<void> {
    submit();
    return this.context.wait();
  }

  private async inputsOf(
    pipeline: Pipeline,
    { uniforms, images, buffers }: Bindings,
    output?: GPUTextureView,
  ): Promise<Inputs> {
    for (const image of images.values()) await this.mipmapper.refresh(image as WebGpuImage);
    const group = pipeline.bindGroup((binding) => {
      if ("texture" in binding) return (images.get(binding.texture.name) as WebGpuImage).viewFor(binding.texture);
      if (binding.kind !== "buffer") return output as GPUTextureView;
      return (buffers.get(binding.buffer.name) as WebGpuBuffer).binding(sizeOf(binding.buffer.element));
    });
    return { uniforms, group };
  }
}
