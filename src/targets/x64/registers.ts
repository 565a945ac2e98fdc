/**
 * Register allocation, in the same pass that writes the code. When registers run out, the value whose next use is
 * farthest goes (Belady's rule). A value that is ever evicted is stored once, where it is defined, so that eviction
 * itself writes nothing and paths never disagree about what is in memory.
 */
import type { Lifetime, Lifetimes } from "../../lanes/lifetimes.ts";
import { isWord, type Value } from "../../lanes/nodes.ts";
import type { Address, Assembler, Operand } from "./assembler.ts";
import { inScratch, SPARE, VECTOR_LANES } from "./frame.ts";
import { AVX } from "./instructions.ts";

/** A value, as the allocator follows it. */
export interface Tenant {
  readonly lifetime: Lifetime;
  readonly home: Address;
  /** A word never has a vector register. */
  readonly isWord: boolean;
  /** -1 while it is only in memory. */
  register: number;
  isStored: boolean;
  /** The index of its first use that is still to come. */
  nextUse: number;
}

/** Who is in each register. */
export type Occupancy = (Tenant | undefined)[];

/** A use this near is worth a register. In positions, of which an instruction takes two. */
const SOON = 120;

export class Registers {
  /** The position of the instruction being written. */
  position = 0;
  occupancy: Occupancy = new Array(SPARE).fill(undefined);
  private readonly assembler: Assembler;
  private readonly lifetimes: Lifetimes;
  private readonly firstHome: number;
  private readonly tenants = new Map<Value, Tenant>();
  /** A bit for each register that the instruction being written reads. */
  private pinned = 0;

  constructor(assembler: Assembler, lifetimes: Lifetimes, firstHome: number) {
    this.assembler = assembler;
    this.lifetimes = lifetimes;
    this.firstHome = firstHome;
  }

  tenantOf(value: Value): Tenant {
    let tenant = this.tenants.get(value);
    if (!tenant) {
      const isSlot = value.op === "slot";
      const lifetime = this.lifetimes.of(value);
      const home = inScratch(isSlot ? value.immediate : this.firstHome + lifetime.home * VECTOR_LANES);
      tenant = { lifetime, home, isWord: isWord(value), register: -1, isStored: isSlot, nextUse: 0 };
      this.tenants.set(value, tenant);
    }
    return tenant;
  }

  moveTo(position: number): void {
    this.position = position;
    this.pinned = 0;
  }

  locate(tenant: Tenant): Operand {
    return tenant.register >= 0 ? tenant.register : this.homeOf(tenant);
  }

  /** Asking for a value in memory is what gets it stored. */
  homeOf(tenant: Tenant): Address {
    tenant.isStored = true;
    return tenant.home;
  }

  /** Keeps operands that are in registers there until the instruction is written. */
  pin(operand: Value): Tenant {
    const tenant = this.tenantOf(operand);
    if (tenant.register >= 0) this.pinned |= 1 << tenant.register;
    return tenant;
  }

  /** For an operand that must be in a register. */
  load(tenant: Tenant): number {
    if (tenant.register < 0) {
      const home = this.locate(tenant);
      this.occupy(this.vacate(this.pinned), tenant);
      this.assembler.vex(AVX.vmovups, tenant.register, 0, home);
    }
    this.pinned |= 1 << tenant.register;
    return tenant.register;
  }

  /** For an operand that may be in memory. */
  read(tenant: Tenant): Operand {
    return tenant.register < 0 && this.isWorthLoading(tenant) ? this.load(tenant) : this.locate(tenant);
  }

  /** Whether the instruction being written is the last to need a value. */
  isDying({ lifetime }: Tenant): boolean {
    return lifetime.end <= this.position;
  }

  /** A register for the result, which may be an operand's. */
  forResult(): number {
    return this.vacate(0);
  }

  /** A register for a result that is written before all the operands have been read. */
  forEarlyResult(): number {
    return this.vacate(this.pinned);
  }

  /** Call this after writing the instruction that leaves `tenant` in `register`. */
  define(tenant: Tenant, register: number): void {
    this.occupy(register, tenant);
    this.assembler.defer(() => tenant.isStored && this.assembler.vex(AVX.vmovupsStore, register, 0, tenant.home));
  }

  /** Takes up the state of another point in the code. */
  adopt(occupancy: Readonly<Occupancy>): void {
    for (const tenant of this.occupancy) if (tenant) tenant.register = -1;
    this.occupancy = new Array(SPARE).fill(undefined);
    for (const [register, tenant] of occupancy.entries()) if (tenant) this.occupy(register, tenant);
  }

  /** The position of a value's next use after this instruction, or Infinity. */
  nextUseOf(tenant: Tenant): number {
    const { uses, end } = tenant.lifetime;
    if (end <= this.position) return Infinity;
    while (tenant.nextUse < uses.length && uses[tenant.nextUse] <= this.position) tenant.nextUse++;
    return tenant.nextUse < uses.length ? uses[tenant.nextUse] : end;
  }

  /** It is if the value is soon used twice more, and registers can be spared until then without a store. */
  private isWorthLoading(tenant: Tenant): boolean {
    const until = this.nextUseOf(tenant) < Infinity && tenant.lifetime.uses[tenant.nextUse + 1];
    if (!until || until - this.position > SOON) return false;
    const isSpare = (other: Tenant | undefined): boolean =>
      !other || (this.nextUseOf(other) > until && (other.isStored || this.isDying(other)));
    return this.occupancy.filter(isSpare).length > 2;
  }

  private occupy(register: number, tenant: Tenant): void {
    const evicted = this.occupancy[register];
    if (evicted) evicted.register = -1;
    this.occupancy[register] = tenant;
    tenant.register = register;
  }

  /** The register that is cheapest to overwrite. Its tenant stays until another takes its place. */
  private vacate(excluded: number): number {
    const { occupancy, position } = this;
    for (let register = 0; register < SPARE; register++) {
      const tenant = occupancy[register];
      if ((!tenant || tenant.lifetime.end <= position) && !(excluded & (1 << register))) return register;
    }
    let best = -1;
    let farthest = -1;
    for (let register = 0; register < SPARE; register++) {
      if (excluded & (1 << register)) continue;
      // Evicting a value that is in memory already costs a load but no store.
      const tenant = occupancy[register] as Tenant;
      const distance = (this.nextUseOf(tenant) - position) * (tenant.isStored ? 2 : 1);
      if (distance <= farthest) continue;
      best = register;
      farthest = distance;
    }
    return best;
  }
}
