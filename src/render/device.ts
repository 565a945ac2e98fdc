import type { EntryPoint, Texture } from "../ir/nodes.ts";

/** Anything that holds a device's memory. */
export interface Resource {
  dispose(): void;
}

export interface ImageShape {
  readonly dimension: Texture["dimension"];
  readonly format: Texture["format"];
  readonly width: number;
  readonly height: number;
  /** 1 for a 2D image and 6 for a cube. */
  readonly depth: number;
  readonly mipmaps: boolean;
  /** Set on a finished picture, which is drawn and read but never written or sampled. It reads from the top row down. */
  readonly isPicture?: boolean;
}

/** Texels in rows from the bottom up, layer after layer: bytes for the 8-bit formats, floats otherwise. */
export type Texels = Uint8Array | Float32Array;

/** A texture's storage, which starts at zero. The device keeps its mip levels in step with the first. */
export interface DeviceImage extends Resource {
  readonly shape: ImageShape;
  write(texels: Texels): void;
  /** The result may be the device's own memory, which is good until the image next changes. */
  read(): Promise<Texels>;
}

export interface DeviceBuffer extends Resource {
  write(words: Int32Array | Uint32Array | Float32Array): void;
  read(): Promise<ArrayBuffer>;
}

/** What an entry point reaches, by name. A uniform is the words of its flat layout. */
export interface Bindings {
  readonly uniforms: ReadonlyMap<string, Int32Array>;
  readonly images: ReadonlyMap<string, DeviceImage>;
  readonly buffers: ReadonlyMap<string, DeviceBuffer>;
}

export interface Control {
  readonly signal?: AbortSignal;
  /** Called with the share of the work that is done. */
  readonly onProgress?: (fraction: number) => void;
}

export interface Draw extends Control {
  readonly target: DeviceImage;
  /** The face of a cube. */
  readonly layer?: number;
  readonly bindings: Bindings;
}

/** A draw is awaited before its target is used again, but draws to different targets may be under way together. */
export interface PixelKernel extends Resource {
  draw(draw: Draw): Promise<void>;
}

export interface BatchKernel extends Resource {
  run(count: number, bindings: Bindings, control?: Control): Promise<void>;
}

/**
 * Somewhere that IR runs. A device knows nothing of passes, frames, samples or time: `render/` decides those once, for
 * all devices, by wrapping entry points in more IR and by choosing the bindings.
 */
export interface Device extends Resource {
  /** As `--verbose` reports it. */
  readonly description: string;
  createImage(shape: ImageShape): DeviceImage;
  createBuffer(words: number): DeviceBuffer;
  compilePixels(entry: EntryPoint, format: Texture["format"]): Promise<PixelKernel>;
}

/** All that is needed of a device that only keeps buffers for another's use. */
export type BufferDevice = Pick<Device, "description" | "createBuffer">;

/** A device that also runs batches. */
export interface ComputeDevice extends Device {
  compileBatch(entry: EntryPoint): Promise<BatchKernel>;
}
