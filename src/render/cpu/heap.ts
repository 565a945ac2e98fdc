import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/render.ts";
import { SCRATCH_ALIGNMENT } from "../../lanes/kernel.ts";
import type { HeapRange } from "./runner.ts";

const PAGE_BYTES = 65_536;
/** One page short of 4 GB, so that the end of every block is still a 32-bit address. */
const MAX_PAGES = 65_535;

/** A piece of the heap. It is freed when its owner and every task that holds it have let go. */
export class Block implements HeapRange {
  readonly start: number;
  readonly words: number;
  private readonly memory: WebAssembly.Memory;
  private readonly free: () => void;
  private holders = 1;

  constructor(memory: WebAssembly.Memory, address: number, words: number, free: () => void) {
    this.memory = memory;
    this.start = address / 4;
    this.words = words;
    this.free = free;
  }

  /** Growing an unshared memory empties its views, so take a new one for each use. */
  view(): Int32Array {
    if (this.holders === 0) fail(messages.disposed());
    return new Int32Array(this.memory.buffer, 4 * this.start, this.words);
  }

  hold(): this {
    if (this.holders === 0) fail(messages.disposed());
    this.holders++;
    return this;
  }

  release(): void {
    if (--this.holders === 0) this.free();
  }
}

/** The one memory in which kernels, images and buffers live. Only the thread that made it allocates. */
export class Heap {
  readonly memory: WebAssembly.Memory;
  readonly isShared: boolean;
  /** In order of address, and never touching. */
  private readonly gaps = [{ start: SCRATCH_ALIGNMENT, end: MAX_PAGES * PAGE_BYTES }];
  /** Nothing from here on was ever handed out. It is still zero, and costs no physical memory until it is touched. */
  private untouched = 0;

  constructor({ shared }: { readonly shared: boolean }) {
    this.memory = new WebAssembly.Memory({ initial: 64, maximum: MAX_PAGES, shared });
    this.isShared = shared;
  }

  /** A block of zeros. */
  allocate(words: number): Block {
    const { untouched } = this;
    const block = this.reserve(words);
    block.view().fill(0, 0, Math.max(0, untouched / 4 - block.start));
    return block;
  }

  /** A block that holds whatever was there before. */
  reserve(words: number): Block {
    const bytes = Math.ceil((4 * Math.max(words, 1)) / SCRATCH_ALIGNMENT) * SCRATCH_ALIGNMENT;
    const gap = this.gaps.find(({ start, end }) => end - start >= bytes);
    if (!gap || !this.reach(gap.start + bytes)) fail(messages.outOfMemory(bytes));
    const { start } = gap;
    gap.start += bytes;
    if (gap.start === gap.end) this.gaps.splice(this.gaps.indexOf(gap), 1);
    this.untouched = Math.max(this.untouched, gap.start);
    return new Block(this.memory, start, words, () => this.free(start, start + bytes));
  }

  private reach(end: number): boolean {
    const pages = Math.ceil((end - this.memory.buffer.byteLength) / PAGE_BYTES);
    try {
      if (pages > 0) this.memory.grow(pages);
      return true;
    } catch {
      return false;
    }
  }

  private free(start: number, end: number): void {
    const { gaps } = this;
    const first = gaps.findLastIndex((gap) => gap.end < start) + 1;
    const touching = gaps.slice(first, first + 2).filter((gap) => gap.start <= end);
    gaps.splice(first, touching.length, {
      start: Math.min(start, ...touching.map((gap) => gap.start)),
      end: Math.max(end, ...touching.map((gap) => gap.end)),
    });
  }
}
