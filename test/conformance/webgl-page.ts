/** Runs in Chromium. IR does not survive the trip, so the shader arrives as text. */
import { WebGlDevice } from "../../src/render/webgl/device.ts";
import { WebGlKernel } from "../../src/render/webgl/kernel.ts";
import { linkProgram } from "../../src/render/webgl/program.ts";
import { drawWords } from "./draw-words.ts";

const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
const device = new WebGlDevice(gl);

export async function draw(glsl, sheet) {
  return drawWords(device, new WebGlKernel(gl, await linkProgram(gl, glsl.source), glsl), sheet);
}
