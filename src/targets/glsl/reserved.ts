import { OPERATIONS } from "../../ir/operations.ts";
import type { Reserved } from "../text/names.ts";

const OPERATOR = /^(add|sub|mul|div|rem|neg|[egln][eqt]|to.*|select)$/;

/** Those of GLSL ES 3.00, and the later keywords that desktop drivers keep. */
export const RESERVED: Reserved = {
  keywords: `
    active asm atomic_uint attribute bool break buffer case cast centroid class coherent common const continue default
    defined discard do double else enum extern external false filter fixed flat float for goto half highp if in inline
    inout input int interface invariant layout long lowp mediump namespace noinline noperspective out output packed
    partition patch precise precision public readonly resource restrict return sample shared short sizeof smooth static
    struct subroutine superp switch template this true typedef uint uniform union unsigned using varying void volatile
    while writeonly [bdfhiu]?vec[234] d?mat[234](x[234])? [iu]?(sampler|image)([123]D|Cube|Buffer|External)[A-Za-z]*`,
  builtins: `
    ${Object.keys(OPERATIONS)
      .filter((name) => !OPERATOR.test(name))
      .join(" ")}
    equal notEqual (less|greater)Than(Equal)? main matrixCompMult roundEven
    (texture|texelFetch)([23]D|Cube)?(Size|Proj)?(Lod|Grad)?(Offset)?`,
};
