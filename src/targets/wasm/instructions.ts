import type { MachinePrimitive } from "../../lanes/nodes.ts";
import type { WordPrimitive } from "../../lanes/widen/words.ts";

/** Fused operations never arise, because this target's arithmetic is portable. */
export type WasmPrimitive = Exclude<MachinePrimitive, "fmadd" | "fmsub" | "fnmadd">;

/** The SIMD opcode of each primitive. */
export const INSTRUCTIONS: Readonly<Record<WasmPrimitive, number>> = {
  fadd: 0xe4,
  fsub: 0xe5,
  fmul: 0xe6,
  fdiv: 0xe7,
  fsqrt: 0xe3,
  ffloor: 0x68,
  fceil: 0x67,
  ftrunc: 0x69,
  fround: 0x6a,
  fmin: 0xea, // pmin and pmax, which are GLSL's definitions and one machine instruction each
  fmax: 0xeb,
  feq: 0x41,
  fne: 0x42,
  flt: 0x43,
  fgt: 0x44,
  fle: 0x45,
  fge: 0x46,
  iadd: 0xae,
  isub: 0xb1,
  imul: 0xb5,
  iabs: 0xa0,
  imin: 0xb6,
  umin: 0xb7,
  imax: 0xb8,
  umax: 0xb9,
  ieq: 0x37,
  ilt: 0x39,
  igt: 0x3b,
  and: 0x4e,
  andNot: 0x4f,
  or: 0x50,
  xor: 0x51,
  select: 0x52,
  shl: 0xab,
  sar: 0xac,
  shr: 0xad,
  itof: 0xfa,
  ftoi: 0xf8,
};

/** The opcode for each primitive on words. For a least or greatest, it is the comparison that picks the first. */
export const WORD_INSTRUCTIONS: Readonly<Record<WordPrimitive, number>> = {
  iadd: 0x6a,
  isub: 0x6b,
  imul: 0x6c,
  and: 0x71,
  or: 0x72,
  xor: 0x73,
  shl: 0x74,
  sar: 0x75,
  shr: 0x76,
  ieq: 0x46,
  ilt: 0x48,
  igt: 0x4a,
  imin: 0x48,
  imax: 0x4a,
  umin: 0x49,
  select: 0x1b,
};
