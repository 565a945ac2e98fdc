import { describe, expect, it } from "vitest";
import { CPU_TARGETS } from "./cpu.ts";
import { OPERATION_NAMES } from "./overloads.ts";
import { disagreementsOn } from "./suite.ts";

describe.each(CPU_TARGETS)("$name", (target) => {
  it.each(OPERATION_NAMES)("gives the interpreter's bits for %s", async (operation) => {
    expect((await disagreementsOn(operation, target)).slice(0, 5)).toEqual([]);
  });
});
