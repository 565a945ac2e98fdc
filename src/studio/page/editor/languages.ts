import {
  type Completion,
  type CompletionSource,
  completeAnyWord,
  completeFromList,
  ifNotIn,
} from "@codemirror/autocomplete";
import { javascript } from "@codemirror/lang-javascript";
import {
  continuedIndent,
  delimitedIndent,
  foldInside,
  foldNodeProp,
  indentNodeProp,
  LRLanguage,
} from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { parser } from "lezer-glsl";
import { BUILTINS } from "../../../glsl/lower/builtins.ts";
import { TEXTURE_BUILTINS } from "../../../glsl/lower/textures.ts";
import { BUILTIN_TYPES } from "../../../glsl/lower/types.ts";
import * as language from "../../../index.ts";
import { SHADERTOY } from "../../../project/conventions.ts";

const glsl = LRLanguage.define({
  name: "glsl",
  parser: parser.configure({
    props: [
      indentNodeProp.add({
        "CompoundStatement FieldDeclarationList": delimitedIndent({ closing: "}" }),
        IfStatement: continuedIndent({ except: /^\s*({|else\b)/ }),
        Statement: continuedIndent({ except: /^\s*{/ }),
      }),
      foldNodeProp.add({ "CompoundStatement FieldDeclarationList": foldInside }),
    ],
  }),
  languageData: { commentTokens: { line: "//", block: { open: "/*", close: "*/" } }, indentOnInput: /^\s*[{}]$/ },
});

const completionsOf = (type: string, labels: Iterable<string>): Completion[] =>
  Array.from(labels, (label) => ({ label, type }));

const inCode = (source: CompletionSource): Extension => {
  const data = [{ autocomplete: ifNotIn(["LineComment", "BlockComment", "String", "Number"], source) }];
  return EditorState.languageData.of(() => data);
};

/** The words come from the compiler's own tables. */
const GLSL = [
  glsl,
  inCode(completeAnyWord),
  inCode(
    completeFromList([
      ...completionsOf("function", new Set([...BUILTINS.keys(), ...TEXTURE_BUILTINS.keys()])),
      ...completionsOf("type", BUILTIN_TYPES.keys()),
      ...Object.entries(SHADERTOY).map(([label, [detail]]) => ({ label, detail, type: "variable" })),
    ]),
  ),
];

/** What may follow a dot: the methods of shapes and of formulas. */
function* methodsOf(...values: readonly object[]): Generator<string> {
  for (const value of values) {
    for (let at = Object.getPrototypeOf(value); at !== Object.prototype; at = Object.getPrototypeOf(at)) {
      yield* Object.getOwnPropertyNames(at).filter((name) => !(name in Object.prototype));
    }
  }
}

const methods = completeFromList(
  completionsOf("method", new Set(methodsOf(language.sphere(1), language.circle(1), language.time))),
);
const names = completeFromList(completionsOf("function", Object.keys(language)));

const TYPESCRIPT = [
  javascript({ typescript: true }),
  inCode((context) => (context.matchBefore(/\.\w*/) ? methods : names)(context)),
];

export const languageOf = (name: string): Extension => (/\.([cm]?[jt]sx?|json)$/i.test(name) ? TYPESCRIPT : GLSL);
