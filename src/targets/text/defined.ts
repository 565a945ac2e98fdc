import { definitionOf } from "../../builtins/definitions.ts";
import type { IrFunction } from "../../ir/nodes.ts";
import { nameOf } from "../../ir/types.ts";
import { call } from "./code.ts";
import type { Spelling } from "./spelling.ts";

/** Writes out the definition that the CPU runs. This has a file to itself because pages must not load those. */
export const defined: Spelling = ({ instruction, operation, type, operands, helper }) => {
  const key = [operation, ...operands.map((operand) => nameOf(operand.type))].join("_");
  const define = (): IrFunction => ({
    ...definitionOf(instruction),
    name: `${operation}_${nameOf(type)}`,
  });
  return call(helper(key, define), ...operands);
};
