/** All that needs the CPU compiler, which is loaded only to prune a large scene or to do without WebGL2. */
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/web.ts";
import { CpuDevice } from "../render/cpu/device.ts";
import { LocalExecutor } from "../render/cpu/local-executor.ts";
import type { ComputeDevice } from "../render/device.ts";
import { fit } from "../render/webgl/image.ts";
import { imageDataOf, type Screen } from "./screen.ts";

export const openWasmDevice = (): ComputeDevice => new CpuDevice(new LocalExecutor());

export function openWasmScreen(canvas: HTMLCanvasElement): Screen {
  const context = canvas.getContext("2d") ?? fail(messages.canvasTaken());
  return {
    device: openWasmDevice(),
    firstPixels: 20_000,
    // It draws in slices, between which the page runs.
    longestMs: Infinity,
    isLost: () => false,
    async show(image, signal) {
      const pixels = await imageDataOf(image);
      signal?.throwIfAborted();
      fit(canvas, pixels);
      context.putImageData(pixels, 0, 0);
    },
  };
}
