import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/syntax.ts";
import { constantOfWords } from "../../ir/constants.ts";
import type { Constant } from "../../ir/nodes.ts";
import { BOOL, FLOAT, INT, UINT } from "../../ir/types.ts";
import { FALSE, TRUE, wordOfFloat } from "../../ir/words.ts";
import { type Language, requireVersion300 } from "../language.ts";
import type { Token } from "../preprocess/lexer.ts";
import type { Expression } from "./ast.ts";
import type { Cursor } from "./cursor.ts";

/** From the loosest to the tightest. */
const LEVELS = ["||", "^^", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"];
const PRECEDENCE = new Map(LEVELS.flatMap((level, i) => level.split(" ").map((operator) => [operator, i + 1])));
const ASSIGNMENTS = new Set(["=", "+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "&=", "^=", "|="]);
const PREFIXES = new Set(["+", "-", "!", "~", "++", "--"]);
const STATEMENT_WORDS = new Set("if else for while do return break continue discard const".split(" "));

const FLOAT_LITERAL = /^(?:(?:\d+\.\d*|\.\d+)(?:e[+-]?\d+)?|\d+e[+-]?\d+)f?$/i;
const INTEGER_LITERAL = /^(?:0x[\da-f]+|0[0-7]*|[1-9]\d*)u?$/i;

function parseNumber(token: Token, language: Language): Constant {
  const { text } = token;
  if (FLOAT_LITERAL.test(text)) {
    if (/f$/i.test(text)) requireVersion300(language, text, token);
    return constantOfWords(FLOAT, [wordOfFloat(Number.parseFloat(text))]);
  }
  if (!INTEGER_LITERAL.test(text)) fail(messages.badNumber(text), token);
  const value = Number.parseInt(text, /^0x/i.test(text) ? 16 : text[0] === "0" ? 8 : 10);
  if (value > 0xffffffff) fail(messages.integerTooLarge(text), token);
  const isUnsigned = /u$/i.test(text);
  if (isUnsigned) requireVersion300(language, text, token);
  return constantOfWords(isUnsigned ? UINT : INT, [value | 0]);
}

function parsePrimary(cursor: Cursor): Expression {
  const span = cursor.token;
  if (cursor.accept("(")) {
    const inner = parseExpression(cursor);
    cursor.expect(")");
    return inner;
  }
  if (span.kind === "number") return { kind: "literal", span, value: parseNumber(cursor.advance(), cursor.language) };
  if (span.kind !== "word" || STATEMENT_WORDS.has(span.text)) cursor.fail(messages.expectedExpression(span.text));
  cursor.advance();
  if (span.text !== "true" && span.text !== "false") return { kind: "name", span };
  return { kind: "literal", span, value: constantOfWords(BOOL, [span.text === "true" ? TRUE : FALSE]) };
}

function parsePostfix(cursor: Cursor): Expression {
  const start = cursor.token;
  let base = parsePrimary(cursor);
  for (; ; cursor.descend()) {
    if (cursor.accept("(")) {
      const operands = cursor.callList(() => parseAssignment(cursor));
      base = { kind: "call", span: cursor.spanFrom(start), callee: base, operands };
    } else if (cursor.accept(".")) {
      const name = cursor.word();
      base = { kind: "member", span: cursor.spanFrom(start), base, name };
    } else if (cursor.accept("[")) {
      const index = cursor.at("]") ? undefined : parseExpression(cursor);
      cursor.expect("]");
      base = { kind: "index", span: cursor.spanFrom(start), base, index };
    } else if (cursor.at("++") || cursor.at("--")) {
      const operator = cursor.advance();
      base = { kind: "increment", span: cursor.spanFrom(start), operator, target: base, isPrefix: false };
    } else {
      return base;
    }
  }
}

function parseUnary(cursor: Cursor): Expression {
  if (!PREFIXES.has(cursor.token.text)) return parsePostfix(cursor);
  const operator = cursor.advance();
  cursor.descend();
  const operand = parseUnary(cursor);
  const span = cursor.spanFrom(operator);
  if (operator.text.length === 1) return { kind: "unary", span, operator, operand };
  return { kind: "increment", span, operator, target: operand, isPrefix: true };
}

/** Operators that bind more tightly than `looser`. */
function parseBinary(cursor: Cursor, looser: number): Expression {
  const { token: start, depth } = cursor;
  let left = parseUnary(cursor);
  for (;;) {
    cursor.depth = depth;
    const precedence = PRECEDENCE.get(cursor.token.text) ?? 0;
    if (precedence <= looser) return left;
    const operator = cursor.advance();
    cursor.descend();
    const right = parseBinary(cursor, precedence);
    left = { kind: "binary", span: cursor.spanFrom(start), operator, left, right };
  }
}

/** An expression without a comma at its top. */
export function parseAssignment(cursor: Cursor): Expression {
  const start = cursor.token;
  const depth = cursor.descend();
  let node = parseBinary(cursor, 0);
  if (cursor.accept("?")) {
    const accept = parseExpression(cursor);
    cursor.expect(":");
    const reject = parseAssignment(cursor);
    node = { kind: "conditional", span: cursor.spanFrom(start), condition: node, accept, reject };
  } else if (ASSIGNMENTS.has(cursor.token.text)) {
    const operator = cursor.advance();
    const value = parseAssignment(cursor);
    node = { kind: "assignment", span: cursor.spanFrom(start), operator, target: node, value };
  }
  cursor.depth = depth;
  return node;
}

export function parseExpression(cursor: Cursor): Expression {
  const start = cursor.token;
  let left = parseAssignment(cursor);
  while (cursor.at(",")) {
    const operator = cursor.advance();
    const right = parseAssignment(cursor);
    left = { kind: "binary", span: cursor.spanFrom(start), operator, left, right };
  }
  return left;
}
