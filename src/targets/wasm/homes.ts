/**
 * Where values wait. V8's optimising compiler orders arithmetic by its distance from the end of the block, which mixes
 * all of a packet's vectors and spills nearly everything. It does keep the order of loads and stores, so a vector that
 * outlives its stretch of code goes through scratch, and only within a stretch are vectors in locals. Words always are.
 */
import type { Lifetimes } from "../../lanes/lifetimes.ts";
import { isWord, type Value } from "../../lanes/nodes.ts";
import { wordIn } from "../../lanes/widen/slots.ts";
import { OPCODE, SIMD, TYPE, type WasmBytes } from "./encoding.ts";

export const LANES = [0, 1, 2, 3];

/** The function's parameter, and a local for any one sequence of instructions to use. */
export const [SCRATCH, SPARE] = [0, 1];

export class Homes {
  private readonly out: WasmBytes;
  private readonly lifetimes: Lifetimes;
  private readonly firstHome: number;
  /** The type of each local after the parameter. */
  private readonly localTypes: number[] = [TYPE.i32];
  private readonly wordLocals = new Map<number, number>();
  private readonly vectorLocals: number[] = [];
  private readonly held = new Map<Value, number>();
  private stretchEnd = 0;

  constructor(out: WasmBytes, lifetimes: Lifetimes, firstHome: number) {
    this.out = out;
    this.lifetimes = lifetimes;
    this.firstHome = firstHome;
  }

  declareLocals(into: WasmBytes): void {
    into.unsigned(this.localTypes.length);
    for (const type of this.localTypes) into.bytes(1, type);
  }

  /** Forgets what the locals hold. What is defined from here on stays in them if `end` is past its last use. */
  beginStretch(end = 0): void {
    this.held.clear();
    this.stretchEnd = end;
  }

  define(value: Value, compute: () => void): void {
    if (isWord(value)) {
      compute();
      this.out.op(OPCODE.localSet, this.wordLocalOf(value));
    } else if (this.lifetimes.of(value).end <= this.stretchEnd) {
      compute();
      this.out.op(OPCODE.localSet, this.hold(value));
    } else {
      this.out.op(OPCODE.localGet, SCRATCH);
      compute();
      this.out.op(OPCODE.localTee, this.hold(value));
      this.access(SIMD.store, value);
    }
  }

  /** Gives each target its source's value. All are read before any is written, since one's may be another's old one. */
  assign(targets: readonly Value[], sources: readonly Value[]): void {
    const moved = targets.flatMap((target, i) => (this.offsetOf(sources[i]) === this.offsetOf(target) ? [] : i));
    for (const i of moved) {
      if (isWord(targets[i])) {
        this.pushWord(sources[i]);
        continue;
      }
      this.out.op(OPCODE.localGet, SCRATCH);
      this.pushVector(sources[i]);
    }
    for (const i of moved.reverse()) {
      if (isWord(targets[i])) this.out.op(OPCODE.localSet, this.wordLocalOf(targets[i]));
      else this.access(SIMD.store, targets[i]);
    }
  }

  /** Under a condition, a vector must not be left in a local for later. */
  pushVector(value: Value, mayHold = true): void {
    const { out } = this;
    const local = this.held.get(value);
    if (local !== undefined) out.op(OPCODE.localGet, local);
    else if (wordIn(value) === 0) {
      // Other constants are quicker to load than to build.
      out.simd(SIMD.const);
      for (const _ of LANES) out.int32(0);
    } else {
      out.op(OPCODE.localGet, SCRATCH);
      this.access(SIMD.load, value);
      if (mayHold && this.stretchEnd > 0) out.op(OPCODE.localTee, this.hold(value));
    }
  }

  /** A word, or a lane of a vector. */
  pushWord(value: Value, lane = 0): void {
    const { out } = this;
    const constant = wordIn(value);
    if (constant !== undefined) out.i32Const(constant);
    else if (isWord(value)) out.op(OPCODE.localGet, this.wordLocalOf(value));
    else if (value.op === "slot") {
      out.op(OPCODE.localGet, SCRATCH);
      out.byte(OPCODE.i32Load);
      out.at(value.immediate + lane);
    } else {
      this.pushVector(value, false);
      out.simd(SIMD.extractLane);
      out.byte(lane);
    }
  }

  private offsetOf(value: Value): number {
    return value.op === "slot" ? value.immediate : this.firstHome + LANES.length * this.lifetimes.of(value).home;
  }

  private access(opcode: number, value: Value): void {
    this.out.simd(opcode);
    this.out.at(this.offsetOf(value));
  }

  private wordLocalOf(value: Value): number {
    const { home } = this.lifetimes.of(value);
    const local = this.wordLocals.get(home) ?? this.localTypes.push(TYPE.i32);
    this.wordLocals.set(home, local);
    return local;
  }

  private hold(value: Value): number {
    const index = this.held.size;
    this.vectorLocals[index] ??= this.localTypes.push(TYPE.v128);
    this.held.set(value, this.vectorLocals[index]);
    return this.vectorLocals[index];
  }
}
