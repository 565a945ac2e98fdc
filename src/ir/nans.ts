import type { IrFunction, Operation, Value, Variable } from "./nodes.ts";
import type { OperationName } from "./operations.ts";
import { operandsOf, walk } from "./walk.ts";

/** Each gives NaN for some operands that are not NaN. */
const PARTIAL: ReadonlySet<OperationName> = new Set<OperationName>([
  ...(["div", "mod", "sqrt", "inversesqrt", "normalize", "pow", "log", "log2"] as const),
  ...(["sin", "cos", "tan", "asin", "acos", "acosh", "atanh"] as const),
]);

const doubtfulFunctions = new WeakSet<IrFunction>();

const isPartial = ({ operation, operands }: Operation): boolean =>
  PARTIAL.has(operation) && !((operation === "div" || operation === "mod") && operands[1].kind === "constant");

/**
 * GPUs ignore a NaN in `min` and `max`, and a CPU ignores one only in the second operand; ignoring either would take
 * three instructions for one. So where only the first operand comes from something that makes NaNs, this marks the two
 * to change places. A function's callees must have been marked before it.
 */
export function markDoubtfulOperands(fn: IrFunction): void {
  const doubtful = new Set<Value | Variable>();
  walk(fn.body, (statement) => {
    const doubts = operandsOf(statement).map((operand) => doubtful.has(operand));
    const [first, second] = doubts;
    let isDoubtful = doubts.includes(true);
    if (statement.kind === "operation" && (statement.operation === "min" || statement.operation === "max")) {
      statement.trustsSecond = first && !second;
      isDoubtful = first && second;
    } else if (statement.kind === "operation") {
      isDoubtful = statement.operation !== "clamp" && (isDoubtful || isPartial(statement));
    } else if (statement.kind === "call") isDoubtful ||= doubtfulFunctions.has(statement.callee);
    else if (statement.kind === "load") isDoubtful = doubtful.has(statement.place.variable);
    if (!isDoubtful) return;
    if (statement.kind === "return") doubtfulFunctions.add(fn);
    else if (statement.kind === "store") doubtful.add(statement.place.variable);
    else doubtful.add(statement.kind === "declare" ? statement.variable : (statement as Value));
  });
}
