import { FORMATS } from "../../builtins/textures/formats.ts";
import { texelBuffer } from "../../builtins/textures/layout.ts";
import { MIPMAP_BINDINGS, mipmapEntry } from "../../builtins/textures/mipmaps.ts";
import { defineFunction } from "../../ir/builder.ts";
import type { EntryPoint, Texture, Variable } from "../../ir/nodes.ts";
import { IVEC2, sizeOf, VOID } from "../../ir/types.ts";
import type { CompiledKernel } from "../../lanes/kernel.ts";
import type { BatchKernel, Bindings, ComputeDevice, Control, Draw, ImageShape, PixelKernel } from "../device.ts";
import { withoutDiscard } from "../discard.ts";
import { ResourceCache } from "../resources.ts";
import { compileKernel } from "./compile.ts";
import type { Executor } from "./executor.ts";
import type { Block } from "./heap.ts";
import { CpuBuffer, CpuImage } from "./storage.ts";
import type { Extent } from "./tiles.ts";

const TARGET = "marchlightTarget";
/** The index of the bottom left texel, and the step to the row above, which is negative in a picture. */
const ROWS: Variable = { name: "marchlightRows", type: IVEC2, space: "uniform" };

/** Runs a pixel entry for each cell, and stores its colour. */
function gridEntry({ main }: EntryPoint, format: Texture["format"]): EntryPoint {
  return {
    kind: "grid",
    main: defineFunction("drawCell", { cell: IVEC2 }, VOID, (b, cell) => {
      const color = b.call(withoutDiscard(main), cell.toFloat().add(0.5));
      const rows = b.ref(ROWS).get();
      b.bufferStore(
        texelBuffer(TARGET, format),
        rows.x.add(rows.y.mul(cell.y)).add(cell.x),
        FORMATS[format].encode(color),
      );
    }),
  };
}

function rowsOf({ shape, layout }: CpuImage, layer: number): Int32Array {
  const [{ start, layerWords, width, height }] = layout.levels;
  const first = (start + layer * layerWords) / sizeOf(texelBuffer(TARGET, shape.format).element);
  return shape.isPicture ? Int32Array.of(first + width * (height - 1), -width) : Int32Array.of(first, width);
}

/** A compiled grid or batch entry. */
interface Code {
  run(
    extent: Extent,
    uniforms: Bindings["uniforms"],
    blocks: ReadonlyMap<string, Block>,
    control: Control,
  ): Promise<void>;
  dispose(): void;
}

/** Compiles IR to machine code, and runs it on an executor's threads. */
export class CpuDevice implements ComputeDevice {
  readonly description: string;
  private readonly executor: Executor;
  private readonly mipmapCode = new ResourceCache();

  constructor(executor: Executor) {
    const { backend, threads } = executor;
    this.executor = executor;
    this.description = `${backend} on ${threads} thread${threads === 1 ? "" : "s"}`;
  }

  createImage(shape: ImageShape): CpuImage {
    return new CpuImage(this.executor.heap, shape);
  }

  createBuffer(words: number): CpuBuffer {
    return new CpuBuffer(this.executor.heap.allocate(words));
  }

  async compilePixels(entry: EntryPoint, format: Texture["format"]): Promise<PixelKernel> {
    const code = await this.compile(gridEntry(entry, format));
    const draw = async ({ target, layer = 0, bindings, ...control }: Draw): Promise<void> => {
      const image = target as CpuImage;
      const blocks = (await this.blocksOf(bindings)).set(TARGET, image.block);
      const { width, height } = image.shape;
      image.mipmaps = undefined;
      await code.run(
        { width, height },
        new Map(bindings.uniforms).set(ROWS.name, rowsOf(image, layer)),
        blocks,
        control,
      );
    };
    return { draw, dispose: code.dispose };
  }

  async compileBatch(entry: EntryPoint): Promise<BatchKernel> {
    const code = await this.compile(entry);
    const run = async (count: number, bindings: Bindings, control: Control = {}): Promise<void> => {
      if (count > 0)
        await code.run({ width: count, height: 1 }, bindings.uniforms, await this.blocksOf(bindings), control);
    };
    return { run, dispose: code.dispose };
  }

  dispose(): void {
    this.mipmapCode.dispose();
  }

  private async compile(entry: EntryPoint): Promise<Code> {
    const { backend, heap } = this.executor;
    return codeOn(this.executor, await compileKernel(entry, { backend, sharedMemory: heap.isShared }));
  }

  /** The memory behind some bindings, with mip levels up to date. */
  async blocksOf({ images, buffers }: Bindings): Promise<Map<string, Block>> {
    for (const image of images.values() as Iterable<CpuImage>) {
      if (!image.shape.mipmaps) continue;
      image.mipmaps ??= this.buildMipmaps(image);
      await image.mipmaps;
    }
    return new Map([...images, ...buffers].map(([name, storage]) => [name, (storage as CpuImage | CpuBuffer).block]));
  }

  /** Renders may share the image, so no one render's signal stops this. */
  private async buildMipmaps({ shape, layout, block }: CpuImage): Promise<void> {
    const code = await this.mipmapCode.get(`${shape.dimension} ${shape.format}`, () =>
      this.compile(mipmapEntry(shape)),
    );
    const blocks = new Map([MIPMAP_BINDINGS.source, MIPMAP_BINDINGS.target].map((name) => [name, block]));
    for (let level = 1; level < layout.levels.length; level++) {
      const { width, height, depth } = layout.levels[level];
      const uniforms = new Map([[MIPMAP_BINDINGS.level, Int32Array.of(level)]]);
      await code.run({ width, height: height * depth }, uniforms, blocks, {});
    }
  }
}

function codeOn(executor: Executor, compiled: CompiledKernel): Code {
  return {
    async run(extent, uniforms, buffers, control) {
      // Held, so that disposing something in mid-run cannot hand its memory to another render.
      const held: Block[] = [];
      try {
        for (const block of buffers.values()) held.push(block.hold());
        await executor.run({ compiled, extent, bindings: { uniforms, buffers } }, control);
      } finally {
        for (const block of held) block.release();
      }
    },
    dispose: () => executor.unload(compiled.kernel),
  };
}
