import { type Builder, defineFunction } from "../ir/builder.ts";
import type { Expr } from "../ir/expr.ts";
import type { DataBuffer, EntryPoint, Variable } from "../ir/nodes.ts";
import { INT, sizeOf, VOID } from "../ir/types.ts";
import type { Bindings, ComputeDevice, Resource } from "../render/device.ts";
import { ResourceCache } from "../render/resources.ts";

type Words = Int32Array | Float32Array;

/** The dot keeps these names apart from any in the user's program. */
export const bufferOf = (name: string, element: DataBuffer["element"]): DataBuffer => ({
  name: `mesh.${name}`,
  element,
});
export const uniformOf = (name: string, type: Variable["type"]): Variable => ({
  name: `mesh.${name}`,
  type,
  space: "uniform",
});

/** A function from an item's number to one result. */
export interface BatchFunction {
  /** Functions with one name share a kernel. */
  readonly name: string;
  readonly result: DataBuffer["element"];
  compute(builder: Builder, item: Expr): Expr;
}

/** The values of uniforms and buffers. */
export type Arguments = readonly (readonly [Variable | DataBuffer, Words])[];

/** Runs a function with the field bound, and gives its results. */
export type RunBatch = (fn: BatchFunction, count: number, given: Arguments) => Promise<ArrayBuffer>;

/** Maps functions over ranges on a device, and compiles each when it is first used. */
export class Batches implements Resource {
  private readonly device: ComputeDevice;
  private readonly bindings: Bindings;
  private readonly signal: AbortSignal | undefined;
  private readonly kernels = new ResourceCache();

  constructor(device: ComputeDevice, bindings: Bindings, signal?: AbortSignal) {
    this.device = device;
    this.bindings = bindings;
    this.signal = signal;
  }

  async map(fn: BatchFunction, count: number, given: Arguments): Promise<ArrayBuffer> {
    if (count === 0) return new ArrayBuffer(0);
    const { device, bindings, signal } = this;
    const kernel = await this.kernels.get(fn.name, () => device.compileBatch(entryOf(fn)));
    const uniforms = new Map(bindings.uniforms);
    const buffers = new Map(bindings.buffers);
    const results = device.createBuffer(count * sizeOf(fn.result));
    const owned = [results];
    try {
      buffers.set(resultsOf(fn).name, results);
      for (const [target, words] of given) {
        if ("space" in target) {
          uniforms.set(target.name, new Int32Array(words.buffer, words.byteOffset, words.length));
          continue;
        }
        const buffer = device.createBuffer(words.length);
        owned.push(buffer);
        buffer.write(words);
        buffers.set(target.name, buffer);
      }
      await kernel.run(count, { uniforms, buffers, images: bindings.images }, { signal });
      return await results.read();
    } finally {
      for (const buffer of owned) buffer.dispose();
    }
  }

  dispose(): void {
    this.kernels.dispose();
  }
}

const resultsOf = ({ result }: BatchFunction): DataBuffer => bufferOf("results", result);

const entryOf = (fn: BatchFunction): EntryPoint => ({
  kind: "batch",
  main: defineFunction(fn.name, { item: INT }, VOID, (b, item) =>
    b.bufferStore(resultsOf(fn), item, fn.compute(b, item)),
  ),
});
