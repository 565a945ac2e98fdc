/** One WebGL2 context for all the canvases that cannot have their own. Each is sent copies of its pictures. */
import { CONTEXT_ATTRIBUTES } from "../render/webgl/device.ts";
import { type Screen, webGlScreenOf } from "./screen.ts";

const easel = document.createElement("canvas");
const gl = easel.getContext("webgl2", CONTEXT_ATTRIBUTES);
// Unless its loss is cancelled, the browser never restores a context.
easel.addEventListener("webglcontextlost", (event) => event.preventDefault());

export function openSharedScreen(canvas: HTMLCanvasElement, signal?: AbortSignal): Screen | undefined {
  const context = gl && canvas.getContext("2d");
  if (!context) return undefined;
  const forward = ({ type }: Event): boolean => canvas.dispatchEvent(new Event(type));
  for (const type of ["webglcontextlost", "webglcontextrestored"])
    easel.addEventListener(type, forward, { once: true, signal });
  const screen = webGlScreenOf(gl);
  return {
    ...screen,
    showDirectly: undefined,
    async show(image, frameSignal) {
      // Copying before the picture is finished could block the page.
      await screen.device.finished();
      frameSignal?.throwIfAborted();
      screen.device.present(image);
      // This also resets whatever the page has done to the context.
      Object.assign(canvas, { width: easel.width, height: easel.height });
      context.drawImage(easel, 0, 0);
    },
  };
}
