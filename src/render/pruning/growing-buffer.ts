import type { BufferDevice, DeviceBuffer, Resource } from "../device.ts";

/** A device's buffer that is replaced by a larger one when it must be. */
export class GrowingBuffer implements Resource {
  private readonly device: BufferDevice;
  private current: DeviceBuffer | undefined;
  private capacity = 0;

  constructor(device: BufferDevice) {
    this.device = device;
  }

  /** What it held may be lost. */
  reserve(words: number): DeviceBuffer {
    if (!this.current || words > this.capacity) {
      this.dispose();
      // The margin spares a moving scene a new buffer in every frame.
      this.capacity = 4 * Math.ceil((1.125 * words + 1) / 4);
      this.current = this.device.createBuffer(this.capacity);
    }
    return this.current;
  }

  write(words: Int32Array | Float32Array): DeviceBuffer {
    const buffer = this.reserve(words.length);
    buffer.write(words);
    return buffer;
  }

  dispose(): void {
    this.current?.dispose();
    this.current = undefined;
  }
}
