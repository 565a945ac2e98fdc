import type { Operation, Value } from "../ir/nodes.ts";
import { primitiveOf } from "../ir/operations.ts";
import type { Primitive } from "../ir/primitives.ts";

/** `portable` rounds after every operation, on any machine. `fused` rounds a * b + c once, as FMA hardware does. */
export type Arithmetic = "portable" | "fused";

export interface PrimitiveForm {
  readonly primitive: Primitive;
  readonly operands: readonly Value[];
}

const isProduct = (value: Value): value is Operation => value.kind === "operation" && value.operation === "mul";

/**
 * The primitive that computes an operation component by component, if one does. The choice rests on the operation's own
 * text and on nothing that inlining or folding reveals, so equal inputs give equal bits at every call site.
 */
export function primitiveFormOf(
  { operation, operands, isUnfused, trustsSecond }: Operation,
  arithmetic: Arithmetic,
): PrimitiveForm | undefined {
  const [a, b] = operands;
  const primitive = primitiveOf(operation, a.type);
  if (!primitive) return undefined;
  // GPUs ignore a NaN in min and max, and shaders rely on max(x, 0.) to remove one. The first operand wins.
  if ((primitive === "fmin" || primitive === "fmax") && (trustsSecond || b.kind === "constant"))
    return { primitive, operands: [b, a] };
  if (arithmetic === "fused" && !isUnfused && (primitive === "fadd" || primitive === "fsub")) {
    if (isProduct(b)) return { primitive: primitive === "fadd" ? "fmadd" : "fnmadd", operands: [...b.operands, a] };
    if (isProduct(a)) return { primitive: primitive === "fadd" ? "fmadd" : "fmsub", operands: [...a.operands, b] };
  }
  return { primitive, operands };
}
