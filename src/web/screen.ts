import type { Device, DeviceImage } from "../render/device.ts";
import { gatherRows } from "../render/gpu-images.ts";
import type { Size } from "../render/state.ts";
import { isSameSize } from "./viewport.ts";

/** A device, and the way from its images to a canvas. */
export interface Screen {
  readonly device: Device;
  /** How many pixels it is safe to draw of a program whose cost is not yet known. */
  readonly firstPixels: number;
  /** How long one draw may take. */
  readonly longestMs: number;
  isLost(): boolean;
  /** Gives the canvas an 8-bit image's size and content. Resolves when all the work behind it is done. */
  show(image: DeviceImage): Promise<void>;
}

/** Setting a canvas's size clears it, even if the size is the same. */
export function fit(canvas: HTMLCanvasElement, { width, height }: Size): void {
  if (!isSameSize(canvas, { width, height })) Object.assign(canvas, { width, height });
}

export async function imageDataOf(image: DeviceImage): Promise<ImageData> {
  const { shape } = image;
  const rows = gatherRows({ ...shape, isPicture: true }, (await image.read()).buffer as ArrayBuffer, 4 * shape.width);
  return new ImageData(new Uint8ClampedArray(rows.buffer as ArrayBuffer), shape.width);
}
