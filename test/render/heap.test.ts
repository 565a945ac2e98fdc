import fc from "fast-check";
import { expect, test } from "vitest";
import { Heap } from "../../src/render/cpu/heap.ts";
import { COUNTER_BYTES, TileQueue } from "../../src/render/cpu/tiles.ts";

test("blocks start at zero, never overlap, and join again when freed", () => {
  const heap = new Heap({ shared: false });
  const step = fc.oneof(fc.record({ words: fc.integer({ min: 1, max: 3000 }) }), fc.record({ free: fc.nat() }));
  fc.assert(
    fc.property(fc.array(step, { maxLength: 60, size: "max" }), (steps) => {
      const live = [];
      for (const [mark, { words, free }] of steps.entries()) {
        if (!words) {
          live.splice(free % (live.length || 1), 1)[0]?.block.release();
          continue;
        }
        const block = heap.allocate(words);
        expect(block.view().every((word) => word === 0)).toBe(true);
        block.view().fill(mark + 1);
        live.push({ block, mark });
      }
      for (const { block, mark } of live) {
        expect(block.view().every((word) => word === mark + 1)).toBe(true);
        block.release();
      }
      const whole = heap.reserve(500_000);
      expect(whole.start).toBe(16);
      whole.release();
    }),
    { seed: 1 },
  );
});

test("a held block outlives its owner", () => {
  const heap = new Heap({ shared: false });
  const block = heap.allocate(8).hold();
  block.release();
  expect(heap.allocate(8).start).not.toBe(block.start);
  block.release();
  expect(() => block.view()).toThrow("disposed");
  expect(heap.allocate(8).start).toBe(block.start);
});

test("more than the heap can hold is refused in words", () => {
  expect(() => new Heap({ shared: false }).allocate(2 ** 30)).toThrow("There is no room for 4096 MB more");
});

test("threads that claim in any order cover each cell once, and exactly one of them finishes", () => {
  const side = fc.integer({ min: 1, max: 300 });
  fc.assert(
    fc.property(side, side, fc.infiniteStream(fc.tuple(fc.nat(2), fc.nat(3))), (width, height, turns) => {
      const counters = new ArrayBuffer(COUNTER_BYTES);
      const queues = [0, 1, 2].map(() => new TileQueue({ width, height }, counters, 3));
      const visits = new Uint8Array(width * height);
      let finishes = 0;
      for (const [thread, ms] of turns) {
        const claim = queues[thread].claim();
        if (!claim) break;
        expect([claim.left % 8, claim.bottom % 8]).toEqual([0, 0]);
        for (let y = claim.bottom; y < claim.top; y++)
          for (let x = claim.left; x < claim.right; x++) visits[y * width + x]++;
        if (queues[thread].settle(claim, ms / 4)) finishes++;
      }
      expect([visits.every((count) => count === 1), finishes]).toEqual([true, 1]);
    }),
    { seed: 1, numRuns: 40 },
  );
});
