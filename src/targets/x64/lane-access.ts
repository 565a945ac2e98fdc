/** Memory at an address for each lane. AVX2 gathers single words, and all the rest goes a lane at a time. */
import type { Value } from "../../lanes/nodes.ts";
import { type Address, type Assembler, CONDITION, newLabel, R8, R9 } from "./assembler.ts";
import { SPARE, VECTOR_LANES } from "./frame.ts";
import { AVX, EXTENSION, GENERAL } from "./instructions.ts";
import type { Registers, Tenant } from "./registers.ts";
import type { WordWriter } from "./words.ts";

const HALF = VECTOR_LANES / 2;

export class LaneAccess {
  private readonly assembler: Assembler;
  private readonly registers: Registers;
  private readonly words: WordWriter;

  constructor(assembler: Assembler, registers: Registers, words: WordWriter) {
    this.assembler = assembler;
    this.registers = registers;
    this.words = words;
  }

  gather(access: Value, indices: Tenant): number {
    const { assembler, registers } = this;
    const [index, result] = [registers.load(indices), registers.forEarlyResult()];
    assembler.vex(AVX.vpcmpeqd, SPARE, SPARE, SPARE);
    // A gather merges into its result, and would wait for whatever was there.
    assembler.vex(AVX.vxorps, result, result, result);
    assembler.vex(AVX.vgatherdps, result, SPARE, { ...this.words.addressOf(access), index });
    return result;
  }

  gatherFours(access: Value, indices: Tenant): number {
    const { assembler, registers } = this;
    const [index, result] = [registers.load(indices), registers.forEarlyResult()];
    assembler.vex(AVX.vmovups128, result, 0, this.addressAt(access, index, access.immediate, 0));
    assembler.vex(AVX.vinsertf128, result, result, this.addressAt(access, index, access.immediate + HALF, 0), 1);
    return result;
  }

  scatter(access: Value, ...operands: Tenant[]): void {
    const [index, mask, stored] = operands.map((operand) => this.registers.load(operand));
    this.whereActive(mask, [...Array(VECTOR_LANES).keys()], (lane) => {
      const address = this.addressAt(access, index, lane, access.immediate);
      this.extract(address, stored, lane);
    });
  }

  scatterFours(access: Value, ...operands: Tenant[]): void {
    const [index, mask, stored] = operands.map((operand) => this.registers.load(operand));
    this.whereActive(mask, [access.immediate, access.immediate + HALF], (lane) => {
      const address = this.addressAt(access, index, lane, 0);
      if (lane < HALF) this.assembler.vex(AVX.vmovups128Store, stored, 0, address);
      else this.assembler.vex(AVX.vextractf128, stored, 0, address, 1);
    });
  }

  /** Reading a lane back from a vector's home would be shorter, but stalls for three times as long. */
  private extract(to: number | Address, vector: number, lane: number): void {
    if (lane >= HALF) this.assembler.vex(AVX.vextractf128, vector, 0, SPARE, 1);
    this.assembler.vex(AVX.vpextrd, lane < HALF ? vector : SPARE, 0, to, lane % HALF);
  }

  private addressAt(access: Value, index: number, lane: number, words: number): Address {
    this.extract(R8, index, lane);
    return { base: this.words.addressOf(access).base, index: R8, displacement: 4 * words };
  }

  private whereActive(mask: number, lanes: readonly number[], write: (lane: number) => void): void {
    const { assembler } = this;
    assembler.vex(AVX.vmovmskps, R9, 0, mask);
    for (const lane of lanes) {
      const skip = newLabel();
      assembler.general(GENERAL.unary, EXTENSION.test, R9);
      assembler.int32(1 << lane);
      assembler.jumpIf(CONDITION.zero, skip);
      write(lane);
      assembler.bind(skip);
    }
  }
}
