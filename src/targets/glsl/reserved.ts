import { OPERATIONS } from "../../ir/operations.ts";
import { wordPattern } from "../text/names.ts";

/** The keywords and built-in functions of GLSL ES 3.00, and the later keywords that desktop drivers keep. */
export const RESERVED = wordPattern(`
  ${Object.keys(OPERATIONS)
    .filter((name) => !/^(add|sub|mul|div|rem|neg|[eglnt][eqt]|to.*|select)$/.test(name))
    .join(" ")}
  active asm atomic_uint attribute bool break buffer case cast centroid class coherent common const continue default
  defined discard do double else enum (not)?[eE]qual extern external false filter fixed flat float for goto half highp if
  in inline inout input int interface invariant layout (less|greater)Than(Equal)? long lowp main matrixCompMult mediump
  namespace noinline noperspective out output packed partition patch precise precision public readonly resource restrict
  return roundEven sample shared short sizeof smooth static struct subroutine superp switch template this true typedef uint
  uniform union unsigned using varying void volatile while writeonly
  [bdfhiu]?vec[234] d?mat[234](x[234])? [iu]?(sampler|image)([123]D|Cube|Buffer|External).*
  (texture|texelFetch)([23]D|Cube)?(Size|Proj)?(Lod|Grad)?(Offset)?
`);
