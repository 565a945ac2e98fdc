import type { Device, DeviceImage } from "../render/device.ts";
import { gatherRows } from "../render/gpu-images.ts";
import type { Size } from "../render/state.ts";
import { WebGlDevice } from "../render/webgl/device.ts";

/** A device, and the way from its images to a canvas. */
export interface Screen {
  readonly device: Device;
  /** How many pixels it is safe to draw of a program whose cost is not yet known. */
  readonly firstPixels: number;
  /** How long one draw may take. */
  readonly longestMs: number;
  isLost(): boolean;
  /** Has `draw` paint the canvas itself, which saves a copy but leaves no image to read. It resolves as `show` does. */
  showDirectly?(size: Size, draw: (target: DeviceImage) => Promise<void>): Promise<void>;
  /** Gives the canvas an 8-bit image's size and content. Resolves when all the work behind it is done. */
  show(image: DeviceImage, signal?: AbortSignal): Promise<void>;
}

export function webGlScreenOf(gl: WebGL2RenderingContext): Screen & { readonly device: WebGlDevice } {
  const device = new WebGlDevice(gl);
  return {
    device,
    firstPixels: 100_000,
    // Drivers reset a GPU that has been busy for two seconds.
    longestMs: 1000,
    isLost: () => gl.isContextLost(),
    showDirectly: (size, draw) => draw(device.canvasImage(size)).then(() => device.finished()),
    show(image) {
      device.present(image);
      return device.finished();
    },
  };
}

export async function imageDataOf(image: DeviceImage): Promise<ImageData> {
  const { shape } = image;
  const rows = gatherRows({ ...shape, isPicture: true }, (await image.read()).buffer as ArrayBuffer, 4 * shape.width);
  return new ImageData(new Uint8ClampedArray(rows.buffer as ArrayBuffer), shape.width);
}
