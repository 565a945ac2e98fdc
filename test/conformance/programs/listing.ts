import type { Block, IrFunction, Place, Statement, Step, Value } from "../../../src/ir/nodes.ts";
import { nameOf } from "../../../src/ir/types.ts";
import { blocksOf, operandsOf, reachOf } from "../../../src/ir/walk.ts";
import { describeValue } from "../trials.ts";

/** Lists IR exactly as it stands, one statement to a line, for reading a fault's smallest program. */
export function listingOf(root: IrFunction): string {
  const numbers = new Map<object, number>();
  const numberOf = (node: object): number => numbers.get(node) ?? numbers.set(node, numbers.size).get(node);
  const variable = (it: Place["variable"]): string => `${it.name}_${numberOf(it)}`;
  const step = (it: Step): string => `[${it.kind === "index" ? operand(it.index) : Object.values(it)[1]}]`;

  function operand(it: Value | Place): string {
    if (it.kind === "place") return variable(it.variable) + it.path.map(step).join("");
    return it.kind === "constant" ? describeValue(it.type, it.words) : `%${numberOf(it)}`;
  }

  function headOf(it: Statement): string {
    if (it.kind === "extract") return operand(it.base) + step(it.step);
    if (it.kind === "load") return operand(it.place);
    if (it.kind === "store") return `${operand(it.place)} = ${operand(it.value)}`;
    const operands = (it.kind === "call" ? it.operands : operandsOf(it)).map(operand).join(", ");
    if (it.kind === "declare") return `declare ${nameOf(it.variable.type)} ${variable(it.variable)}(${operands})`;
    return `${it.operation ?? it.mode ?? it.callee?.name ?? it.buffer?.name ?? it.kind}(${operands})`;
  }

  const linesOf = (block: Block): string[] =>
    block.flatMap((it) => [
      "type" in it ? `${nameOf(it.type)} %${numberOf(it)} = ${headOf(it)}` : headOf(it),
      ...blocksOf(it).flatMap(braced),
    ]);
  const braced = (block: Block): string[] =>
    block.length ? ["{", ...linesOf(block).map((line) => `  ${line}`), "}"] : ["{}"];

  return Array.from(reachOf(root).functions, ({ name, parameters, result, body }) => {
    const list = parameters.map((it) => `${it.direction} ${nameOf(it.type)} ${variable(it)}`).join(", ");
    return `${nameOf(result)} ${name}(${list}) ${braced(body).join("\n")}`;
  }).join("\n");
}
