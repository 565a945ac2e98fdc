import { expect, it } from "vitest";
import { tryMutant } from "./mutate.ts";

it("turns damaged projects into valid IR or a diagnostic", async () => {
  const outcomes = new Set<boolean>();
  for (let seed = 0; seed < 1500; seed++) outcomes.add(await tryMutant(seed));
  expect(outcomes.size).toBe(2);
});
