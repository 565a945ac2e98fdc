import { defineFunction } from "../../ir/builder.ts";
import type { EntryPoint, Texture, Variable } from "../../ir/nodes.ts";
import { LINEAR } from "../../ir/samplers.ts";
import { FLOAT, VEC2, VEC4 } from "../../ir/types.ts";
import { wordOfFloat } from "../../ir/words.ts";
import { writeRenderShader } from "../../targets/wgsl/write.ts";
import type { Resource } from "../device.ts";
import { ResourceCache } from "../resources.ts";
import type { Context } from "./context.ts";
import type { WebGpuImage } from "./image.ts";
import { rasterize } from "./passes.ts";
import { compileRender } from "./pipeline.ts";

/** Where in a volume's depth, from 0 to 1, the slice being drawn lies. */
const SLICE: Variable = { name: "slice", type: FLOAT, space: "uniform" };

/** Draws one layer of a level, by a linear lookup in the level before as WebGL does. */
function halvingEntry(dimension: "2d" | "3d"): EntryPoint {
  const finer: Texture = { name: "finer", dimension, format: "rgba32f", sampler: LINEAR };
  const main = defineFunction("halve", { pixel: VEC2 }, VEC4, (builder, pixel) => {
    const centre = pixel.div(builder.sample(finer, "size", [0]).swizzle("xy").shr(1).max(1).toFloat());
    const point = dimension === "3d" ? builder.vector(centre, builder.ref(SLICE).get()) : centre;
    return builder.sample(finer, "level", [point, 0]);
  });
  return { kind: "pixel", main };
}

/** WebGPU makes no mipmaps by itself. */
export class Mipmapper implements Resource {
  private readonly context: Context;
  private readonly pipelines = new ResourceCache();

  constructor(context: Context) {
    this.context = context;
  }

  async refresh(image: WebGpuImage): Promise<void> {
    if (!image.hasStaleMipmaps) return;
    const { format, depth } = image.shape;
    const isVolume = image.shape.dimension === "3d";
    const pipeline = await this.pipelines.get(`${isVolume} ${format}`, () =>
      compileRender(this.context, writeRenderShader(halvingEntry(isVolume ? "3d" : "2d")), format),
    );
    for (let level = 1; level < image.texture.mipLevelCount; level++) {
      const layers = isVolume ? Math.max(depth >> level, 1) : depth;
      for (let layer = 0; layer < layers; layer++) {
        const uniforms = new Map([[SLICE.name, Int32Array.of(wordOfFloat((layer + 0.5) / layers))]]);
        const group = pipeline.bindGroup(() => image.viewOf(layer, level - 1));
        rasterize(
          pipeline,
          { uniforms, group },
          { view: image.viewOf(layer, level), ...(isVolume && { depthSlice: layer }) },
        );
      }
    }
    image.hasStaleMipmaps = false;
  }

  dispose(): void {
    this.pipelines.dispose();
  }
}
