import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/gpu.ts";
import type { Sampler, Texture } from "../../ir/nodes.ts";
import type { Binding } from "../../targets/wgsl/resources.ts";
import type { Wgsl } from "../../targets/wgsl/write.ts";
import { BUFFER, type Context, STAGE } from "./context.ts";

export const FORMATS = { rgba8: "rgba8unorm", srgba8: "rgba8unorm-srgb", rgba32f: "rgba32float" } as const;

/** What a caller supplies for each binding that the pipeline does not own. */
type Resolve = (binding: Binding) => GPUBindingResource;

export const filters = ({ minFilter, magFilter, mipFilter }: Sampler): boolean =>
  [minFilter, magFilter, mipFilter].includes("linear");

function layoutOf(binding: Binding, format: Texture["format"]): Partial<GPUBindGroupLayoutEntry> {
  switch (binding.kind) {
    case "uniforms":
      return { buffer: { type: "uniform" } };
    case "output":
      return { storageTexture: { format: FORMATS[format] } };
    case "buffer":
      return { buffer: { type: binding.isWritten ? "storage" : "read-only-storage" } };
    case "sampler":
      return { sampler: { type: filters(binding.texture.sampler) ? "filtering" : "non-filtering" } };
    case "texture": {
      const { dimension, sampler } = binding.texture;
      return { texture: { viewDimension: dimension, sampleType: filters(sampler) ? "float" : "unfilterable-float" } };
    }
  }
}

function describeSampler({ minFilter, magFilter, mipFilter, wrap }: Sampler): GPUSamplerDescriptor {
  const mode = ({ clamp: "clamp-to-edge", repeat: "repeat", mirror: "mirror-repeat" } as const)[wrap];
  const mipmapFilter = mipFilter === "linear" ? mipFilter : "nearest";
  return { minFilter, magFilter, mipmapFilter, addressModeU: mode, addressModeV: mode, addressModeW: mode };
}

/** A compiled shader, with its samplers and its uniform buffer. */
export class Pipeline<Compiled = unknown> {
  readonly compiled: Compiled;
  private readonly context: Context;
  private readonly wgsl: Wgsl;
  private readonly layout: GPUBindGroupLayout;
  private readonly uniforms: GPUBuffer;
  private readonly samplers: readonly (GPUSampler | undefined)[];

  constructor(context: Context, wgsl: Wgsl, layout: GPUBindGroupLayout, compiled: Compiled) {
    const { device } = context;
    this.context = context;
    this.wgsl = wgsl;
    this.layout = layout;
    this.compiled = compiled;
    this.uniforms = device.createBuffer({ size: 4 * wgsl.uniforms.words, usage: BUFFER.uniform | BUFFER.copyTarget });
    this.samplers = wgsl.bindings.map((binding) =>
      binding.kind === "sampler" ? device.createSampler(describeSampler(binding.texture.sampler)) : undefined,
    );
  }

  bindGroup(resolve: Resolve): GPUBindGroup {
    const entries = this.wgsl.bindings.map((binding, i) => ({
      binding: i,
      resource:
        binding.kind === "uniforms"
          ? { buffer: this.uniforms }
          : binding.kind === "sampler"
            ? (this.samplers[i] as GPUSampler)
            : resolve(binding),
    }));
    return this.context.use((device) => device.createBindGroup({ layout: this.layout, entries }));
  }

  /** Submits one pass. The uniforms are written just ahead of it, so that several draws can share the buffer. */
  submit(uniforms: ReadonlyMap<string, Int32Array>, record: (encoder: GPUCommandEncoder) => void): void {
    const words = new Int32Array(this.wgsl.uniforms.words);
    for (const { uniform, offsets } of this.wgsl.uniforms.members) {
      uniforms.get(uniform.name)?.forEach((word, i) => {
        words[offsets[i]] = word;
      });
    }
    this.context.submit((encoder, { queue }) => {
      queue.writeBuffer(this.uniforms, 0, words);
      record(encoder);
    });
  }

  dispose(): void {
    this.uniforms.destroy();
  }
}

async function compile<Compiled extends object>(
  context: Context,
  wgsl: Wgsl,
  visibility: number,
  format: Texture["format"],
  create: (module: GPUShaderModule, layout: GPUPipelineLayout) => Promise<Compiled>,
): Promise<Pipeline<Compiled>> {
  const { device } = context;
  const entries = wgsl.bindings.map((binding, i) => ({ ...layoutOf(binding, format), binding: i, visibility }));
  // A shader that is refused spoils nothing else, so its errors are kept apart from the context's.
  device.pushErrorScope("validation");
  const layout = device.createBindGroupLayout({ entries });
  const module = device.createShaderModule({ code: wgsl.source });
  const compiling = create(module, device.createPipelineLayout({ bindGroupLayouts: [layout] }));
  const [error, compiled] = await Promise.all([
    device.popErrorScope(),
    compiling.catch((reason: Error) => reason.message),
  ]);
  if (error || typeof compiled === "string") fail(messages.refused("WebGPU", error?.message ?? String(compiled)));
  return context.use(() => new Pipeline(context, wgsl, layout, compiled as Compiled));
}

export function compileRender(
  context: Context,
  wgsl: Wgsl,
  format: Texture["format"],
): Promise<Pipeline<GPURenderPipeline>> {
  return compile(context, wgsl, STAGE.fragment, format, (module, layout) =>
    context.device.createRenderPipelineAsync({
      layout,
      vertex: { module },
      fragment: { module, targets: [{ format: FORMATS[format] }] },
    }),
  );
}

export function compileCompute(
  context: Context,
  wgsl: Wgsl,
  format: Texture["format"] = "rgba32f",
): Promise<Pipeline<GPUComputePipeline>> {
  return compile(context, wgsl, STAGE.compute, format, (module, layout) =>
    context.device.createComputePipelineAsync({ layout, compute: { module } }),
  );
}
