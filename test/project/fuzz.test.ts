import { expect, it } from "vitest";
import { mutantOf, PARSERS, tryMutant } from "./mutate.ts";

it.each(PARSERS)("turns damaged input into valid IR or a diagnostic: %s", async (parser) => {
  const outcomes = new Set<boolean>();
  for (let seed = 0; seed < 400; seed++) outcomes.add(await tryMutant(mutantOf(parser, seed)));
  expect(outcomes.size).toBe(2);
});
