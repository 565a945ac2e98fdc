import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/web.ts";
import { CONTEXT_ATTRIBUTES } from "../render/webgl/device.ts";
import { type Screen, webGlScreenOf } from "./screen.ts";

export const BACKENDS = ["auto", "webgl", "wasm"] as const;
export type Backend = (typeof BACKENDS)[number];

/** Past 16 contexts, or 8 on some phones, a browser takes one away. The page may need a few for itself. */
const MOST_CONTEXTS = 6;

let contexts: WeakRef<WebGL2RenderingContext>[] = [];

/** Gives nothing if the page has enough of them already. */
function ownContextOf(canvas: HTMLCanvasElement): WebGL2RenderingContext | null {
  contexts = contexts.filter((held) => held.deref()?.isContextLost() === false && held.deref()?.canvas !== canvas);
  // A canvas that refuses a 2D context has one already.
  if (contexts.length >= MOST_CONTEXTS && canvas.getContext("2d")) return null;
  const gl = canvas.getContext("webgl2", CONTEXT_ATTRIBUTES);
  if (gl) contexts.push(new WeakRef(gl));
  return gl;
}

/** `signal` says when the canvas is no longer in use. */
export async function openScreen(canvas: HTMLCanvasElement, backend: Backend, signal?: AbortSignal): Promise<Screen> {
  if (backend !== "wasm") {
    const gl = ownContextOf(canvas);
    const screen = gl ? webGlScreenOf(gl) : (await import("./shared-screen.ts")).openSharedScreen(canvas, signal);
    if (screen) return screen;
  }
  return backend === "webgl" ? fail(messages.noWebGl()) : (await import("./wasm.ts")).openWasmScreen(canvas);
}
