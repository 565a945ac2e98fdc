import type { DeviceBuffer } from "../device.ts";
import { BUFFER, type Context } from "./context.ts";

/** A binding must hold at least one element, and the largest is four words. */
const LEAST_WORDS = 4;

export class WebGpuBuffer implements DeviceBuffer {
  readonly buffer: GPUBuffer;
  private readonly context: Context;
  private readonly bytes: number;

  constructor(context: Context, words: number) {
    this.context = context;
    this.bytes = 4 * words;
    const usage = BUFFER.storage | BUFFER.copySource | BUFFER.copyTarget;
    this.buffer = context.use((device) => device.createBuffer({ size: 4 * Math.max(words, LEAST_WORDS), usage }));
  }

  /** The words that a kernel sees as elements of `size` words, so that it clamps its indices to the true end. */
  binding(size: number): GPUBufferBinding {
    return { buffer: this.buffer, size: Math.max(this.bytes, 4 * size) };
  }

  write(words: Int32Array | Uint32Array | Float32Array): void {
    this.context.use(({ queue }) => queue.writeBuffer(this.buffer, 0, words));
  }

  read(): Promise<ArrayBuffer> {
    const { buffer, context } = this;
    return context.download(
      buffer.size,
      (encoder, to) => encoder.copyBufferToBuffer(buffer, 0, to, 0, buffer.size),
      (bytes) => bytes.slice(0, this.bytes),
    );
  }

  dispose(): void {
    this.buffer.destroy();
  }
}
