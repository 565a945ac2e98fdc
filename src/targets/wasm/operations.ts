import { HEADER } from "../../lanes/kernel.ts";
import { LIMITS } from "../../lanes/limits.ts";
import { isWord, type Value, ZIPS } from "../../lanes/nodes.ts";
import { wordIn } from "../../lanes/widen/slots.ts";
import type { WordPrimitive } from "../../lanes/widen/words.ts";
import { OPCODE, SIMD, TYPE, type WasmBytes } from "./encoding.ts";
import { type Homes, LANES, SCRATCH, SPARE } from "./homes.ts";
import { INSTRUCTIONS, type WasmPrimitive, WORD_INSTRUCTIONS } from "./instructions.ts";

/** Chooses the instructions for each operation. */
export class OperationEncoder {
  private readonly out: WasmBytes;
  private readonly homes: Homes;

  constructor(out: WasmBytes, homes: Homes) {
    this.out = out;
    this.homes = homes;
  }

  encode(value: Value): void {
    const { out, homes } = this;
    const { op, immediate } = value;
    const [a, b, c] = value.args;
    switch (op) {
      case "stretch":
        break;
      case "storeVector":
        this.access(SIMD.store, value, b, 0, () => homes.pushVector(a));
        break;
      case "storeWord":
        this.setWord(immediate, () => homes.pushWord(a));
        break;
      case "scatter":
        for (const lane of LANES) {
          this.where(b, lane, () => {
            this.pushAddress(value, a, lane);
            homes.pushWord(c, lane);
            out.byte(OPCODE.i32Store);
            out.at(immediate);
          });
        }
        break;
      case "scatterFours":
        this.where(b, immediate, () =>
          this.access(SIMD.store, { ...value, immediate: 0 }, a, immediate, () => homes.pushVector(c, false)),
        );
        break;
      case "refuel":
        this.setWord(HEADER.fuel, () => out.i32Const(LIMITS.fuel));
        break;
      case "enterLoop":
        this.setWord(immediate, () => out.i32Const(0));
        break;
      case "spend":
        this.spend(immediate, wordIn(a) as number);
        break;
      default:
        homes.define(value, () => (isWord(value) ? this.computeWord(value) : this.computeVector(value)));
    }
  }

  private computeVector(value: Value): void {
    const { out, homes } = this;
    const { op, args, immediate } = value;
    const [a, b, c] = args;
    switch (op) {
      case "splat":
        homes.pushWord(a);
        out.simd(SIMD.splat);
        break;
      case "loadVector":
      case "broadcast":
        this.access(op === "broadcast" ? SIMD.load32Splat : SIMD.load, value, a);
        break;
      case "gather": {
        const loadUpTo = (lane: number): void =>
          lane === 0
            ? this.access(SIMD.load32Splat, value, a)
            : this.access(SIMD.load32Lane, value, a, lane, () => loadUpTo(lane - 1));
        loadUpTo(LANES.length - 1);
        break;
      }
      case "gatherFours":
        this.access(SIMD.load, { ...value, immediate: 0 }, a, immediate);
        break;
      case "shuffle":
      case "zip":
        homes.pushVector(a);
        homes.pushVector(b ?? a);
        out.simd(SIMD.shuffle);
        for (const lane of op === "zip" ? ZIPS[immediate] : LANES.map((to) => (immediate >> (2 * to)) & 3)) {
          for (const byte of LANES) out.byte(4 * lane + byte);
        }
        break;
      case "shl":
      case "shr":
      case "sar":
        this.shift(op, a, b);
        break;
      default:
        for (const arg of op === "select" ? [b, c, a] : args) homes.pushVector(arg);
        out.simd(INSTRUCTIONS[op as WasmPrimitive]);
    }
  }

