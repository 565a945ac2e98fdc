import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/gpu.ts";

/** WebGPU's flags. In Node they are not globals, and a library should not make them so. */
export const BUFFER = { mapRead: 1, copySource: 4, copyTarget: 8, uniform: 64, storage: 128 } as const;
export const TEXTURE = { copySource: 1, copyTarget: 2, sampled: 4, storage: 8, attachment: 16 } as const;
export const STAGE = { fragment: 2, compute: 4 } as const;

const ERROR_KINDS: readonly GPUErrorFilter[] = ["validation", "out-of-memory", "internal"];

/** A WebGPU device whose faults, which it reports late and only if asked, become errors at the next wait. */
export class Context {
  readonly device: GPUDevice;
  private fault: string | undefined;
  private checks: Promise<unknown> = Promise.resolve();
  /** The last download's buffer. Making one for each frame takes longer than filling it. */
  private spare: GPUBuffer | undefined;

  constructor(device: GPUDevice) {
    this.device = device;
    device.lost.then(({ message }) => {
      this.fault = messages.lost("WebGPU", message);
    });
  }

  /** Makes calls to the device. */
  use<T>(calls: (device: GPUDevice) => T): T {
    const { device } = this;
    for (const kind of ERROR_KINDS) device.pushErrorScope(kind);
    try {
      return calls(device);
    } finally {
      const errors = ERROR_KINDS.map(async () => {
        const error = await device.popErrorScope().catch((reason: Error) => reason);
        if (error) this.fault ??= messages.failed(error.message);
      });
      this.checks = Promise.all([this.checks, ...errors]).then(() => {});
    }
  }

  submit(record: (encoder: GPUCommandEncoder, device: GPUDevice) => void): void {
    this.use((device) => {
      const encoder = device.createCommandEncoder();
      record(encoder, device);
      device.queue.submit([encoder.finish()]);
    });
  }

  /** Waits for `work`, and fails if anything has gone wrong so far. */
  async wait(work: Promise<unknown> = this.device.queue.onSubmittedWorkDone()): Promise<void> {
    const [result] = await Promise.allSettled([work, this.checks]);
    if (this.fault) fail(this.fault);
    if (result.status === "rejected") fail(messages.failed(result.reason.message));
  }

  /** Brings back the bytes that `copy` puts in a buffer. They last only while `take` runs. */
  async download<T>(
    size: number,
    copy: (encoder: GPUCommandEncoder, to: GPUBuffer) => void,
    take: (bytes: ArrayBuffer) => T,
  ): Promise<T> {
    const buffer = this.stagingBuffer(size);
    try {
      this.submit((encoder) => copy(encoder, buffer));
      await this.wait(this.use(() => buffer.mapAsync(BUFFER.mapRead)));
      return take(buffer.getMappedRange());
    } finally {
      this.use(() => buffer.unmap());
      this.spare?.destroy();
      this.spare = buffer;
    }
  }

  private stagingBuffer(size: number): GPUBuffer {
    const { spare } = this;
    if (spare?.size !== size)
      return this.use((device) => device.createBuffer({ size, usage: BUFFER.mapRead | BUFFER.copyTarget }));
    this.spare = undefined;
    return spare;
  }
}
