import { HEADER, type KernelLayout } from "../../lanes/kernel.ts";

/** A kernel loaded on this thread. It takes the byte address of its scratch, and says whether it ran to its end. */
export interface LoadedKernel {
  run(scratch: number): boolean;
  dispose(): void;
}

/** A buffer's place in the heap, in words. */
export interface HeapRange {
  readonly start: number;
  readonly words: number;
}

export interface KernelBindings {
  readonly uniforms: ReadonlyMap<string, Int32Array>;
  readonly buffers: ReadonlyMap<string, HeapRange>;
}

export interface Region {
  readonly left: number;
  readonly right: number;
  readonly bottom: number;
  readonly top: number;
}

/**
 * Readies `scratch` for any number of regions, and withdraws an earlier `interrupt`. This is the only way that
 * addresses reach a kernel, so it is where they are held to the heap.
 */
export function bind(scratch: Int32Array, layout: KernelLayout, { uniforms, buffers }: KernelBindings): void {
  if (scratch.byteLength < layout.scratchBytes) throw new RangeError("the kernel's scratch is too small");
  scratch.set(layout.image);
  for (const { name, offset, words } of layout.uniforms) {
    const value = uniforms.get(name);
    if (value) scratch.set(value.subarray(0, words), offset);
  }
  for (const { name, offset, elementWords, stride } of layout.buffers) {
    const range = buffers.get(name);
    const fits = range && range.start >= 0 && 4 * (range.start + range.words) <= scratch.buffer.byteLength;
    if (!fits || !(range.words >= elementWords)) throw new RangeError(`buffer ${name} is not bound inside the heap`);
    scratch[offset] = range.start;
    scratch[offset + 1] = Math.floor((range.words - elementWords) / stride);
  }
}

/** Runs a bound kernel over a region. It gives false if it was interrupted or met the loop limit. */
export function runRegion(kernel: LoadedKernel, scratch: Int32Array, region: Region): boolean {
  scratch[HEADER.left] = region.left;
  scratch[HEADER.right] = region.right;
  scratch[HEADER.bottom] = region.bottom;
  scratch[HEADER.top] = region.top;
  return kernel.run(scratch.byteOffset);
}

/** Stops the kernel that another thread is running in `scratch`, within a few milliseconds. */
export function interrupt(scratch: Int32Array): void {
  Atomics.store(scratch, HEADER.fuelFloor, 2 ** 31 - 1);
}

/** After the loop limit was met: the index of the loop to blame, which is the one that had turned most often. */
export function runawayLoopOf(scratch: Int32Array, { turnCounts }: KernelLayout): number {
  const turns = turnCounts.map((offset) => scratch[offset]);
  return turns.indexOf(Math.max(...turns));
}
