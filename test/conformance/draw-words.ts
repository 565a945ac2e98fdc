import type { Device, PixelKernel } from "../../src/render/device.ts";

/** A picture's size and inputs, as data that can be sent to a page. */
export interface Sheet {
  readonly width: number;
  readonly height: number;
  readonly uniforms: readonly (readonly [string, Int32Array])[];
  readonly buffers: readonly (readonly [string, Int32Array])[];
}

/** Draws once with a kernel whose colours are the halves of two words, and gives those words. Uses up the kernel. */
export async function drawWords(device: Device, kernel: PixelKernel, { width, height, ...inputs }: Sheet) {
  const target = device.createImage({ dimension: "2d", format: "rgba32f", width, height, depth: 1, mipmaps: false });
  const buffers = new Map(inputs.buffers.map(([name, words]) => [name, device.createBuffer(words.length)]));
  for (const [name, words] of inputs.buffers) buffers.get(name).write(words);
  await kernel.draw({ target, bindings: { uniforms: new Map(inputs.uniforms), images: new Map(), buffers } });
  const halves = await target.read();
  for (const resource of [target, kernel, ...buffers.values()]) resource.dispose();
  return new Int32Array(Uint16Array.from(halves).buffer);
}
