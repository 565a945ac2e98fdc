import type { DataBuffer, Variable } from "../ir/nodes.ts";
import { sizeOf } from "../ir/types.ts";
import { strideOf } from "../ir/typing.ts";
import { HEADER, type KernelLayout } from "./kernel.ts";
import type { Value } from "./nodes.ts";

/** Hands out a kernel's scratch, in words, and remembers what the host must put where. */
export class Scratch {
  /** The word that each frame value in a table goes to. */
  readonly tableEntries: { readonly offset: number; readonly value: Value }[] = [];
  private words: number = HEADER.words;
  private readonly initial: { offset: number; words: readonly number[] }[] = [];
  private readonly uniforms = new Map<string, KernelLayout["uniforms"][number]>();
  private readonly buffers = new Map<string, KernelLayout["buffers"][number]>();
  private readonly tables = new Map<string | readonly Value[], number>();
  private readonly turnCounts: number[] = [];

  reserve(words: number, alignment = 1): number {
    const offset = Math.ceil(this.words / alignment) * alignment;
    this.words = offset + words;
    return offset;
  }

  /** Reserves words that hold the same from the start. */
  fill(words: readonly number[], alignment = 1): number {
    const offset = this.reserve(words.length, alignment);
    this.initial.push({ offset, words });
    return offset;
  }

  uniform({ name, type }: Variable): number {
    const words = sizeOf(type);
    const entry = this.uniforms.get(name) ?? { name, offset: this.reserve(words), words };
    this.uniforms.set(name, entry);
    return entry.offset;
  }

  buffer(buffer: DataBuffer): number {
    const [{ name }, elementWords, stride] = [buffer, sizeOf(buffer.element), strideOf(buffer)];
    const key = `${name} ${elementWords} ${stride}`;
    const entry = this.buffers.get(key) ?? { name, offset: this.reserve(2), elementWords, stride };
    this.buffers.set(key, entry);
    return entry.offset;
  }

  /** A run of constants and frame values, to be read by index. */
  table(elements: readonly Value[]): number {
    const key = this.tables.has(elements) ? elements : elements.map(({ id }) => id).join();
    const known = this.tables.get(key);
    if (known !== undefined) return known;
    const start = this.fill(elements.map(({ op, immediate }) => (op === "constant" ? immediate : 0)));
    elements.forEach((value, i) => {
      if (value.op !== "constant") this.tableEntries.push({ offset: start + i, value });
    });
    this.tables.set(key, start).set(elements, start);
    return start;
  }

  turnCount(): number {
    const offset = this.fill([0]);
    this.turnCounts.push(offset);
    return offset;
  }

  get layout(): KernelLayout {
    const last = this.initial.at(-1);
    const image = new Int32Array(last ? last.offset + last.words.length : HEADER.words);
    for (const { offset, words } of this.initial) image.set(words, offset);
    const { turnCounts } = this;
    return {
      scratchBytes: 4 * this.words,
      image,
      uniforms: [...this.uniforms.values()],
      buffers: [...this.buffers.values()],
      turnCounts,
    };
  }
}
