import { HEADER } from "../../lanes/kernel.ts";
import { Lifetimes } from "../../lanes/lifetimes.ts";
import { LIMITS } from "../../lanes/limits.ts";
import type { Exit, Join, LaneFunction, Region, Value } from "../../lanes/nodes.ts";
import { wordIn } from "../../lanes/widen/slots.ts";
import { OPCODE, SIMD, TYPE, WasmBytes } from "./encoding.ts";
import { INSTRUCTIONS, type WasmPrimitive } from "./instructions.ts";

export const LANES = [0, 1, 2, 3];
/** The locals that come before the values' homes. */
const [SCRATCH, FUEL, FIRST_HOME] = [0, 1, 2];
const SCALAR_SHIFTS = { shl: OPCODE.i32Shl, shr: OPCODE.i32ShrU, sar: OPCODE.i32ShrS };

/** Writes one function's body. Lane programs have WebAssembly's own control flow, so that maps one to one. */
export class FunctionEncoder {
  readonly out = new WasmBytes();
  private readonly lifetimes: Lifetimes;
  private readonly indices: ReadonlyMap<LaneFunction, number>;
  private readonly openJoins: Join[] = [];

  constructor(fn: LaneFunction, indices: ReadonlyMap<LaneFunction, number>) {
    this.lifetimes = new Lifetimes(fn);
    this.indices = indices;
    this.out.bytes(2, 1, TYPE.i32);
    this.out.unsigned(this.lifetimes.homes);
    this.out.byte(TYPE.v128);
    this.encodeRegion(fn.body);
    this.out.byte(OPCODE.end);
  }

  private encodeRegion({ statements, exit }: Region): void {
    const { out } = this;
    for (const statement of statements) {
      if (statement.kind === "value") {
        if (this.encodeEffect(statement)) continue;
        this.encodeValue(statement);
        out.op(OPCODE.localSet, this.localOf(statement));
      } else if (statement.kind === "call") {
        out.op(OPCODE.localGet, SCRATCH);
        out.op(OPCODE.call, this.indices.get(statement.callee) as number);
      } else {
        this.encodeJoin(statement);
      }
    }
    if (!exit) return;
    this.passArguments(exit);
    const depth = this.openJoins.length - 1 - this.openJoins.lastIndexOf(exit.target);
    if (depth > 0 || exit.target.kind === "loop") out.op(OPCODE.br, depth);
  }

  private encodeJoin(join: Join): void {
    const { out } = this;
    if (join.kind === "loop") this.passArguments(join.arrivals[0]);
    if (join.kind === "branch") {
      this.push(join.condition);
      out.simd(SIMD.bitmask);
    }
    out.bytes({ branch: OPCODE.if, scope: OPCODE.block, loop: OPCODE.loop }[join.kind], TYPE.none);
    this.openJoins.push(join);
    for (const [i, region] of join.regions.entries()) {
      if (i > 0) out.byte(OPCODE.else);
      this.encodeRegion(region);
    }
    this.openJoins.pop();
    out.byte(OPCODE.end);
  }

  /** All are read before any is written, since one phi's new value may be another's old one. */
  private passArguments({ target, args }: Exit): void {
    const moved = target.phis.flatMap((phi, i) => (this.localOf(args[i]) === this.localOf(phi) ? [] : i));
    for (const i of moved) this.push(args[i]);
    for (const i of moved.reverse()) this.out.op(OPCODE.localSet, this.localOf(target.phis[i]));
  }

  private localOf(value: Value): number {
    return FIRST_HOME + this.lifetimes.of(value).home;
  }

  private push(value: Value): void {
    if (value.op === "slot") this.access(SIMD.load, value);
    else this.out.op(OPCODE.localGet, this.localOf(value));
  }

  private pushLane(value: Value, lane: number): void {
    this.push(value);
    this.out.simd(SIMD.extractLane);
    this.out.byte(lane);
  }

