/** Chooses the instructions for each vector operation, with operands from memory wherever the machine allows one. */
import { wordOfFloat } from "../../ir/words.ts";
import { HEADER } from "../../lanes/kernel.ts";
import { LIMITS } from "../../lanes/limits.ts";
import type { Value } from "../../lanes/nodes.ts";
import { type Slots, wordIn } from "../../lanes/widen/slots.ts";
import { type Address, type Assembler, CONDITION, type Label, R8 } from "./assembler.ts";
import { inScratch, SPARE } from "./frame.ts";
import {
  AVX,
  EXTENSION,
  FUSED,
  GENERAL,
  PREDICATE,
  SHIFTS,
  SIMPLE,
  type Simple,
  type SimplePrimitive,
  ZIPS,
} from "./instructions.ts";
import { LaneAccess } from "./lane-access.ts";
import type { Registers, Tenant } from "./registers.ts";
import type { WordWriter } from "./words.ts";

/** What the functions of one kernel share. */
export interface KernelWriting {
  readonly assembler: Assembler;
  readonly slots: Slots;
  /** The word offset of a vector that any one sequence of instructions may use. */
  readonly workspace: number;
  readonly halt: Label;
}

export class OperationWriter {
  private readonly kernel: KernelWriting;
  private readonly assembler: Assembler;
  private readonly registers: Registers;
  private readonly words: WordWriter;
  private readonly lanes: LaneAccess;

  constructor(kernel: KernelWriting, registers: Registers, words: WordWriter) {
    this.kernel = kernel;
    this.words = words;
    this.lanes = new LaneAccess(kernel.assembler, registers, words);
    this.assembler = kernel.assembler;
    this.registers = registers;
  }

  write(value: Value): void {
    const { registers } = this;
    const { args } = value;
    const result = this.select(
      value,
      args[0] && registers.pin(args[0]),
      args[1] && registers.pin(args[1]),
      args[2] && registers.pin(args[2]),
    );
    if (result !== undefined) registers.define(registers.tenantOf(value), result);
  }

  /** Gives the register that holds the result, if there is one. */
  private select(value: Value, a: Tenant, b: Tenant, c: Tenant): number | undefined {
    const { assembler, registers } = this;
    const { op, immediate } = value;
    switch (op) {
      case "fmadd":
      case "fmsub":
      case "fnmadd":
        return this.fused(FUSED[op], a, b, c);
      case "select": {
        const [mask, otherwise, chosen] = [registers.load(a), registers.load(c), registers.read(b)];
        const result = registers.forResult();
        assembler.vex(AVX.vblendvps, result, otherwise, chosen, mask << 4);
        return result;
      }
      case "shl":
      case "shr":
      case "sar":
        return this.shift(SHIFTS[op], a, b, wordIn(value.args[1]));
      case "ftoi":
        return this.saturatingTruncation(a);
      case "stretch":
        return undefined;
      case "splat": {
        const result = registers.forResult();
        assembler.vex(AVX.vbroadcastss, result, 0, registers.locate(a));
        return result;
      }
      case "shuffle":
        return this.simple({ encoding: AVX.vpermilps, immediate }, a);
      case "swapHalves":
        return this.simple({ encoding: AVX.vperm2f128, immediate: 1 }, a, a);
      case "loadVector":
      case "broadcast": {
        const [address, result] = [this.words.addressOf(value, a), registers.forResult()];
        assembler.vex(op === "broadcast" ? AVX.vbroadcastss : AVX.vmovups, result, 0, address);
        return result;
      }
      case "gather":
        return this.lanes.gather(value, a);
      case "gatherFours":
        return this.lanes.gatherFours(value, a);
      case "zip":
        return this.simple({ encoding: ZIPS[immediate] }, a, b);
      case "storeVector":
      case "storeWord":
        assembler.vex(
          op === "storeWord" ? AVX.vmovssStore : AVX.vmovupsStore,
          registers.load(a),
          0,
          this.words.addressOf(value, b),
        );
        return undefined;
      case "scatter":
      case "scatterFours":
        this.lanes[op](value, a, b, c);
        return undefined;
      case "refuel":
      case "enterLoop":
        assembler.general(GENERAL.storeImmediate, 0, inScratch(op === "refuel" ? HEADER.fuel : immediate));
        assembler.int32(op === "refuel" ? LIMITS.fuel : 0);
        return undefined;
      case "spend":
        this.spend(immediate, wordIn(value.args[0]) as number);
        return undefined;
      default:
        return this.simple(SIMPLE[op as SimplePrimitive], a, b);
    }
  }

