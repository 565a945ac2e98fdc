import { expect, test } from "vitest";
import { Governor } from "../../src/web/governor.ts";

const BUDGET = 1000 / 60;

/** The scales of some frames on a device whose time for a frame is `msAt(scale)`. */
function play(governor: Governor, frames: number, msAt: (scale: number) => number): number[] {
  return Array.from({ length: frames }, () => {
    const scale = governor.movingScale;
    governor.recordMoving(msAt(scale));
    return scale;
  });
}

test.each([5, 30, 100, 700])("holds the frame rate, and wastes little, when a full frame takes %d ms", (full) => {
  const times = play(new Governor(BUDGET, 1000, 0.1), 2000, (scale) => full * scale ** 2).map((s) => full * s ** 2);
  expect(times.slice(10).filter((ms) => ms > 1.25 * BUDGET).length).toBeLessThan(20);
  expect(Math.min(...times.slice(10))).toBeGreaterThanOrEqual(Math.min(full, BUDGET / 2));
});

test("ignores one slow frame", () => {
  const governor = new Governor(BUDGET, 1000, 1);
  for (const ms of [8, 8, 90, 8, 8]) governor.recordMoving(ms);
  expect(governor.movingScale).toBe(1);
});

test("reaches full resolution where every frame seems to take one refresh", () => {
  expect(play(new Governor(BUDGET, 1000, 0.05), 600, () => BUDGET).at(-1)).toBe(1);
});

test("keeps a still short enough for the driver", () => {
  const governor = new Governor(BUDGET, 1000, 0.05);
  play(governor, 3, (scale) => 8000 * scale ** 2);
  expect(8000 * governor.stillScale ** 2).toBeCloseTo(1000);
});