  /** A memory instruction at a lane of `index`. `operands` pushes whatever else it takes. */
  private access(opcode: number, { memory, immediate }: Value, index?: Value, lane = 0, operands?: () => void): void {
    const { out } = this;
    if (index) {
      this.pushLane(index, lane);
      out.i32Const(2);
      out.byte(OPCODE.i32Shl);
    }
    if (memory !== "heap") out.op(OPCODE.localGet, SCRATCH);
    if (memory !== "heap" && index) out.byte(OPCODE.i32Add);
    operands?.();
    out.simd(opcode);
    out.at(immediate);
    if (opcode === SIMD.load32Lane || opcode === SIMD.store32Lane) out.byte(lane);
  }

  private encodeValue(value: Value): void {
    const { out } = this;
    const { op, args, immediate } = value;
    const [a, b, c] = args;
    switch (op) {
      case "loadVector":
      case "broadcast":
        this.access(op === "broadcast" ? SIMD.load32Splat : SIMD.load, value, a);
        return;
      case "gather": {
        const loadUpTo = (lane: number): void =>
          lane === 0
            ? this.access(SIMD.load32Splat, value, a)
            : this.access(SIMD.load32Lane, value, a, lane, () => loadUpTo(lane - 1));
        loadUpTo(LANES.length - 1);
        return;
      }
      case "shuffle":
        this.push(a);
        this.push(a);
        out.simd(SIMD.shuffle);
        for (const lane of LANES) for (const byte of LANES) out.byte(4 * ((immediate >> (2 * lane)) & 3) + byte);
        return;
      case "shl":
      case "shr":
      case "sar":
        this.encodeShift(op, a, b);
        return;
      default:
        for (const arg of op === "select" ? [b, c, a] : args) this.push(arg);
        out.simd(INSTRUCTIONS[op as WasmPrimitive]);
    }
  }

  /** WebAssembly shifts all lanes by one count, so counts that may differ take a lane at a time. */
  private encodeShift(op: keyof typeof SCALAR_SHIFTS, value: Value, count: Value): void {
    const { out } = this;
    const fixed = wordIn(count);
    this.push(value);
    if (fixed !== undefined) {
      out.i32Const(fixed);
      out.simd(INSTRUCTIONS[op]);
      return;
    }
    for (const lane of LANES) {
      this.pushLane(value, lane);
      this.pushLane(count, lane);
      out.byte(SCALAR_SHIFTS[op]);
      out.simd(SIMD.replaceLane);
      out.byte(lane);
    }
  }

  /** Says whether the value was an effect, and so has no result. */
  private encodeEffect(value: Value): boolean {
    const { out } = this;
    const { op, immediate } = value;
    const [a, b, c] = value.args;
    switch (op) {
      case "storeVector":
      case "storeWord":
        this.access(op === "storeWord" ? SIMD.store32Lane : SIMD.store, value, b, 0, () => this.push(a));
        return true;
      case "scatter":
        for (const lane of LANES) {
          this.pushLane(c, lane);
          out.bytes(OPCODE.if, TYPE.none);
          this.access(SIMD.store32Lane, value, a, lane, () => this.push(b));
          out.byte(OPCODE.end);
        }
        return true;
      case "refuel":
        this.setWord(HEADER.fuel, () => out.i32Const(LIMITS.fuel));
        return true;
      case "enterLoop":
        this.setWord(immediate, () => out.i32Const(0));
        return true;
      case "spend":
        this.addToWord(immediate, 1);
        this.addToWord(HEADER.fuel, -(wordIn(a) as number));
        out.op(OPCODE.localGet, FUEL);
        out.op(OPCODE.localGet, SCRATCH);
        out.atomicLoad(HEADER.fuelFloor);
        out.bytes(OPCODE.i32LtS, OPCODE.if, TYPE.none, OPCODE.unreachable, OPCODE.end);
        return true;
      default:
        return false;
    }
  }

  private setWord(offset: number, pushWord: () => void): void {
    this.out.op(OPCODE.localGet, SCRATCH);
    pushWord();
    this.out.byte(OPCODE.i32Store);
    this.out.at(offset);
  }

  /** Leaves the sum in the `FUEL` local too. */
  private addToWord(offset: number, amount: number): void {
    const { out } = this;
    this.setWord(offset, () => {
      out.op(OPCODE.localGet, SCRATCH);
      out.byte(OPCODE.i32Load);
      out.at(offset);
      out.i32Const(amount);
      out.byte(OPCODE.i32Add);
      out.op(OPCODE.localTee, FUEL);
    });
  }
}
