import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/gpu.ts";
import type { Texture } from "../../ir/nodes.ts";
import type { DeviceImage, ImageShape, Texels } from "../device.ts";
import { checkFits, gatherRows, levelCountOf } from "../gpu-images.ts";
import { type Context, TEXTURE } from "./context.ts";
import { FORMATS, filters } from "./pipeline.ts";

/** A copy to a buffer starts each row at a multiple of this many bytes. */
const ROW_ALIGNMENT = 256;

/** Its first row is the bottom one, as in WebGL, so that coordinates and derivatives need no flip. */
export class WebGpuImage implements DeviceImage {
  readonly shape: ImageShape;
  readonly texture: GPUTexture;
  hasStaleMipmaps = false;
  private readonly context: Context;
  private readonly size: GPUExtent3D;
  private readonly rowBytes: number;

  constructor(context: Context, shape: ImageShape) {
    const { dimension, format, width, height, depth } = shape;
    const { limits } = context.device;
    checkFits(shape, dimension === "3d" ? limits.maxTextureDimension3D : limits.maxTextureDimension2D);
    this.context = context;
    this.shape = shape;
    this.size = [width, height, depth];
    this.rowBytes = width * (format === "rgba32f" ? 16 : 4);
    const storage = format === "srgba8" ? 0 : TEXTURE.storage;
    this.texture = context.use((device) =>
      device.createTexture({
        size: this.size,
        dimension: dimension === "3d" ? "3d" : "2d",
        format: FORMATS[format],
        mipLevelCount: levelCountOf(shape),
        usage: TEXTURE.copySource | TEXTURE.copyTarget | TEXTURE.sampled | TEXTURE.attachment | storage,
      }),
    );
  }

  write(texels: Texels): void {
    const layout = { bytesPerRow: this.rowBytes, rowsPerImage: this.shape.height };
    this.context.use(({ queue }) => queue.writeTexture({ texture: this.texture }, texels, layout, this.size));
    this.hasStaleMipmaps = this.shape.mipmaps;
  }

  read(): Promise<Texels> {
    const { shape, texture, size } = this;
    const bytesPerRow = Math.ceil(this.rowBytes / ROW_ALIGNMENT) * ROW_ALIGNMENT;
    return this.context.download(
      bytesPerRow * shape.height * shape.depth,
      (encoder, buffer) =>
        encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow, rowsPerImage: shape.height }, size),
      (bytes) => gatherRows(shape, bytes, bytesPerRow),
    );
  }

  /** The levels that a sampler may see. */
  viewFor({ dimension, sampler }: Texture): GPUTextureView {
    if (
      filters(sampler) &&
      this.shape.format === "rgba32f" &&
      !this.context.device.features.has("float32-filterable")
    ) {
      fail(messages.lacks("WebGPU", "float32-filterable"));
    }
    return this.texture.createView({ dimension, mipLevelCount: sampler.mipFilter === "none" ? 1 : undefined });
  }

  /** One level of one layer, or of a whole volume. */
  viewOf(layer = 0, level = 0): GPUTextureView {
    const layers = this.shape.dimension === "3d" ? {} : ({ dimension: "2d", baseArrayLayer: layer } as const);
    return this.texture.createView({ ...layers, baseMipLevel: level, mipLevelCount: 1 });
  }

  dispose(): void {
    this.texture.destroy();
  }
}
