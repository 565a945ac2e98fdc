import { fail, failOnErrors } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/node.ts";
import { didYouMean } from "../diagnostics/suggest.ts";
import type { IrFunction } from "../ir/nodes.ts";
import type { Pass, Program } from "../ir/program.ts";
import { nameOf, VOID } from "../ir/types.ts";
import type { ProjectUnit } from "../project/unit.ts";
import { callEntry, callLayoutOf, runCalls } from "../render/call.ts";
import type { BatchKernel, ComputeDevice, Control, DeviceImage } from "../render/device.ts";
import { type FrameSettings, planJob, stateAt } from "../render/job.ts";
import { checkKind } from "../render/limits.ts";
import { createMediaImage } from "../render/media.ts";
import { uniformsOf } from "../render/uniforms.ts";
import { flatten, type GlslValue, isFlat, unflatten } from "./glsl-value.ts";
import { Handle } from "./handle.ts";
import type { MediaLibrary } from "./media.ts";
import { checkOptions } from "./options.ts";

/** What the function's uniforms hold. */
export interface CallOptions
  extends Pick<FrameSettings, "width" | "height" | "time" | "fps" | "set" | "mouse" | "date">,
    Control {}

const signatureOf = ({ name, parameters }: IrFunction): string =>
  `${name}(${parameters.map(({ type }) => nameOf(type)).join(", ")})`;

/** `wanted` is a name, or a signature such as `map(vec3)` where there are overloads. */
function findFunction({ functions }: ProjectUnit, wanted: string): IrFunction {
  const name = checkKind("A function's name", wanted, "a string").split("(")[0].trim();
  const overloads =
    functions.get(name) ?? fail(messages.unknownFunction(name, didYouMean(name, [...functions.keys()])));
  const bare = (signature: string): string => signature.replaceAll(" ", "");
  const matches = overloads.filter((fn) => name === wanted.trim() || bare(signatureOf(fn)) === bare(wanted));
  const complaint = matches.length > 1 ? messages.ambiguousOverload : messages.noOverload;
  return matches.length === 1 ? matches[0] : fail(complaint(name, overloads.map(signatureOf)));
}

interface Compiled {
  readonly fn: IrFunction;
  /** One pass, whose entry is the batch. */
  readonly program: Program;
  readonly device: ComputeDevice;
  readonly kernel: BatchKernel;
  readonly images: ReadonlyMap<string, DeviceImage>;
}

/** One function of a shader, to call from JavaScript. */
export class ShaderFunction extends Handle {
  /** As in `map(vec3)`. */
  readonly signature: string;
  private readonly compiled: Compiled;

  private constructor(compiled: Compiled) {
    super([compiled.kernel, ...compiled.images.values(), compiled.device]);
    this.signature = signatureOf(compiled.fn);
    this.compiled = compiled;
  }

  static async create(
    device: ComputeDevice,
    unit: ProjectUnit,
    name: string,
    media: MediaLibrary,
  ): Promise<ShaderFunction> {
    const fn = findFunction(unit, name);
    const entry = callEntry(fn, unit.initialize);
    const { inputs, channels, parameters } = unit.bindingsOf(entry.main);
    const pass: Pass = { name, target: "image", entry, inputs, channels };
    const program = { passes: [pass], parameters, warnings: unit.warnings };
    const drawn = channels.find(({ source }) => source.kind === "pass" || source.kind === "keyboard");
    if (drawn) fail(messages.needsPass(fn.name, drawn.texture.name));
    failOnErrors(media.diagnose(program));

    const images = new Map<string, DeviceImage>();
    try {
      for (const channel of channels)
        images.set(channel.texture.name, await createMediaImage(device, channel, media.load));
      return new ShaderFunction({ fn, program, device, images, kernel: await device.compileBatch(entry) });
    } catch (error) {
      for (const image of images.values()) image.dispose();
      throw error;
    }
  }

  /**
   * Calls it once, with a value for each `in` and `inout` parameter. It gives the function's result; if there are `out`
   * or `inout` parameters, it gives an object of them by name, with the result as `result`, or as `return` if that is taken.
   */
  call(...values: GlslValue[]): Promise<GlslValue> {
    return this.callWith({}, ...values);
  }

  /** As `call`, at a given time or with given uniforms. */
  async callWith(options: CallOptions, ...values: GlslValue[]): Promise<GlslValue> {
    const { name, parameters, result } = this.compiled.fn;
    const given = parameters.filter(({ direction }) => direction !== "out");
    const numbers = given.flatMap(({ type }, i) => flatten(values[i], type));
    if (values.length !== given.length || numbers.includes(undefined))
      fail(messages.noOverload(name, [this.signature]));

    const results = [...(await this.run(1, numbers as number[], options))];
    const written = parameters.filter(({ direction }) => direction !== "in");
    if (written.length === 0) return unflatten(results, result);
    const resultName = written.some((parameter) => parameter.name === "result") ? "return" : "result";
    const members = [...(result === VOID ? [] : [{ name: resultName, type: result }]), ...written];
    return unflatten(results, { kind: "struct", name, members });
  }

  /** Calls it many times, on all threads. Arguments and results are flat: for `float map(vec3)`, three in and one out. */
  async batch(numbers: ArrayLike<number>, options: CallOptions = {}): Promise<Float32Array | Float64Array> {
    const { fn } = this.compiled;
    const size = callLayoutOf(fn).takes.length;
    if (!isFlat(numbers)) fail(messages.nestedBatch(fn.name, size));
    if (!Number.isInteger(numbers.length / size)) fail(messages.unevenBatch(fn.name, numbers.length, size));
    return this.run(numbers.length / size, numbers, options);
  }

  private async run(
    count: number,
    numbers: ArrayLike<number>,
    options: CallOptions,
  ): Promise<Float32Array | Float64Array> {
    this.checkAlive();
    const { fn, program, device, kernel, images } = this.compiled;
    const job = planJob(program, checkOptions(options));
    const context = { size: job.size, state: stateAt(job, 0), parameters: program.parameters, images };
    const bindings = { uniforms: uniformsOf(program.passes[0].inputs, context), images };
    return runCalls(device, kernel, callLayoutOf(fn), { ...options, count, numbers, bindings });
  }
}
