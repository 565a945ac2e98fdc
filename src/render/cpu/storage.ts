import { type ImageLayout, imageLayoutOf } from "../../builtins/textures/layout.ts";
import type { DeviceBuffer, DeviceImage, ImageShape, Texels } from "../device.ts";
import type { Block, Heap } from "./heap.ts";

const wordsOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Int32Array =>
  new Int32Array(buffer, byteOffset, byteLength / 4);

/**
 * Frees what nobody disposed. It holds blocks alone: whatever it holds survives one more collection, and V8 would answer
 * whole programs surviving by letting its heap grow without end.
 */
const forgotten = new FinalizationRegistry((block: Block) => block.release());

class Storage {
  readonly block: Block;

  constructor(block: Block) {
    this.block = block;
    forgotten.register(this, block, this);
  }

  dispose(): void {
    if (forgotten.unregister(this)) this.block.release();
  }
}

export class CpuBuffer extends Storage implements DeviceBuffer {
  write(words: Int32Array | Uint32Array | Float32Array): void {
    this.block.view().set(wordsOf(words));
  }

  async read(): Promise<ArrayBuffer> {
    return this.block.view().slice().buffer;
  }
}

export class CpuImage extends Storage implements DeviceImage {
  readonly shape: ImageShape;
  readonly layout: ImageLayout;
  /** The building of the mip levels, which waits until the image is next sampled. Unset when the first level changes. */
  mipmaps: Promise<void> | undefined;
  /**
   * The garbage collector cannot see the heap, so it would let forgotten textures pile up. It does count this buffer,
   * which is as large and is never touched.
   */
  ballast: ArrayBuffer | undefined;
  private readonly heap: Heap;

  constructor(heap: Heap, shape: ImageShape) {
    const layout = imageLayoutOf(shape);
    super(shape.isPicture ? heap.reserve(layout.words) : heap.allocate(layout.words));
    this.shape = shape;
    this.layout = layout;
    this.heap = heap;
    this.block.view().set(layout.header);
  }

  write(texels: Texels): void {
    const { buffer, byteOffset, byteLength } = this.firstLevel();
    new Uint8Array(buffer, byteOffset, byteLength).set(
      new Uint8Array(texels.buffer, texels.byteOffset, texels.byteLength),
    );
    this.mipmaps = undefined;
    this.ballast ??= new ArrayBuffer(byteLength);
  }

  async read(): Promise<Texels> {
    // Any allocation may empty a view of unshared memory, so that kind cannot be lent.
    const { buffer, byteOffset, length } = this.heap.isShared ? this.firstLevel() : this.firstLevel().slice();
    const isFloat = this.shape.format === "rgba32f";
    return isFloat ? new Float32Array(buffer, byteOffset, length) : new Uint8Array(buffer, byteOffset, 4 * length);
  }

  private firstLevel(): Int32Array {
    const [{ start, layerWords, depth }] = this.layout.levels;
    return this.block.view().subarray(start, start + layerWords * depth);
  }
}
