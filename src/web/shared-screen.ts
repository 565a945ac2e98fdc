/** One WebGL2 context for all the canvases that cannot have their own. Each is sent copies of its pictures. */
import { CONTEXT_ATTRIBUTES } from "../render/webgl/device.ts";
import { fit } from "../render/webgl/image.ts";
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
    async show(image) {
      // Copying before the picture is finished could block the page.
      await screen.device.finished();
      screen.device.present(image);
      fit(canvas, image.shape);
      context.drawImage(easel, 0, 0);
    },
  };
}