  private computeWord(value: Value): void {
    const { out, homes } = this;
    const op = value.op as WordPrimitive | "loadWord" | "firstLane";
    const [a, b, c] = value.args;
    if (op === "firstLane") homes.pushWord(a);
    else if (op === "loadWord") {
      this.pushAddress(value, a);
      out.byte(OPCODE.i32Load);
      out.at(value.immediate);
    } else {
      const isComparison = op === "ieq" || op === "ilt" || op === "igt";
      const isChoice = op === "imin" || op === "imax" || op === "umin";
      // A comparison gives 1, and subtracting that from 0 makes it all ones. A choice compares, and then selects.
      if (isComparison) out.i32Const(0);
      for (const arg of op === "select" ? [b, c, a] : isChoice ? [a, b, a, b] : [a, b]) homes.pushWord(arg);
      out.byte(WORD_INSTRUCTIONS[op]);
      if (isComparison || isChoice) out.byte(WORD_INSTRUCTIONS[isChoice ? "select" : "isub"]);
    }
  }

  /** WebAssembly shifts all lanes by one count, so counts that may differ take a lane at a time. */
  private shift(op: "shl" | "shr" | "sar", value: Value, count: Value): void {
    const { out, homes } = this;
    homes.pushVector(value);
    if (wordIn(count) !== undefined) {
      homes.pushWord(count);
      out.simd(INSTRUCTIONS[op]);
      return;
    }
    for (const lane of LANES) {
      homes.pushWord(value, lane);
      homes.pushWord(count, lane);
      out.byte(WORD_INSTRUCTIONS[op]);
      out.simd(SIMD.replaceLane);
      out.byte(lane);
    }
  }

  /** Halts by a trap. The floor is read atomically, because another thread may raise it. */
  private spend(turnCount: number, fuel: number): void {
    const { out } = this;
    this.addToWord(turnCount, 1);
    this.addToWord(HEADER.fuel, -fuel);
    out.op(OPCODE.localGet, SPARE);
    out.op(OPCODE.localGet, SCRATCH);
    out.atomicLoad(HEADER.fuelFloor);
    out.bytes(WORD_INSTRUCTIONS.ilt, OPCODE.if, TYPE.none, OPCODE.unreachable, OPCODE.end);
  }

  private where(mask: Value, lane: number, write: () => void): void {
    this.homes.pushWord(mask, lane);
    this.out.bytes(OPCODE.if, TYPE.none);
    write();
    this.out.byte(OPCODE.end);
  }

  private pushAddress({ memory }: Value, index: Value | undefined, lane = 0): void {
    const { out } = this;
    if (memory === "heap") out.i32Const(0);
    else out.op(OPCODE.localGet, SCRATCH);
    if (!index) return;
    this.homes.pushWord(index, lane);
    out.i32Const(2);
    out.bytes(WORD_INSTRUCTIONS.shl, WORD_INSTRUCTIONS.iadd);
  }

  /** A memory instruction at a lane of `index`. `pushOperand` pushes whatever else it takes. */
  private access(opcode: number, value: Value, index: Value | undefined, lane = 0, pushOperand?: () => void): void {
    this.pushAddress(value, index, lane);
    pushOperand?.();
    this.out.simd(opcode);
    this.out.at(value.immediate);
    if (opcode === SIMD.load32Lane) this.out.byte(lane);
  }

  private setWord(offset: number, pushWord: () => void): void {
    this.out.op(OPCODE.localGet, SCRATCH);
    pushWord();
    this.out.byte(OPCODE.i32Store);
    this.out.at(offset);
  }

  /** Leaves the sum in the spare local too. */
  private addToWord(offset: number, amount: number): void {
    const { out } = this;
    this.setWord(offset, () => {
      out.op(OPCODE.localGet, SCRATCH);
      out.byte(OPCODE.i32Load);
      out.at(offset);
      out.i32Const(amount);
      out.byte(WORD_INSTRUCTIONS.iadd);
      out.op(OPCODE.localTee, SPARE);
    });
  }
}
