/** Encodes the x86-64 instructions that kernels use. */
import { Bytes } from "../bytes.ts";

/** General registers. Kernels use only those that both calling conventions let a callee clobber. */
export const [RAX, RCX, RDX, RSP, RSI, RDI, R8, R9, R10] = [0, 1, 2, 4, 6, 7, 8, 9, 10];

/** base + 4 * index + displacement, in bytes. */
export interface Address {
  readonly base: number;
  readonly index: number | undefined;
  readonly displacement: number;
}

/** A register's number, or memory. */
export type Operand = number | Address;

/** A VEX-encoded instruction. */
export interface Encoding {
  readonly opcode: number;
  /** 1, 2 and 3 for the 0F, 0F38 and 0F3A maps. */
  readonly map: number;
  /** 0 for none; 1, 2 and 3 for 66, F3 and F2. */
  readonly prefix: number;
  readonly is128?: boolean;
}

export interface Label {
  offset: number;
}

export const CONDITION = { zero: 0x4, notZero: 0x5, above: 0x7, less: 0xc, greater: 0xf } as const;

/** Something whose bytes or place are settled only by `finish`. */
type Mark = { readonly at: number } & (
  | { readonly kind: "label" | "reference"; readonly label: Label }
  | { readonly kind: "deferred"; readonly write: () => void }
);

export const newLabel = (): Label => ({ offset: -1 });

export class Assembler {
  private out = new Bytes();
  private readonly marks: Mark[] = [];

  bytes(...values: number[]): void {
    this.out.bytes(...values);
  }

  int32(value: number): void {
    this.out.int32(value);
  }

  /** `source` is the extra register of a three-operand form, or 0 where there is none. */
  vex(
    { opcode, map, prefix, is128 }: Encoding,
    register: number,
    source: number,
    operand: Operand,
    immediate?: number,
  ): void {
    const { out } = this;
    const extensions = extensionBitsOf(register, operand);
    const tail = ((~source & 15) << 3) | (is128 ? 0 : 4) | prefix;
    // VEX inverts its register bits. Its two-byte form has no room for another map, or for a high base or index.
    if (map === 1 && (extensions & 3) === 0) {
      out.byte(0xc5);
      out.byte(((~extensions & 4) << 5) | tail);
    } else {
      out.byte(0xc4);
      out.byte(((~extensions & 7) << 5) | map);
      out.byte(tail);
    }
    out.byte(opcode);
    this.operands(register, operand);
    if (immediate !== undefined) out.byte(immediate);
  }

  /** An instruction on general registers, of 32 bits unless `isWide`. */
  general(opcode: readonly number[], register: number, operand: Operand, isWide = false): void {
    const rex = extensionBitsOf(register, operand) | (isWide ? 8 : 0);
    if (rex) this.out.byte(0x40 | rex);
    this.out.bytes(...opcode);
    this.operands(register, operand);
  }

  bind(label: Label): void {
    this.marks.push({ kind: "label", at: this.out.length, label });
  }

  jump(label: Label): void {
    this.refer(label, 0xe9);
  }

  jumpIf(condition: number, label: Label): void {
    this.refer(label, 0x0f, 0x80 | condition);
  }

  call(label: Label): void {
    this.refer(label, 0xe8);
  }

  return(): void {
    this.out.byte(0xc3);
  }

  /** Keeps this place for instructions, without labels or jumps, that only later code shows the need for. */
  defer(write: () => void): void {
    this.marks.push({ kind: "deferred", at: this.out.length, write });
  }

  /** Writes the deferred instructions into their places, which moves all that follows, and only then aims the jumps. */
  finish(): Uint8Array {
    const draft = this.out;
    const out = new Bytes();
    const references: { end: number; label: Label }[] = [];
    this.out = out;
    let copied = 0;
    for (const mark of this.marks) {
      out.append(draft.view(copied, mark.at));
      copied = mark.at;
      if (mark.kind === "deferred") mark.write();
      else if (mark.kind === "label") mark.label.offset = out.length;
      else references.push({ end: out.length, label: mark.label });
    }
    out.append(draft.view(copied));
    const code = out.view().slice();
    const view = new DataView(code.buffer);
    for (const { end, label } of references) view.setInt32(end - 4, label.offset - end, true);
    return code;
  }

  private refer(label: Label, ...opcode: number[]): void {
    this.out.bytes(...opcode, 0, 0, 0, 0);
    this.marks.push({ kind: "reference", at: this.out.length, label });
  }

  /** The ModRM byte and what follows it. There is always a displacement, which spares the special cases of RBP and R13. */
  private operands(register: number, operand: Operand): void {
    const { out } = this;
    const middle = (register & 7) << 3;
    if (typeof operand === "number") {
      out.byte(0xc0 | middle | (operand & 7));
      return;
    }
    const { base, index, displacement } = operand;
    const isShort = displacement >= -128 && displacement < 128;
    const hasSib = index !== undefined || (base & 7) === RSP;
    out.byte((isShort ? 0x40 : 0x80) | middle | (hasSib ? 4 : base & 7));
    if (hasSib) out.byte((index === undefined ? RSP << 3 : 0x80 | ((index & 7) << 3)) | (base & 7));
    if (isShort) out.byte(displacement);
    else out.int32(displacement);
  }
}

/** The fourth bits of the registers named, as REX orders them: R, X, B. */
function extensionBitsOf(register: number, operand: Operand): number {
  const rest = typeof operand === "number" ? operand >> 3 : (((operand.index ?? 0) >> 3) << 1) | (operand.base >> 3);
  return ((register >> 3) << 2) | rest;
}
