/** The instructions that only compute. They run in every lane, active or not, as they do on a vector unit. */
import { type Arithmetic, type PrimitiveForm, primitiveFormOf } from "../builtins/arithmetic.ts";
import type { Construct, Operation, Statement } from "../ir/nodes.ts";
import { PRIMITIVES } from "../ir/primitives.ts";
import type { Word } from "../ir/words.ts";
import type { Action, Cell, Cells } from "./quad.ts";

/** The bit of a lane's number that changes along each derivative's axis. */
const AXES: Partial<Record<Operation["operation"], number>> = { dFdx: 1, dFdy: 2 };

export const axisOf = (statement: Statement): number | undefined =>
  statement.kind === "operation" ? AXES[statement.operation] : undefined;

function primitive(cells: Cells, { primitive, operands }: PrimitiveForm, result: Cell): Action {
  const evaluate: (a: Word, b: Word, c: Word) => Word = PRIMITIVES[primitive];
  const [a, b = a, c = a] = operands.map((operand) => cells.of(operand));
  // A scalar stands for every component.
  const [strideA, strideB, strideC] = [a, b, c].map(([words]) => (words.length > 1 ? 1 : 0));
  return (mask) => {
    for (let lane = 0; lane < result.length; lane++) {
      const words = result[lane];
      for (let i = 0; i < words.length; i++) {
        words[i] = evaluate(a[lane][i * strideA], b[lane][i * strideB], c[lane][i * strideC]);
      }
    }
    return mask;
  };
}

function derivative(operand: Cell, axis: number, result: Cell): Action {
  return (mask) => {
    result.forEach((words, lane) => {
      const [from, to] = [operand[lane & ~axis], operand[lane | axis]];
      for (let i = 0; i < words.length; i++) words[i] = PRIMITIVES.fsub(to[i], from[i], 0);
    });
    return mask;
  };
}

/** Nothing, for an operation that a function defines. */
export function operation(cells: Cells, statement: Operation, arithmetic: Arithmetic): Action | undefined {
  const axis = axisOf(statement);
  if (axis) return derivative(cells.of(statement.operands[0]), axis, cells.of(statement));
  const form = primitiveFormOf(statement, arithmetic);
  return form && primitive(cells, form, cells.of(statement));
}

export function construct(cells: Cells, { operands }: Construct, result: Cell): Action {
  const parts = operands.map((operand) => cells.of(operand));
  return (mask) => {
    for (let lane = 0; lane < result.length; lane++) {
      const words = result[lane];
      let filled = 0;
      for (const part of parts) for (const word of part[lane]) words[filled++] = word;
      if (filled === 1) words.fill(words[0]);
    }
    return mask;
  };
}
