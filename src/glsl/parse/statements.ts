import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/syntax.ts";
import { requireVersion300 } from "../language.ts";
import type { Token } from "../preprocess/lexer.ts";
import type { Case, Expression, If, Loop, Statement, Switch } from "./ast.ts";
import type { Cursor } from "./cursor.ts";
import { atDeclaration, parseDeclarator, parsePrecision, parseType, parseVariables } from "./declarations.ts";
import { parseExpression } from "./expressions.ts";

function parseParenthesized(cursor: Cursor): Expression {
  cursor.expect("(");
  const expression = parseExpression(cursor);
  cursor.expect(")");
  return expression;
}

/** Calls `read` until the braces close. */
function withinBraces(cursor: Cursor, read: () => void): void {
  const opening = cursor.token;
  cursor.expect("{");
  while (!cursor.accept("}")) {
    if (cursor.token.kind === "end") fail(messages.unclosedBrace(), opening);
    read();
  }
}

export function parseBlock(cursor: Cursor): Statement[] {
  const body: Statement[] = [];
  withinBraces(cursor, () => body.push(parseStatement(cursor)));
  return body;
}

function parseIf(cursor: Cursor, span: Token): If {
  const arms = [];
  while (cursor.accept("if")) {
    arms.push({ condition: parseParenthesized(cursor), body: parseStatement(cursor) });
    if (!cursor.accept("else")) return { kind: "if", span, arms };
  }
  return { kind: "if", span, arms, otherwise: parseStatement(cursor) };
}

function parseSwitch(cursor: Cursor, span: Token): Switch {
  requireVersion300(cursor.language, "switch", cursor.advance());
  const selector = parseParenthesized(cursor);
  const cases: Case[] = [];
  withinBraces(cursor, () => {
    const start = cursor.token;
    if (cursor.accept("case") || cursor.accept("default")) {
      const value = start.text === "case" ? parseExpression(cursor) : undefined;
      cursor.expect(":");
      if (cases.at(-1)?.body.length !== 0) cases.push({ labels: [], body: [] });
      cases[cases.length - 1].labels.push({ span: cursor.spanFrom(start), value });
    } else {
      (cases.at(-1) ?? fail(messages.statementBeforeLabel(), start)).body.push(parseStatement(cursor));
    }
  });
  const last = cases.at(-1);
  if (last?.body.length === 0) fail(messages.emptyLastCase(), last.labels[0].span);
  return { kind: "switch", span, selector, cases };
}

function parseLoopCondition(cursor: Cursor): Loop["condition"] {
  if (!atDeclaration(cursor)) return parseExpression(cursor);
  const type = parseType(cursor);
  const declarator = parseDeclarator(cursor);
  if (!declarator.initial) cursor.expect("=");
  return { kind: "variables", span: cursor.spanFrom(type.name), type, declarators: [declarator] };
}

function parseLoop(cursor: Cursor): Loop {
  const keyword = cursor.advance();
  const isFor = keyword.text === "for";
  cursor.expect("(");
  const start = isFor ? parseSimpleStatement(cursor) : undefined;
  const condition = isFor && cursor.at(";") ? undefined : parseLoopCondition(cursor);
  if (isFor) cursor.expect(";");
  const step = isFor && !cursor.at(")") ? parseExpression(cursor) : undefined;
  cursor.expect(")");
  return { kind: "loop", span: cursor.spanFrom(keyword), start, condition, step, body: parseStatement(cursor) };
}

function parseSimpleStatement(cursor: Cursor): Statement {
  const span = cursor.token;
  if (cursor.accept(";")) return { kind: "block", span, body: [] };
  if (cursor.at("precision")) return parsePrecision(cursor);
  if (atDeclaration(cursor)) return parseVariables(cursor, parseType(cursor));
  const expression = parseExpression(cursor);
  cursor.expect(";");
  return { kind: "expression", span: expression.span, expression };
}

function parseAnyStatement(cursor: Cursor): Statement {
  const span = cursor.token;
  const keyword = span.text;
  switch (keyword) {
    case "{":
      return { kind: "block", span, body: parseBlock(cursor) };
    case "if":
      return parseIf(cursor, span);
    case "switch":
      return parseSwitch(cursor, span);
    case "for":
    case "while":
      return parseLoop(cursor);
    case "do": {
      cursor.advance();
      const body = parseStatement(cursor);
      cursor.expect("while");
      const condition = parseParenthesized(cursor);
      cursor.expect(";");
      return { kind: "doWhile", span, body, condition };
    }
    case "return": {
      cursor.advance();
      const value = cursor.at(";") ? undefined : parseExpression(cursor);
      cursor.expect(";");
      return { kind: "return", span: cursor.spanFrom(span), value };
    }
    case "break":
    case "continue":
    case "discard":
      cursor.advance();
      cursor.expect(";");
      return { kind: keyword, span };
    case "else":
      return fail(messages.elseWithoutIf(), span);
    default: {
      const isLabel = keyword === "default" || (keyword === "case" && cursor.language.version === 300);
      return isLabel ? fail(messages.labelOutsideSwitch(keyword), span) : parseSimpleStatement(cursor);
    }
  }
}

function parseStatement(cursor: Cursor): Statement {
  const depth = cursor.descend();
  const statement = parseAnyStatement(cursor);
  cursor.depth = depth;
  return statement;
}
