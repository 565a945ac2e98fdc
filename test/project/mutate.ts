/** Damages valid projects at random. Loading one must give valid IR or a diagnostic that can be shown. */
import { Random } from "../conformance/random.ts";
import { CASES } from "../glsl/cases.ts";
import { refusal, shadertoy } from "../glsl/run.ts";
import { shadertoyProject } from "./samples.ts";

const DIRECTIVES = `#include "b.glsl"
#iChannel0 "c.glsl"
#iChannel1 "sky_{}.png"
#iChannel1::MinFilter "Linear"
#iUniform vec2 at = vec2(1, -2) in { 0, 4 } step 1
#iKeyboard`;

const BUFFERS = `uniform sampler2D u_buffer0, u_tex0; // a.png
uniform vec2 u_tex0Resolution; varying vec2 v_texcoord;
void main() {
#ifdef BUFFER_0
gl_FragColor = texture2D(u_tex0, u_tex0Resolution);
#else
gl_FragColor = texture2D(u_buffer0, v_texcoord) + iChannelTime[0] + iCh0.size.x;
#endif
}`;

const VALID = CASES.filter(({ message }) => !message).map(({ text }) =>
  text.replace("main() {", text.includes("#version 100") ? "$& gl_FragColor;" : "$&"),
);
const usesPreprocessor = (text: string): boolean => /#\s*(?!version)\w/.test(text);

/** The texts to damage, by the parser that they exercise most. */
const ORIGINALS = {
  preprocessor: VALID.filter(usesPreprocessor),
  glsl: VALID.filter((text) => !usesPreprocessor(text)),
  directives: [
    shadertoy("o = texture(iChannel0, at) + texture(iChannel1, o.xyz) * f(float(isKeyDown(Key_A)));", DIRECTIVES),
    BUFFERS,
  ],
  json: [JSON.stringify({ Shader: shadertoyProject("api") }), JSON.stringify({ shaders: [shadertoyProject("site")] })],
};
type Parser = keyof typeof ORIGINALS;
export const PARSERS = Object.keys(ORIGINALS) as Parser[];

const NEIGHBOURS = {
  "b.glsl": "float f(float x) { return x; }",
  "c.glsl": shadertoy("o = texture(iChannel0, p);", '#iChannel0 "self"'),
};

const split = (text: string): string[] => text.match(/[\w.]+|\s+|./gs) ?? [];
const isWord = (piece: string): boolean => /\w/.test(piece);
const ODDITIES = [
  "constructor",
  "__proto__",
  "toString",
  "null",
  "1e99",
  "65536",
  "\\\n",
  "\0",
  "\ud800",
  "main",
  "mainImage",
  "void",
];
const TEXTS = [...CASES.map(({ text }) => text), ...ORIGINALS.directives, ...ORIGINALS.json];
const PIECES = [...new Set(TEXTS.flatMap(split)), ...ODDITIES];

export function mutantOf(parser: Parser, seed: number): string {
  const random = new Random(seed);
  const pieces = split(random.pick(ORIGINALS[parser]));
  // Without its version a file takes the relaxed rules, which reach other code.
  if (pieces[1] === "version" && random.chance(0.3)) pieces.splice(0, pieces.indexOf("\n"));
  for (let edits = 1 + random.below(2); edits > 0; edits--) {
    const at = random.below(pieces.length);
    const like = (from: string[]) => random.pick(from.filter((piece) => isWord(piece) === isWord(pieces[at])));
    const other = random.below(pieces.length);
    random.pick([
      () => pieces.splice(at, 1 + random.below(3)),
      () => pieces.splice(at, 0, random.pick(PIECES)),
      () => pieces.splice(at, 1, like(PIECES)),
      () => pieces.splice(at, 1, like(pieces)),
      () => pieces.splice(at, 1, random.pick(ODDITIES)),
      () => pieces.splice(at, 0, ...pieces.slice(other, other + random.below(12))),
    ])();
  }
  return pieces.join("");
}

/** Throws on a fault, and otherwise says whether the mutant was accepted. */
export const tryMutant = async (mutant: string): Promise<boolean> =>
  (await refusal({ "a.glsl": mutant, ...NEIGHBOURS })) === "accepted";
