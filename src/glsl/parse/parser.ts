import { fail, MarchlightError } from "../../diagnostics/diagnostic.ts";
import { outsideFunction } from "../../diagnostics/messages/syntax.ts";
import { type Language, RESERVED_WORDS, requireVersion300 } from "../language.ts";
import type { Token } from "../preprocess/lexer.ts";
import type { Declaration, FunctionSyntax, Statement, TypeSyntax, UniformBlock } from "./ast.ts";
import { Cursor } from "./cursor.ts";
import {
  parseDeclarator,
  parseMembers,
  parseParameter,
  parsePrecision,
  parseQualifiers,
  parseType,
  parseVariables,
} from "./declarations.ts";
import { parseBlock } from "./statements.ts";

/** After a syntax error only the braces can be trusted, so reading goes on from the function's end. */
function parseBody(cursor: Cursor): Statement[] {
  const { token: span, position } = cursor;
  try {
    return parseBlock(cursor);
  } catch (error) {
    if (!(error instanceof MarchlightError) || span.text !== "{" || !cursor.leaveBraces(position)) throw error;
    return [{ kind: "unreadable", span, error }];
  }
}

function parseFunction(cursor: Cursor, result: TypeSyntax): FunctionSyntax {
  const name = cursor.name();
  cursor.expect("(");
  const parameters = cursor.callList(() => parseParameter(cursor));
  const body = cursor.accept(";") ? undefined : parseBody(cursor);
  return { kind: "function", span: cursor.spanFrom(result.name), result, name, parameters, body };
}

function parseUniformBlock(cursor: Cursor): UniformBlock {
  const name = cursor.name();
  requireVersion300(cursor.language, `uniform ${name.text} {…}`, name);
  const members = parseMembers(cursor);
  const instance = cursor.at(";") ? undefined : parseDeclarator(cursor);
  cursor.expect(";");
  return { kind: "uniformBlock", span: name, name, members, instance };
}

/** Whether what follows could only be part of a function's body. */
const atStatement = (cursor: Cursor): boolean =>
  /^(}|if|else|for|while|return)$/.test(cursor.token.text) ||
  (!RESERVED_WORDS[cursor.language.version].has(cursor.token.text) && /^(\.|[-+*/]?=)$/.test(cursor.peek(1).text));

/** Gives nothing for what has no effect here: a default layout, `invariant x;` and a stray semicolon. */
function parseDeclaration(cursor: Cursor): Declaration | undefined {
  if (atStatement(cursor)) fail(outsideFunction(), cursor.token);
  if (cursor.at("precision")) return parsePrecision(cursor);
  const qualifiers = parseQualifiers(cursor);
  if (qualifiers.all.at(-1)?.text === "invariant" && cursor.peek(1).kind === "punctuation") {
    cursor.listUntil(";", () => cursor.name());
    return undefined;
  }
  if (cursor.accept(";")) return undefined;
  const isBlock = qualifiers.storage?.text === "uniform" && !cursor.at("struct") && cursor.peek(1).text === "{";
  if (isBlock) return parseUniformBlock(cursor);
  const type = parseType(cursor, qualifiers);
  return cursor.peek(1).text === "(" ? parseFunction(cursor, type) : parseVariables(cursor, type);
}

/** Gives each declaration as soon as it is read, so that errors are found in the order of the text. */
export function* parse(tokens: readonly Token[], language: Language): Generator<Declaration> {
  const cursor = new Cursor(tokens, language);
  while (cursor.token.kind !== "end") {
    const declaration = parseDeclaration(cursor);
    if (declaration) yield declaration;
  }
}
