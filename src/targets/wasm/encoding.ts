/** The little of WebAssembly's binary format that kernels use. */
import { Bytes } from "../bytes.ts";

export const OPCODE = {
  unreachable: 0x00,
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  else: 0x05,
  end: 0x0b,
  br: 0x0c,
  call: 0x10,
  localGet: 0x20,
  localSet: 0x21,
  localTee: 0x22,
  i32Load: 0x28,
  i32Store: 0x36,
  i32Const: 0x41,
} as const;

/** Those behind the SIMD prefix that move data; `instructions.ts` has the arithmetic. */
export const SIMD = {
  load: 0x00,
  load32Splat: 0x09,
  store: 0x0b,
  const: 0x0c,
  shuffle: 0x0d,
  splat: 0x11,
  extractLane: 0x1b,
  replaceLane: 0x1c,
  load32Lane: 0x56,
  bitmask: 0xa4,
} as const;

export const TYPE = { none: 0x40, i32: 0x7f, v128: 0x7b, function: 0x60 } as const;

const MAGIC_AND_VERSION = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const SECTION = { type: 1, import: 2, function: 3, export: 7, code: 10 } as const;
const EXTERNAL = { function: 0, memory: 2 } as const;
/** The flags of a memory's limits. A shared memory must state a maximum. */
const MEMORY = { unbounded: 0, shared: 3 } as const;
const [SIMD_PREFIX, ATOMIC_PREFIX, ATOMIC_I32_LOAD] = [0xfd, 0xfe, 0x10];
const MOST_PAGES = 65536;

export class WasmBytes extends Bytes {
  unsigned(value: number): void {
    let rest = value;
    for (; rest > 0x7f; rest >>>= 7) this.byte(rest | 0x80);
    this.byte(rest);
  }

  op(opcode: number, operand: number): void {
    this.byte(opcode);
    this.unsigned(operand);
  }

  simd(opcode: number): void {
    this.op(SIMD_PREFIX, opcode);
  }

  i32Const(value: number): void {
    this.byte(OPCODE.i32Const);
    let rest = value;
    for (; rest < -64 || rest > 63; rest >>= 7) this.byte(rest | 0x80);
    this.byte(rest & 0x7f);
  }

  /** A memory instruction's operands: every access is aligned to a word. */
  at(wordOffset: number): void {
    this.op(2, 4 * wordOffset);
  }

  atomicLoad(wordOffset: number): void {
    this.op(ATOMIC_PREFIX, ATOMIC_I32_LOAD);
    this.at(wordOffset);
  }

  sized(content: Bytes): void {
    this.unsigned(content.length);
    this.append(content.view());
  }

  name(text: string): void {
    this.unsigned(text.length);
    this.append(new TextEncoder().encode(text));
  }
}

/** A module whose functions all take an address, which imports `host.heap` and exports its last function as `run`. */
export function moduleOf(bodies: readonly Bytes[], isMemoryShared: boolean): Uint8Array {
  const module = new WasmBytes();
  const section = <T>(id: number, items: readonly T[], write: (out: WasmBytes, item: T) => void): void => {
    const content = new WasmBytes();
    content.unsigned(items.length);
    for (const item of items) write(content, item);
    module.byte(id);
    module.sized(content);
  };
  module.bytes(...MAGIC_AND_VERSION);
  section(SECTION.type, [TYPE.i32], (out, parameter) => out.bytes(TYPE.function, 1, parameter, 0));
  section(SECTION.import, ["heap"], (out, name) => {
    out.name("host");
    out.name(name);
    out.bytes(EXTERNAL.memory, isMemoryShared ? MEMORY.shared : MEMORY.unbounded, 0);
    if (isMemoryShared) out.unsigned(MOST_PAGES);
  });
  section(SECTION.function, bodies, (out) => out.byte(0));
  section(SECTION.export, ["run"], (out, name) => {
    out.name(name);
    out.op(EXTERNAL.function, bodies.length - 1);
  });
  section(SECTION.code, bodies, (out, body) => out.sized(body));
  return module.view().slice();
}
