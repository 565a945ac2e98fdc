import type { Input } from "../ir/program.ts";
import type { BufferDevice, DeviceBuffer, Resource } from "../render/device.ts";
import type { Preparation, Preparer } from "../render/playable.ts";
import { scenePreparer } from "../render/pruning/preparer.ts";
import type { FrameState } from "../render/state.ts";
import { uniformsOf } from "../render/uniforms.ts";
import type { SceneData } from "../scene/field/hosted.ts";
import { finite } from "../scene/field/linker.ts";
import { cornersOf } from "../scene/forms/extent.ts";
import { evaluate } from "../scene/formula/evaluate.ts";
import type { Scene } from "../scene/scene.ts";
import { queue } from "../web/queue.ts";
import type { CompiledField } from "./field.ts";

/** All that a field reads at one moment. A buffer that has not changed is the same array as before. */
export interface Values {
  readonly uniforms: ReadonlyMap<string, Int32Array>;
  readonly buffers: ReadonlyMap<string, Int32Array>;
  /** The least corner of a box around the shape, and the greatest. */
  readonly bounds: readonly number[];
}

/** Never changes words that it has given out, so that frames drawn during the next pruning see one whole moment. */
class HeldBuffer implements DeviceBuffer {
  words = new Int32Array();

  write({ buffer, byteOffset, length }: Int32Array | Uint32Array | Float32Array): void {
    this.words = new Int32Array(buffer, byteOffset, length).slice();
  }

  async read(): Promise<ArrayBuffer> {
    return this.words.buffer;
  }

  dispose(): void {}
}

const HOLDER: BufferDevice = {
  description: "three.js",
  createBuffer: () => new HeldBuffer(),
};

/** Works out a field's values: at once if it needs no pruned lists, and otherwise for the latest moment asked for. */
export class Feed implements Resource {
  /** Resolves when the latest moment has been delivered. */
  settled: Promise<void> = Promise.resolve();
  private readonly scene: Scene;
  private readonly field: CompiledField;
  private readonly deliver: (values: Values) => void;
  private readonly inTurn = queue();
  private pruning: readonly [Preparer, Preparation] | undefined;
  private waiting: FrameState | undefined;

  constructor(scene: Scene, field: CompiledField, deliver: (values: Values) => void) {
    this.scene = scene;
    this.field = field;
    this.deliver = deliver;
  }

  request(state: FrameState): void {
    const { data } = this.field;
    if (!data) {
      this.deliver(this.valuesAt(state));
      return;
    }
    const isQueued = this.waiting !== undefined;
    this.waiting = state;
    if (!isQueued) this.settled = this.inTurn(() => this.prepare(data));
  }

  dispose(): void {
    this.waiting = undefined;
    this.inTurn(async () => {
      for (const resource of this.pruning?.toReversed() ?? []) resource.dispose();
      this.pruning = undefined;
    });
  }

  private async prepare(data: SceneData): Promise<void> {
    const state = this.waiting;
    this.waiting = undefined;
    if (!state) return;
    if (!this.pruning) {
      const preparer = await scenePreparer(data, HOLDER, async () => (await import("../web/wasm.ts")).openWasmDevice());
      this.pruning = [preparer, preparer.open()];
    }
    const frame = { state, uniformsOf: (inputs: readonly Input[]) => this.uniformsAt(state, inputs) };
    const { uniforms = [], buffers = [] } = await this.pruning[1].prepare(frame);
    const values = this.valuesAt(state);
    this.deliver({
      bounds: values.bounds,
      uniforms: new Map([...values.uniforms, ...uniforms]),
      buffers: new Map([...buffers].map(([name, buffer]) => [name, (buffer as HeldBuffer).words])),
    });
  }

  private uniformsAt(state: FrameState, inputs: readonly Input[]): Map<string, Int32Array> {
    return uniformsOf(inputs, { size: { width: 1, height: 1 }, state, parameters: this.field.parameters });
  }

  private valuesAt(state: FrameState): Values {
    const bounds = evaluate(cornersOf(this.scene.form.extent), state).map(finite);
    return { uniforms: this.uniformsAt(state, this.field.inputs), buffers: new Map(), bounds };
  }
}
