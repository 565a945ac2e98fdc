/**
 * Memory at an address for each lane, a lane at a time. AVX2 has no scatter, and its gather is slower than this on AMD
 * and on Intel cores with the Downfall fix. Addresses and masks are read from their homes, which needs no shuffles.
 */
import type { Value } from "../../lanes/nodes.ts";
import { type Address, type Assembler, CONDITION, newLabel, R8, R9 } from "./assembler.ts";
import { SPARE, VECTOR_LANES } from "./frame.ts";
import { AVX, GENERAL } from "./instructions.ts";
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

  gather(access: Value, index: Tenant): number {
    const result = this.registers.forResult();
    for (let lane = 0; lane < VECTOR_LANES; lane++) {
      this.assembler.vex(AVX.vbroadcastss, lane ? SPARE : result, 0, this.addressAt(access, index, lane));
      if (lane) this.assembler.vex(AVX.vblendps, result, result, SPARE, 1 << lane);
    }
    return result;
  }

  gatherFours(access: Value, index: Tenant): number {
    const [result, lane] = [this.registers.forResult(), access.immediate];
    this.assembler.vex(AVX.vmovups128, result, 0, this.addressAt(access, index, lane, 0));
    this.assembler.vex(AVX.vinsertf128, result, result, this.addressAt(access, index, lane + HALF, 0), 1);
    return result;
  }

  scatter(access: Value, index: Tenant, mask: Tenant, stored: Tenant): void {
    for (let lane = 0; lane < VECTOR_LANES; lane++) {
      this.where(mask, lane, () => {
        this.loadLane(R9, stored, lane);
        this.assembler.general(GENERAL.store, R9, this.addressAt(access, index, lane));
      });
    }
  }

  scatterFours(access: Value, index: Tenant, mask: Tenant, stored: Tenant): void {
    const [source, lane] = [this.registers.load(stored), access.immediate];
    this.where(mask, lane, () =>
      this.assembler.vex(AVX.vmovups128Store, source, 0, this.addressAt(access, index, lane, 0)),
    );
    this.where(mask, lane + HALF, () =>
      this.assembler.vex(AVX.vextractf128, source, 0, this.addressAt(access, index, lane + HALF, 0), 1),
    );
  }

  private loadLane(register: number, tenant: Tenant, lane: number): void {
    const home = this.registers.homeOf(tenant);
    this.assembler.general(GENERAL.load, register, { ...home, displacement: home.displacement + 4 * lane });
  }

  private addressAt(access: Value, index: Tenant, lane: number, words = access.immediate): Address {
    this.loadLane(R8, index, lane);
    return { base: this.words.addressOf(access).base, index: R8, displacement: 4 * words };
  }

  private where(mask: Tenant, lane: number, write: () => void): void {
    const skip = newLabel();
    this.loadLane(R8, mask, lane);
    this.assembler.general(GENERAL.test, R8, R8);
    this.assembler.jumpIf(CONDITION.zero, skip);
    write();
    this.assembler.bind(skip);
  }
}
