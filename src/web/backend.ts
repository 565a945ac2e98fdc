import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/web.ts";
import { CONTEXT_ATTRIBUTES, WebGlDevice } from "../render/webgl/device.ts";
import { fit, type Screen } from "./screen.ts";

export const BACKENDS = ["auto", "webgl", "wasm"] as const;
export type Backend = (typeof BACKENDS)[number];

export async function openScreen(canvas: HTMLCanvasElement, backend: Backend): Promise<Screen> {
  const gl = backend === "wasm" ? null : canvas.getContext("webgl2", CONTEXT_ATTRIBUTES);
  if (!gl && backend === "webgl") fail(messages.noWebGl());
  if (!gl) return (await import("./wasm.ts")).openWasmScreen(canvas);
  const device = new WebGlDevice(gl);
  return {
    device,
    firstPixels: 100_000,
    // Drivers reset a GPU that has been busy for two seconds.
    longestMs: 1000,
    isLost: () => gl.isContextLost(),
    show(image) {
      fit(canvas, image.shape);
      device.present(image);
      return device.finished();
    },
  };
}
