/** Evaluates the field that a ray marched through at any points. It is compiled: a slice has thousands of them. */

import { fieldOf, type Site } from "../analysis/site.ts";
import type { Run } from "../analysis/tracer.ts";
import { defineFunction } from "../ir/builder.ts";
import type { EntryPoint, Texture } from "../ir/nodes.ts";
import { NEAREST } from "../ir/samplers.ts";
import { VEC2, VEC4 } from "../ir/types.ts";
import { add, lengthOf, type Vec3 } from "../ir/vec3.ts";
import type { Bindings, Control, Device, Resource } from "../render/device.ts";
import { ResourceCache } from "../render/resources.ts";

export type Sample = (points: readonly Vec3[]) => Promise<number[]>;

const POINTS: Texture = {
  name: "marchlightPoints",
  dimension: "2d",
  format: "rgba32f",
  sampler: NEAREST,
};
const ROW = 32;

const contextName = (index: number): string => `marchlightContext${index}`;

/** A pixel entry and not a batch, since a field may sample textures, which takes derivatives. */
function samplingEntry(site: Site): EntryPoint {
  const field = fieldOf(site, (b, i) =>
    b.ref({ name: contextName(i), type: site.context[i].type, space: "uniform" }).get(),
  );
  const main = defineFunction("sampleField", { cell: VEC2 }, VEC4, (b, cell) =>
    b.construct(VEC4, [b.call(field, b.sample(POINTS, "fetch", [cell.toInt(), 0]).swizzle("xyz"))]),
  );
  return { kind: "pixel", main };
}

export class FieldSampler implements Resource {
  private readonly device: Device;
  private readonly kernels = new ResourceCache();
  private readonly sites: Site[] = [];

  constructor(device: Device) {
    this.device = device;
  }

  /** The field as it was at the run's first step. */
  of({ site, context }: Run, given: Bindings, { signal }: Control = {}): Sample {
    if (!this.sites.includes(site)) this.sites.push(site);
    const uniforms = new Map(given.uniforms);
    for (const [i, words] of context.entries()) uniforms.set(contextName(i), Int32Array.from(words));
    return async (points) => {
      const { device } = this;
      const kernel = await this.kernels.get(`${this.sites.indexOf(site)}`, () =>
        device.compilePixels(samplingEntry(site), POINTS.format),
      );
      const height = Math.ceil(points.length / ROW);
      const { dimension, format } = POINTS;
      const [source, target] = [0, 1].map(() =>
        device.createImage({ dimension, format, width: ROW, height, depth: 1, mipmaps: false }),
      );
      try {
        const texels = new Float32Array(4 * ROW * height);
        for (let i = 0; i < ROW * height; i++) texels.set(points[i] ?? points[0], 4 * i);
        source.write(texels);
        const images = new Map(given.images).set(POINTS.name, source);
        await kernel.draw({ target, bindings: { ...given, uniforms, images }, signal });
        const distances = await target.read();
        return points.map((_, i) => distances[4 * i]);
      } finally {
        source.dispose();
        target.dispose();
      }
    };
  }

  dispose(): void {
    this.kernels.dispose();
  }
}

const AXES: readonly Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** Central differences, over a span that suits a scene of the given scale and stays clear of rounding. */
export async function gradientsAt(sample: Sample, points: readonly Vec3[], scale: number): Promise<Vec3[]> {
  const spans = points.map((point) => Math.max(2e-4 * scale, 2e-5 * lengthOf(point), 1e-7));
  const values = await sample(
    points.flatMap((point, i) => AXES.flatMap((axis) => [add(point, axis, spans[i]), add(point, axis, -spans[i])])),
  );
  return spans.map((span, i) => {
    const [x, y, z] = [0, 2, 4].map((at) => (values[6 * i + at] - values[6 * i + at + 1]) / (2 * span));
    return [x, y, z];
  });
}
