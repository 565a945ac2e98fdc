import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/syntax.ts";
import type { Span } from "../diagnostics/span.ts";

export interface Language {
  /** Decides `__VERSION__`, the reserved words and what may be redefined. */
  readonly version: 100 | 300;
  /** Adds what the other version has, as hosts do for a file that names no version. */
  readonly isMixed: boolean;
}

export const has = ({ version, isMixed }: Language, wanted: Language["version"]): boolean =>
  isMixed || version === wanted;

export function requireVersion300(language: Language, feature: string, span: Span): void {
  if (!has(language, 300)) fail(messages.needsVersion300(feature), span);
}

const RESERVED = `attribute const uniform varying break continue do for while if else in out inout float int void bool
  true false lowp mediump highp precision invariant discard return mat2 mat3 mat4 vec2 vec3 vec4 ivec2 ivec3 ivec4
  bvec2 bvec3 bvec4 sampler2D samplerCube struct asm class union enum typedef template this goto switch default inline
  noinline volatile public static extern external interface flat long short double half fixed unsigned superp input
  output hvec2 hvec3 hvec4 dvec2 dvec3 dvec4 fvec2 fvec3 fvec4 sampler1D sampler3D sampler1DShadow sampler2DShadow
  sampler2DRect sampler3DRect sampler2DRectShadow sizeof cast namespace using`;

const RESERVED_IN_300 = `layout centroid smooth case uint uvec2 uvec3 uvec4 mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4
  mat4x2 mat4x3 mat4x4 samplerCubeShadow sampler2DArray sampler2DArrayShadow isampler2D isampler3D isamplerCube
  isampler2DArray usampler2D usampler3D usamplerCube usampler2DArray coherent restrict readonly writeonly resource
  atomic_uint noperspective patch sample subroutine common partition active filter image1D image2D image3D imageCube
  iimage1D iimage2D iimage3D iimageCube uimage1D uimage2D uimage3D uimageCube image1DArray image2DArray iimage1DArray
  iimage2DArray uimage1DArray uimage2DArray imageBuffer iimageBuffer uimageBuffer sampler1DArray sampler1DArrayShadow
  isampler1D isampler1DArray usampler1D usampler1DArray isampler2DRect usampler2DRect samplerBuffer isamplerBuffer
  usamplerBuffer sampler2DMS isampler2DMS usampler2DMS sampler2DMSArray isampler2DMSArray usampler2DMSArray`;

/** Keywords, and words kept for later versions. */
export const RESERVED_WORDS: Readonly<Record<Language["version"], ReadonlySet<string>>> = {
  100: new Set(`${RESERVED} packed`.split(/\s+/)),
  300: new Set(`${RESERVED} ${RESERVED_IN_300}`.split(/\s+/)),
};
