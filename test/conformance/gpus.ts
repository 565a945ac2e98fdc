import { defineFunction } from "../../src/ir/builder.ts";
import type { EntryPoint } from "../../src/ir/nodes.ts";
import { sizeOf, VEC2, VEC4 } from "../../src/ir/types.ts";
import { openGpuDevice } from "../../src/node/gpu.ts";
import { writeFragmentShader } from "../../src/targets/glsl/write.ts";
import { hasChromium, launchChromium, openModule } from "../support/chromium.ts";
import { hasDawn } from "../support/dawn.ts";
import { drawWords, type Sheet } from "./draw-words.ts";
import { type Evaluator, type Job, resultWordsOf, wordsOf } from "./job.ts";

/** A pixel holds two words, so the job's grid is repeated side by side, once for each pair of its result. */
function pixelEntryOf({ compute, width }: Job): EntryPoint {
  const main = defineFunction("sheet", { pixel: VEC2 }, VEC4, (builder, pixel) => {
    const [x, y] = pixel.toInt().parts();
    const words = wordsOf(builder.call(compute, builder.vector(x.rem(width), y)));
    const pairs = words.flatMap((word, i) => (i % 2 ? [] : builder.vector(word, words[i + 1] ?? 0)));
    const copy = x.div(width);
    const pair = pairs.reduce((chosen, pair, i) => chosen.or(pair.mul(copy.eq(i).toInt())), pairs[0].mul(0));
    return pair
      .swizzle("xxyy")
      .shr(builder.vector(builder.expr(0, "int"), 16, 0, 16))
      .and(0xffff)
      .toFloat();
  });
  return { kind: "pixel", main };
}

export interface GpuEvaluator extends Evaluator {
  close(): Promise<void>;
}

function evaluatorOf(
  name: string,
  draw: (entry: EntryPoint, sheet: Sheet) => Promise<Int32Array>,
  close,
): GpuEvaluator {
  async function evaluate(job: Job): Promise<Int32Array> {
    const size = sizeOf(job.compute.result);
    const width = job.width * Math.ceil(size / 2);
    const sheet = { width, height: job.height, uniforms: [...job.uniforms], buffers: [...job.buffers] };
    const words = await draw(pixelEntryOf(job), sheet);
    return Int32Array.from({ length: resultWordsOf(job) }, (_, i) => {
      const [cell, word] = [Math.floor(i / size), i % size];
      const pixel = Math.floor(cell / job.width) * width + (word >> 1) * job.width + (cell % job.width);
      return words[2 * pixel + (word & 1)];
    });
  }
  return { name, arithmetic: "portable", evaluate, close };
}

async function openWebGl(): Promise<GpuEvaluator> {
  const browser = await launchChromium();
  const { call } = await openModule(browser, new URL("webgl-page.ts", import.meta.url));
  const draw = (entry: EntryPoint, sheet: Sheet) =>
    call("draw", { ...writeFragmentShader(entry, { loopLimit: 2 ** 20 }), nameOf: undefined }, sheet);
  return evaluatorOf("WebGL2", draw, () => browser.close());
}

async function openWebGpu(): Promise<GpuEvaluator> {
  const device = await openGpuDevice();
  const draw = async (entry: EntryPoint, sheet: Sheet) =>
    drawWords(device, await device.compilePixels(entry, "rgba32f"), sheet);
  return evaluatorOf("WebGPU", draw, async () => device.dispose());
}

export const GPUS = [
  ...(hasChromium ? [{ name: "WebGL2", open: openWebGl }] : []),
  ...(hasDawn ? [{ name: "WebGPU", open: openWebGpu }] : []),
];
