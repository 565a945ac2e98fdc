import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/preprocessor.ts";
import { expectedName, expectedToken } from "../../diagnostics/messages/syntax.ts";
import { INT, UINT } from "../../ir/types.ts";
import { type Expression, flattenChain } from "../parse/ast.ts";
import { Cursor } from "../parse/cursor.ts";
import { parseExpression } from "../parse/expressions.ts";
import { endAfter, type Token } from "./lexer.ts";
import type { Macros } from "./macros.ts";

type Arithmetic = Readonly<Record<string, ((a: number, b: number) => number | boolean) | undefined>>;

const UNARY: Arithmetic = { "+": (a) => a, "-": (a) => -a, "~": (a) => ~a, "!": (a) => !a };
const BINARY: Arithmetic = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": Math.imul,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "<<": (a, b) => a << b,
  ">>": (a, b) => a >> b,
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
  "<=": (a, b) => a <= b,
  ">=": (a, b) => a >= b,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "&": (a, b) => a & b,
  "^": (a, b) => a ^ b,
  "|": (a, b) => a | b,
  "&&": (a, b) => a !== 0 && b !== 0,
  "||": (a, b) => a !== 0 || b !== 0,
};

function evaluate(node: Expression, macros: Macros): number {
  const apply = (table: Arithmetic, operator: Token, a: number, b = 0): number =>
    Number((table[operator.text] ?? fail(messages.badCondition(), operator))(a, b)) | 0;

  if (node.kind === "name") fail(messages.undefinedInCondition(node.span.text, macros.defined.keys()), node.span);
  if (node.kind === "literal" && (node.value.type === INT || node.value.type === UINT)) return node.value.words[0];
  if (node.kind === "unary") return apply(UNARY, node.operator, evaluate(node.operand, macros));
  if (node.kind !== "binary") fail(messages.badCondition(), node.span);
  const { first, links } = flattenChain(node);
  let left = evaluate(first, macros);
  for (const { operator, right: operand } of links) {
    const right = operator.text === (left ? "||" : "&&") ? 0 : evaluate(operand, macros);
    if (right === 0 && (operator.text === "/" || operator.text === "%")) fail(messages.divisionByZero(), operator);
    left = apply(BINARY, operator, left, right);
  }
  return left;
}

/** The values of the integer expressions, from one to `most`, that follow a directive's name in `line`. */
export function evaluateDirective(line: readonly Token[], macros: Macros, most = 1): number[] {
  const expander = macros.expanderOf(line);
  const directive = expander.nextUnexpanded();
  const tokens: Token[] = [];
  for (let token = expander.next(); token.kind !== "end"; token = expander.next()) {
    if (token.text === "defined") {
      const first = expander.nextUnexpanded();
      const name = first.text === "(" ? expander.nextUnexpanded() : first;
      if (name.kind !== "word") fail(expectedName(name.text), name);
      const closing = first === name ? undefined : expander.nextUnexpanded();
      if (closing && closing.text !== ")") fail(expectedToken(")", closing.text), closing);
      token = { ...token, kind: "number", text: macros.has(name.text) ? "1" : "0" };
    }
    tokens.push(token);
  }
  const cursor = new Cursor([...tokens, endAfter(line[line.length - 1])], { version: 300, isMixed: true });
  const values: number[] = [];
  do {
    if (values.length === most) cursor.fail(messages.textAfterDirective(directive.text));
    values.push(evaluate(parseExpression(cursor), macros));
  } while (cursor.token.kind !== "end");
  return values;
}
