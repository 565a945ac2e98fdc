import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/glsl.ts";
import type { Expr, Operand } from "../../ir/expr.ts";
import {
  type BasicType,
  isBasic,
  type MatrixType,
  partCountOf,
  partTypeOf,
  type ScalarKind,
  sizeOf,
  vectorOf,
} from "../../ir/types.ts";
import type { Call } from "../parse/ast.ts";
import { type Context, expectType } from "./context.ts";
import { type GlslType, isOpaque, spell } from "./types.ts";

const CONVERSIONS = { float: "toFloat", int: "toInt", uint: "toUint", bool: "toBool" } as const;

const upTo = (length: number): number[] => Array.from({ length }, (_, i) => i);

/** The first `count` scalars of the operands, as scalars and vectors of `kind`. */
function take(operands: readonly Expr[], count: number, kind: ScalarKind): Expr[] {
  const taken: Expr[] = [];
  let wanted = count;
  for (const whole of operands.flatMap((operand) => (operand.type.kind === "matrix" ? operand.parts() : operand))) {
    if (wanted === 0) break;
    const part = sizeOf(whole.type) > wanted ? whole.swizzle(upTo(wanted)) : whole;
    wanted -= sizeOf(part.type);
    taken.push((part.type as BasicType).scalar === kind ? part : part[CONVERSIONS[kind]]());
  }
  return taken;
}

function constructMatrix(context: Context, type: MatrixType, operands: readonly Expr[]): Expr {
  const column = vectorOf("float", type.rows);
  const fill = (cell: (column: number, row: number) => Operand): Expr => {
    const columns = upTo(type.columns).map((c) => upTo(type.rows).map((r) => cell(c, r)));
    return context.construct(
      type,
      columns.map((cells) => context.construct(column, cells)),
    );
  };
  const [first] = operands;
  const source = first.type;
  if (source === type) return first;
  if (source.kind === "matrix") {
    return fill((c, r) => (c < source.columns && r < source.rows ? first.at(c).at(r) : Number(c === r)));
  }
  const parts = take(operands, sizeOf(type), "float");
  if (parts.every((part) => part.type === column)) return context.construct(type, parts);
  const scalars = parts.flatMap((part) => part.parts());
  return fill((c, r) => (scalars.length > 1 ? scalars[c * type.rows + r] : c === r ? scalars[0] : 0));
}

export function construct(
  context: Context,
  type: GlslType,
  operands: readonly Expr[],
  { operands: nodes, span }: Call,
): Expr {
  const name = spell(type);
  if (isOpaque(type) || type.kind === "void") fail(messages.notConstructible(name), span);
  if (!isBasic(type)) {
    const count = partCountOf(type);
    if (operands.length !== count) fail(messages.componentCount(name, count, operands.length), span);
    return context.construct(
      type,
      operands.map((operand, i) => expectType(operand, partTypeOf(type, i), nodes[i].span)),
    );
  }

  const size = sizeOf(type);
  let [given, beforeLast] = [0, 0];
  operands.forEach((operand, i) => {
    if (!isBasic(operand.type)) fail(messages.badComponent(name, spell(operand.type)), nodes[i].span);
    if (type.kind === "matrix" && operand.type.kind === "matrix" && operands.length > 1) {
      fail(messages.matrixAmongArguments(), nodes[i].span);
    }
    [beforeLast, given] = [given, given + sizeOf(operand.type)];
  });
  const fillsAlone = given === 1 || (type.kind === "matrix" && operands[0]?.type.kind === "matrix");
  if (beforeLast >= size || (given < size && !fillsAlone)) fail(messages.componentCount(name, size, given), span);
  if (type.kind === "matrix") return constructMatrix(context, type, operands);
  return context.construct(type, take(operands, size, type.scalar));
}
