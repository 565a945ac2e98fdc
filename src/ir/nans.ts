import type { IrFunction, Operation, Statement, Value, Variable } from "./nodes.ts";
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
  const doubtful = new Set<Statement | Value | Variable>();
  const hasDoubt = (value: Value): boolean => doubtful.has(value);
  const mayGiveNan = (operation: Operation): boolean => {
    const { operation: name, operands } = operation;
    if (name !== "min" && name !== "max") return name !== "clamp" && (isPartial(operation) || operands.some(hasDoubt));
    return operands.every(hasDoubt);
  };
  walk(fn.body, (statement) => {
    switch (statement.kind) {
      case "operation":
        if (statement.operation === "min" || statement.operation === "max")
          statement.trustsSecond = hasDoubt(statement.operands[0]) && !hasDoubt(statement.operands[1]);
        if (mayGiveNan(statement)) doubtful.add(statement);
        break;
      case "load":
        if (doubtful.has(statement.place.variable)) doubtful.add(statement);
        break;
      case "call":
        if (doubtfulFunctions.has(statement.callee) || operandsOf(statement).some(hasDoubt)) doubtful.add(statement);
        break;
      default:
        if (!operandsOf(statement).some(hasDoubt)) break;
        if (statement.kind === "return") doubtfulFunctions.add(fn);
        else if (statement.kind === "store") doubtful.add(statement.place.variable);
        else doubtful.add(statement.kind === "declare" ? statement.variable : statement);
    }
  });
}
