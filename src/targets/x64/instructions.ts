/** The encodings, from volume 2 of Intel's Software Developer's Manual. */
import type { MachinePrimitive } from "../../lanes/nodes.ts";
import type { Encoding } from "./assembler.ts";

const encoding =
  (map: number, prefix: number) =>
  (opcode: number, is128 = false): Encoding => ({ opcode, map, prefix, is128 });
const [plain, with66, withF3, in38, in3A] = [
  encoding(1, 0),
  encoding(1, 1),
  encoding(1, 2),
  encoding(2, 1),
  encoding(3, 1),
];

export const AVX = {
  vmovups: plain(0x10),
  vmovupsStore: plain(0x11),
  vmovups128: plain(0x10, true),
  vmovups128Store: plain(0x11, true),
  vmovssStore: withF3(0x11, true),
  vmovdToGeneral: with66(0x7e, true),
  vinsertf128: in3A(0x18),
  vextractf128: in3A(0x19),
  vpextrd: in3A(0x16, true),
  vmovmskps: plain(0x50),
  vgatherdps: in38(0x92),
  vbroadcastss: in38(0x18),
  vtestps: in38(0x0e),
  vblendvps: in3A(0x4a),
  vpermilps: in3A(0x04),
  vperm2f128: in3A(0x06),
  vcmpps: plain(0xc2),
  vandps: plain(0x54),
  vxorps: plain(0x57),
  vpcmpeqd: with66(0x76),
  vcvttps2dq: withF3(0x5b),
  shiftByImmediate: with66(0x72),
} as const;

/** `vunpcklps`, `vunpckhps`, `vunpcklpd` and `vunpckhpd`, in the order of the lane program's zips. */
export const ZIPS = [plain(0x14), plain(0x15), with66(0x14), with66(0x15)];

/** `vcmpps`'s quiet predicates. Only `notEqual` holds for NaN. */
export const PREDICATE = {
  equal: 0,
  notEqual: 4,
  ordered: 7,
  less: 0x11,
  lessOrEqual: 0x12,
  greaterOrEqual: 0x1d,
  greater: 0x1e,
};

/** Opcodes on general registers. Where the register field picks the operation, `EXTENSION` has its value. */
export const GENERAL = {
  load: [0x8b],
  store: [0x89],
  storeImmediate: [0xc7],
  withImmediate: [0x81],
  add: [0x03],
  sub: [0x2b],
  multiply: [0x0f, 0xaf],
  and: [0x23],
  or: [0x0b],
  xor: [0x33],
  shiftByImmediate: [0xc1],
  unary: [0xf7],
  zeroExtendByte: [0x0f, 0xb6],
  compare: [0x3b],
  test: [0x85],
} as const;
export const EXTENSION = { add: 0, sub: 5, test: 0, negate: 3, shl: 4, shr: 5, sar: 7 } as const;
export const moveIf = (condition: number): number[] => [0x0f, 0x40 | condition];
export const setIf = (condition: number): number[] => [0x0f, 0x90 | condition];

/** An instruction of the form `result = first op second`, where the second may be in memory, or `result = op second`. */
export interface Simple {
  readonly encoding: Encoding;
  readonly immediate?: number;
  /** Whether the machine takes the primitive's operands the other way round. */
  readonly isReversed?: boolean;
  /** The primitive that gives the same with its operands exchanged. */
  readonly mirror?: SimplePrimitive;
}

export type SimplePrimitive = Exclude<MachinePrimitive, keyof typeof FUSED | keyof typeof SHIFTS | "select" | "ftoi">;

const compare = (immediate: number, mirror: SimplePrimitive): Simple => ({ encoding: AVX.vcmpps, immediate, mirror });
/** Bit 3 silences the inexact exception. */
const round = (mode: number): Simple => ({ encoding: in3A(0x08), immediate: 8 | mode });

export const SIMPLE: Readonly<Record<SimplePrimitive, Simple>> = {
  fadd: { encoding: plain(0x58), mirror: "fadd" },
  fsub: { encoding: plain(0x5c) },
  fmul: { encoding: plain(0x59), mirror: "fmul" },
  fdiv: { encoding: plain(0x5e) },
  fsqrt: { encoding: plain(0x51) },
  fround: round(0),
  ffloor: round(1),
  fceil: round(2),
  ftrunc: round(3),
  fmin: { encoding: plain(0x5d), isReversed: true },
  fmax: { encoding: plain(0x5f), isReversed: true },
  feq: compare(PREDICATE.equal, "feq"),
  fne: compare(PREDICATE.notEqual, "fne"),
  flt: compare(PREDICATE.less, "fgt"),
  fle: compare(PREDICATE.lessOrEqual, "fge"),
  fgt: compare(PREDICATE.greater, "flt"),
  fge: compare(PREDICATE.greaterOrEqual, "fle"),
  iadd: { encoding: with66(0xfe), mirror: "iadd" },
  isub: { encoding: with66(0xfa) },
  imul: { encoding: in38(0x40), mirror: "imul" },
  iabs: { encoding: in38(0x1e) },
  imin: { encoding: in38(0x39), mirror: "imin" },
  imax: { encoding: in38(0x3d), mirror: "imax" },
  umin: { encoding: in38(0x3b), mirror: "umin" },
  umax: { encoding: in38(0x3f), mirror: "umax" },
  ieq: { encoding: AVX.vpcmpeqd, mirror: "ieq" },
  igt: { encoding: with66(0x66) },
  ilt: { encoding: with66(0x66), isReversed: true },
  and: { encoding: AVX.vandps, mirror: "and" },
  andNot: { encoding: plain(0x55), isReversed: true },
  or: { encoding: plain(0x56), mirror: "or" },
  xor: { encoding: AVX.vxorps, mirror: "xor" },
  itof: { encoding: plain(0x5b) },
};

/** The three forms of a fused operation. Their digits say which operands multiply and which adds; the first is overwritten. */
const forms = (opcode: number): Record<132 | 213 | 231, Encoding> => ({
  132: in38(opcode),
  213: in38(opcode + 0x10),
  231: in38(opcode + 0x20),
});
export const FUSED = { fmadd: forms(0x98), fmsub: forms(0x9a), fnmadd: forms(0x9c) };

export const SHIFTS = {
  shl: { extension: 6, byVector: in38(0x47) },
  shr: { extension: 2, byVector: in38(0x45) },
  sar: { extension: 4, byVector: in38(0x46) },
};
