import { type Diagnostic, fail, warning } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/preprocessor.ts";
import { joinSpans, type SourceFile } from "../../diagnostics/span.ts";
import type { Language } from "../language.ts";
import { lexerOf } from "./lexer.ts";

/** The language that a file's leading `#version` asks for. Any other real version gets the nearest that there is. */
export function declaredLanguageOf(file: SourceFile, warnings: Diagnostic[]): Language | undefined {
  const next = lexerOf(file);
  const hash = next();
  if (hash.text !== "#" || next().text !== "version") return undefined;
  const words = [];
  for (let token = next(); token.gap !== "line"; token = next()) words.push(token);
  const name = words.map(({ text }) => text).join(" ");
  const span = joinSpans(hash, words.at(-1) ?? hash);
  if (name === "100") return { version: 100, isMixed: false };
  if (name === "300 es") return { version: 300, isMixed: false };
  if (!/^((1[1-5]0|330|4[0-6]0)( core| compatibility)?|3[12]0 es)$/.test(name))
    fail(messages.unsupportedVersion(name), span);
  warnings.push(warning(messages.otherVersion(name), span));
  return { version: Number.parseInt(name, 10) < 130 ? 100 : 300, isMixed: true };
}
