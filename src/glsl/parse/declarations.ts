import { fail } from "../../diagnostics/diagnostic.ts";
import { misplacedQualifier } from "../../diagnostics/messages/glsl.ts";
import * as messages from "../../diagnostics/messages/syntax.ts";
import { RESERVED_WORDS, requireVersion300 } from "../language.ts";
import type { Token } from "../preprocess/lexer.ts";
import type { Brackets, Declarator, ParameterSyntax, Precision, Qualifiers, TypeSyntax, Variables } from "./ast.ts";
import type { Cursor } from "./cursor.ts";
import { parseAssignment } from "./expressions.ts";

const STORAGES = ["uniform", "varying", "attribute", "in", "out", "inout"];
const PRECISIONS = ["lowp", "mediump", "highp"];
/** Qualifiers come in this order, with at most one from each group. */
const GROUPS = [["invariant"], ["layout"], ["flat", "smooth"], ["centroid"], ["const"], STORAGES, PRECISIONS];
const RANKS = new Map(GROUPS.flatMap((group, rank) => group.map((qualifier) => [qualifier, rank])));
const LAYOUTS = ["location", "shared", "packed", "std140", "row_major", "column_major"];

/** `layout`, `smooth` and `centroid` are ordinary names in GLSL ES 1.00, so what follows decides. */
function atQualifier(cursor: Cursor): boolean {
  if (!RANKS.has(cursor.token.text)) return false;
  if (cursor.at("layout")) return cursor.peek(1).text === "(" && cursor.language.version === 300;
  return cursor.peek(1).kind === "word" || cursor.peek(1).text === ";";
}

/** Types are not known yet, but no expression has a word after `name` or `name[…]`. */
export function atDeclaration(cursor: Cursor): boolean {
  if (cursor.token.kind !== "word") return false;
  if (cursor.at("struct") || atQualifier(cursor)) return true;
  // `float, x;` is in the grammar, and golfed shaders use it.
  if (cursor.peek(1).text === ",")
    return RESERVED_WORDS[cursor.language.version].has(cursor.token.text) && !/true|false/.test(cursor.token.text);
  let ahead = 1;
  for (let open = 0; open > 0 || cursor.peek(ahead).text === "["; ahead++) {
    const { text, kind } = cursor.peek(ahead);
    if (kind === "end") return false;
    open += Number(text === "[") - Number(text === "]");
  }
  return cursor.peek(ahead).kind === "word";
}

/** Returns the location, which is all that matters of a layout. */
function parseLayout(cursor: Cursor): number | undefined {
  cursor.expect("(");
  const values = cursor.listUntil(")", () => {
    const name = cursor.word();
    if (!LAYOUTS.includes(name.text)) fail(misplacedQualifier(name.text), name);
    if (name.text !== "location") return undefined;
    cursor.expect("=");
    if (cursor.token.kind !== "number") cursor.fail(messages.expectedExpression(cursor.token.text));
    return Number.parseInt(cursor.advance().text, 10);
  });
  return values.findLast((value) => value !== undefined);
}

export function parseQualifiers(cursor: Cursor): Qualifiers {
  const all: Token[] = [];
  let location: number | undefined;
  while (atQualifier(cursor)) {
    const [earlier, qualifier] = [all.at(-1), cursor.advance()];
    if (earlier && Number(RANKS.get(earlier.text)) >= Number(RANKS.get(qualifier.text))) {
      fail(messages.qualifierOrder(qualifier.text, earlier.text), qualifier);
    }
    if (qualifier.text === "layout") location = parseLayout(cursor);
    all.push(qualifier);
  }
  const among = (group: readonly string[]): Token | undefined => all.find(({ text }) => group.includes(text));
  return { all, isConst: !!among(["const"]), storage: among(STORAGES), precision: among(PRECISIONS), location };
}

function parseBrackets(cursor: Cursor): Brackets | undefined {
  const start = cursor.token;
  if (!cursor.accept("[")) return undefined;
  const length = cursor.at("]") ? undefined : parseAssignment(cursor);
  cursor.expect("]");
  if (cursor.at("[")) cursor.fail(messages.arrayOfArrays());
  return { span: cursor.spanFrom(start), length };
}

export function parseMembers(cursor: Cursor): Variables[] {
  const depth = cursor.descend();
  const members: Variables[] = [];
  cursor.expect("{");
  do {
    const type = parseType(cursor);
    if (cursor.at(";")) cursor.fail(messages.expectedName(";"));
    members.push(parseVariables(cursor, type));
  } while (!cursor.accept("}"));
  cursor.depth = depth;
  return members;
}

export function parseType(cursor: Cursor, qualifiers = parseQualifiers(cursor)): TypeSyntax {
  if (cursor.token.kind !== "word") cursor.fail(messages.expectedType(cursor.token.text));
  let name = cursor.advance();
  let members: Variables[] | undefined;
  if (name.text === "struct") {
    if (!cursor.at("{")) name = cursor.name();
    members = parseMembers(cursor);
  }
  const brackets = parseBrackets(cursor);
  if (brackets) requireVersion300(cursor.language, `${name.text}[…]`, brackets.span);
  return { qualifiers, name, members, brackets };
}

export function parseDeclarator(cursor: Cursor): Declarator {
  const name = cursor.name();
  const brackets = parseBrackets(cursor);
  if (cursor.at("(")) cursor.fail(messages.localFunction(), name);
  if (!cursor.accept("=")) return { name, brackets };
  if (cursor.at("{")) cursor.fail(messages.braceInitializer());
  return { name, brackets, initial: parseAssignment(cursor) };
}

export function parseVariables(cursor: Cursor, type: TypeSyntax): Variables {
  cursor.accept(",");
  const declarators = cursor.listUntil(";", () => parseDeclarator(cursor));
  return { kind: "variables", span: cursor.spanFrom(type.name), type, declarators };
}

export function parseParameter(cursor: Cursor): ParameterSyntax {
  const type = parseType(cursor);
  const name = cursor.token.kind === "word" ? cursor.name() : undefined;
  return { type, name, brackets: parseBrackets(cursor) };
}

export function parsePrecision(cursor: Cursor): Precision {
  const start = cursor.advance();
  if (!PRECISIONS.includes(cursor.token.text)) cursor.fail(messages.expectedToken("highp", cursor.token.text));
  cursor.advance();
  const type = cursor.word();
  cursor.expect(";");
  return { kind: "precision", span: cursor.spanFrom(start), type };
}
