/** Calls a plain IR function over a batch, with its arguments and results as flat lists of numbers. */
import { type Builder, defineFunction } from "../ir/builder.ts";
import type { Expr } from "../ir/expr.ts";
import type { DataBuffer, EntryPoint, IrFunction } from "../ir/nodes.ts";
import { INT, partCountOf, partTypeOf, type ScalarKind, scalarKindsOf, type Type, VOID } from "../ir/types.ts";
import type { BatchKernel, Bindings, Control, Device } from "./device.ts";
import { withoutDiscard } from "./discard.ts";

const ARGUMENTS: DataBuffer = { name: "marchlightArguments", element: INT };
const RESULTS: DataBuffer = { name: "marchlightResults", element: INT };

/** A batch goes through the device in pieces of about this many words, so that its size costs no device memory. */
const PIECE_WORDS = 1 << 20;

/** The scalars that one call takes, and those that it gives: its result, and then its `out` and `inout` parameters. */
export interface CallLayout {
  readonly takes: readonly ScalarKind[];
  readonly gives: readonly ScalarKind[];
}

export function callLayoutOf({ parameters, result }: IrFunction): CallLayout {
  const kindsBut = (direction: string): ScalarKind[] =>
    parameters.flatMap((parameter) => (parameter.direction === direction ? [] : scalarKindsOf(parameter.type)));
  return { takes: kindsBut("out"), gives: [...scalarKindsOf(result), ...kindsBut("in")] };
}

const FROM_WORD = { float: "intBitsToFloat", int: "toInt", uint: "toUint", bool: "toBool" } as const;

function readValue(b: Builder, type: Type, nextWord: () => Expr): Expr {
  if (type.kind === "scalar") return nextWord()[FROM_WORD[type.scalar]]();
  const parts = Array.from({ length: partCountOf(type) }, (_, part) => readValue(b, partTypeOf(type, part), nextWord));
  return b.construct(type, parts);
}

function wordsOf(value: Expr): Expr[] {
  if (value.type.kind !== "scalar") return value.parts().flatMap(wordsOf);
  return [value.type.scalar === "float" ? value.floatBitsToInt() : value.toInt()];
}

/** Each item runs `initialize`, which sets the globals, and then `fn`. */
export function callEntry(fn: IrFunction, initialize: IrFunction): EntryPoint {
  const { takes, gives } = callLayoutOf(fn);
  const main = defineFunction("callEach", { item: INT }, VOID, (b, item) => {
    b.call(initialize);
    let taken = 0;
    const nextWord = (): Expr => b.bufferLoad(ARGUMENTS, item.mul(takes.length).add(taken++));
    const places = fn.parameters.map(({ name, type, direction }) =>
      b.declare(name, type, direction === "out" ? undefined : readValue(b, type, nextWord)),
    );
    const result = b.call(withoutDiscard(fn), ...places);
    const written = places.filter((_, i) => fn.parameters[i].direction !== "in").map((place) => place.get());
    for (const [i, word] of [result, ...written].flatMap(wordsOf).entries()) {
      b.bufferStore(RESULTS, item.mul(gives.length).add(i), word);
    }
  });
  return { kind: "batch", main };
}

export interface Calls extends Control {
  readonly count: number;
  readonly numbers: ArrayLike<number>;
  readonly bindings: Omit<Bindings, "buffers"> & Partial<Bindings>;
}

const viewsOf = (buffer: ArrayBufferLike): Record<ScalarKind, Float32Array | Int32Array | Uint32Array> => ({
  float: new Float32Array(buffer),
  int: new Int32Array(buffer),
  uint: new Uint32Array(buffer),
  bool: new Int32Array(buffer),
});

/** Runs a kernel made from `callEntry`. Results that hold integers come as doubles, which keep all their bits. */
export async function runCalls(
  device: Device,
  kernel: BatchKernel,
  { takes, gives }: CallLayout,
  { count, numbers, bindings, signal, onProgress }: Calls,
): Promise<Float32Array | Float64Array> {
  const results = new (gives.every((kind) => kind === "float") ? Float32Array : Float64Array)(count * gives.length);
  const pieceItems = Math.min(count, Math.ceil(PIECE_WORDS / Math.max(takes.length, gives.length, 1)));
  const [input, output] = [takes, gives].map(({ length }) => device.createBuffer(Math.max(1, pieceItems * length)));
  const buffers = new Map([...(bindings.buffers ?? []), [ARGUMENTS.name, input], [RESULTS.name, output]]);
  const words = viewsOf(new ArrayBuffer(4 * pieceItems * takes.length));
  try {
    for (let first = 0; first < count; first += pieceItems) {
      const items = Math.min(pieceItems, count - first);
      takes.forEach((kind, column) => {
        const [view, start] = [words[kind], first * takes.length];
        for (let i = column; i < items * takes.length; i += takes.length) view[i] = numbers[start + i];
      });
      input.write(words.int);
      await kernel.run(items, { ...bindings, buffers }, { signal });
      const answers = viewsOf(await output.read());
      gives.forEach((kind, column) => {
        const [view, start] = [answers[kind], first * gives.length];
        for (let i = column; i < items * gives.length; i += gives.length) results[start + i] = view[i];
      });
      onProgress?.((first + items) / count);
    }
    return results;
  } finally {
    input.dispose();
    output.dispose();
  }
}