  private constant(word: number): Address {
    return inScratch(this.kernel.slots.constant(word).immediate);
  }

  private simple(form: Simple, a: Tenant, b?: Tenant): number {
    const { registers } = this;
    if (b && form.mirror && a.register < 0 && b.register >= 0) return this.simple(SIMPLE[form.mirror], b, a);
    const first = b ? registers.load(form.isReversed ? b : a) : 0;
    const second = registers.read(b && !form.isReversed ? b : a);
    const result = registers.forResult();
    this.assembler.vex(form.encoding, result, first, second, form.immediate);
    return result;
  }

  /** A fused operation overwrites an operand, so it takes one that is not needed again, or else a copy of one. */
  private fused(forms: (typeof FUSED)["fmadd"], a: Tenant, b: Tenant, addend: Tenant): number {
    const { assembler, registers } = this;
    const operands = [addend, a, b];
    const spent = operands.find((operand) => operand.register >= 0 && registers.isDying(operand));
    const overwritten = spent ?? operands.find((operand) => operand.register < 0) ?? addend;
    const rest = overwritten === addend ? [a, b] : [overwritten === a ? b : a, addend];
    const isSwapped = rest[0].register < 0 && rest[1].register >= 0;
    const second = registers.load(rest[isSwapped ? 1 : 0]);
    const third = registers.read(rest[isSwapped ? 0 : 1]);
    const result = spent?.register ?? registers.forEarlyResult();
    if (!spent) assembler.vex(AVX.vmovups, result, 0, registers.locate(overwritten));
    // A form's digits say which two operands multiply and which adds, and only the third may be in memory.
    assembler.vex(forms[overwritten === addend ? 231 : isSwapped ? 132 : 213], result, second, third);
    return result;
  }

  private shift({ extension, byVector }: (typeof SHIFTS)["shl"], value: Tenant, count: Tenant, fixed?: number): number {
    const { assembler, registers } = this;
    const source = registers.load(value);
    if (fixed === undefined) assembler.vex(AVX.vandps, SPARE, registers.load(count), this.constant(31));
    const result = registers.forResult();
    if (fixed === undefined) assembler.vex(byVector, result, source, SPARE);
    else assembler.vex(AVX.shiftByImmediate, extension, result, source, fixed & 31);
    return result;
  }

  /** The machine gives the least int for NaN and all that is out of range. So NaN is zeroed, and too large is inverted. */
  private saturatingTruncation(value: Tenant): number {
    const { assembler, registers } = this;
    const [source, result] = [registers.load(value), registers.forResult()];
    assembler.vex(AVX.vcmpps, SPARE, source, source, PREDICATE.ordered);
    assembler.vex(AVX.vandps, SPARE, SPARE, source);
    assembler.vex(AVX.vcvttps2dq, result, 0, SPARE);
    assembler.vex(AVX.vcmpps, SPARE, SPARE, this.constant(wordOfFloat(2 ** 31)), PREDICATE.greaterOrEqual);
    assembler.vex(AVX.vxorps, result, result, SPARE);
    return result;
  }

  private spend(turnCount: number, fuel: number): void {
    const { assembler } = this;
    assembler.general(GENERAL.withImmediate, EXTENSION.add, inScratch(turnCount));
    assembler.int32(1);
    assembler.general(GENERAL.withImmediate, EXTENSION.sub, inScratch(HEADER.fuel));
    assembler.int32(fuel);
    assembler.general(GENERAL.load, R8, inScratch(HEADER.fuel));
    assembler.general(GENERAL.compare, R8, inScratch(HEADER.fuelFloor));
    assembler.jumpIf(CONDITION.less, this.kernel.halt);
  }
}
