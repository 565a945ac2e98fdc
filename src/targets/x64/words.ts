/**
 * Operations on single words. Each word has its home in scratch, and RAX is an accumulator: most words are used only by
 * the next operation, and are then never stored.
 */
import type { Value } from "../../lanes/nodes.ts";
import { wordIn } from "../../lanes/widen/slots.ts";
import type { WordPrimitive } from "../../lanes/widen/words.ts";
import { type Address, type Assembler, CONDITION, RAX } from "./assembler.ts";
import { HEAP, SCRATCH } from "./frame.ts";
import { AVX, EXTENSION, GENERAL, moveIf, setIf } from "./instructions.ts";
import type { Registers, Tenant } from "./registers.ts";

const ARITHMETIC = {
  iadd: GENERAL.add,
  isub: GENERAL.sub,
  imul: GENERAL.multiply,
  and: GENERAL.and,
  or: GENERAL.or,
  xor: GENERAL.xor,
};
const HOLDS_IF = { ieq: CONDITION.zero, ilt: CONDITION.less, igt: CONDITION.greater };
const TAKES_SECOND_IF = { imin: CONDITION.greater, imax: CONDITION.less, umin: CONDITION.above };

export class WordWriter {
  private readonly assembler: Assembler;
  private readonly registers: Registers;
  private accumulated: Tenant | undefined;

  constructor(assembler: Assembler, registers: Registers) {
    this.assembler = assembler;
    this.registers = registers;
  }

  /** Call this wherever control can arrive from elsewhere, or RAX has had another use. */
  forget(): void {
    this.accumulated = undefined;
  }

  write(value: Value): void {
    const { assembler, registers } = this;
    this.compute(
      value,
      value.args.map((arg) => registers.tenantOf(arg)),
    );
    const result = registers.tenantOf(value);
    this.accumulated = result;
    assembler.defer(() => result.isStored && assembler.general(GENERAL.store, RAX, result.home));
  }

  /** Sets the zero flag if the word is zero. */
  test(word: Tenant): void {
    this.accumulate(word);
    this.assembler.general(GENERAL.test, RAX, RAX);
  }

  addressOf({ memory, immediate }: Value, index?: Tenant): Address {
    if (index) this.accumulate(index);
    return { base: memory === "heap" ? HEAP : SCRATCH, index: index && RAX, displacement: 4 * immediate };
  }

  private accumulate(tenant: Tenant): void {
    if (tenant === this.accumulated) return;
    const location = this.registers.locate(tenant);
    if (typeof location === "number") this.assembler.vex(AVX.vmovdToGeneral, location, 0, RAX);
    else this.assembler.general(GENERAL.load, RAX, location);
    this.accumulated = tenant;
  }

  private withHome(opcode: readonly number[], tenant: Tenant): void {
    this.assembler.general(opcode, RAX, this.registers.homeOf(tenant));
  }

  private compute(value: Value, [a, b, c]: Tenant[]): void {
    const { assembler } = this;
    const op = value.op as WordPrimitive | "loadWord" | "firstLane";
    if (op === "loadWord") {
      assembler.general(GENERAL.load, RAX, this.addressOf(value, a));
      return;
    }
    this.accumulate(a);
    switch (op) {
      case "firstLane":
        break;
      case "select":
        this.test(a);
        this.withHome(GENERAL.load, c);
        this.withHome(moveIf(CONDITION.notZero), b);
        break;
      case "shl":
      case "shr":
      case "sar":
        assembler.general(GENERAL.shiftByImmediate, EXTENSION[op], RAX);
        assembler.bytes((wordIn(value.args[1]) as number) & 31);
        break;
      case "imin":
      case "imax":
      case "umin":
        this.withHome(GENERAL.compare, b);
        this.withHome(moveIf(TAKES_SECOND_IF[op]), b);
        break;
      case "ieq":
      case "ilt":
      case "igt":
        this.withHome(GENERAL.compare, b);
        assembler.general(setIf(HOLDS_IF[op]), 0, RAX);
        assembler.general(GENERAL.zeroExtendByte, RAX, RAX);
        assembler.general(GENERAL.unary, EXTENSION.negate, RAX);
        break;
      default:
        this.withHome(ARITHMETIC[op], b);
    }
  }
}
