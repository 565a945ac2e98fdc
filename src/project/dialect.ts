/** Tells Shadertoy's dialect from glslCanvas's, and preprocesses a file accordingly. */
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { SourceFile } from "../diagnostics/span.ts";
import { HOST_FILE } from "../glsl/host.ts";
import type { Language } from "../glsl/language.ts";
import { type Token, tokenize } from "../glsl/preprocess/lexer.ts";
import { type Preprocessed, preprocess } from "../glsl/preprocess/preprocessor.ts";
import { declaredLanguageOf } from "../glsl/preprocess/version.ts";
import { Directives } from "./directives.ts";
import { readInclude } from "./files.ts";
import type { ProjectOptions } from "./options.ts";

export interface ShaderText extends Preprocessed {
  readonly language: Language;
  readonly directives: Directives;
}

const definesMain = (tokens: readonly Token[]): boolean =>
  tokens.some(({ text }, i) => text === "main" && tokens[i - 1]?.text === "void" && tokens[i + 1].text === "(");

/**
 * Macros and includes can define the entry point, and the dialect decides some macros. So the raw text gives a guess,
 * and the rare file that proves it wrong is read again.
 */
export function readShaderText(file: SourceFile, options: ProjectOptions): ShaderText {
  const warnings: Diagnostic[] = [];
  const declared = declaredLanguageOf(file, warnings);
  const readAs = (hasMain: boolean): ShaderText => {
    const fallback: Language = { version: hasMain ? 100 : 300, isMixed: true };
    const language = hasMain && declared ? declared : fallback;
    const directives = new Directives();
    const preprocessed = preprocess([file], {
      language,
      defines: options.defines ?? {},
      flags: hasMain ? ["HW_PERFORMANCE"] : ["HW_PERFORMANCE", "SHADER_TOY"],
      include: (path, directive) => readInclude(path, directive, options),
      directives,
    });
    return {
      ...preprocessed,
      // The extension drops `#version`.
      language: directives.isUsed ? { ...language, isMixed: true } : language,
      directives,
      warnings: [...warnings, ...preprocessed.warnings],
    };
  };
  const guess = /\bvoid\s+main\b/.test(file.text) || (declared !== undefined && !file.text.includes("mainImage"));
  const text = readAs(guess);
  const hasMain =
    definesMain(text.tokens) || (guess && !!declared && !text.tokens.some(({ text }) => text === "mainImage"));
  return hasMain === guess ? text : readAs(hasMain);
}

/** Until 2020 the site called `mainImage` below the shader, so it could be a macro with no function behind it. */
export function withMacroEntry({ tokens, macros }: Preprocessed): readonly Token[] {
  if (!macros.has("mainImage") || tokens.some(({ text }) => text === "mainImage")) return tokens;
  const lex = (text: string): Token[] => tokenize({ name: HOST_FILE, text });
  return [
    ...tokens.slice(0, -1),
    ...lex("void mainImage(out vec4 gl_Color, vec2 gl_Pixel) {").slice(0, -1),
    ...macros.expand(lex("mainImage(gl_Color, gl_FragCoord.xy); }").slice(0, -1)),
    ...tokens.slice(-1),
  ];
}
