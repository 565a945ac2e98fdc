import type { Arithmetic } from "../../builtins/arithmetic.ts";
import type { Constant, IrFunction, Value as IrValue, Loop, Statement, Variable } from "../../ir/nodes.ts";
import type { Label } from "../emitter.ts";
import type { LaneFunction, PrivateArray, Value } from "../nodes.ts";
import type { Scratch } from "../scratch.ts";
import type { ValuePool } from "../values.ts";

/** What the lowering of all the functions of one entry point shares. */
export interface Context {
  readonly arithmetic: Arithmetic;
  readonly pool: ValuePool;
  readonly scratch: Scratch;
  readonly callSites: ReadonlyMap<IrFunction, number>;
  readonly unusedLoads: ReadonlySet<Statement | IrValue>;
  /** The variables that live in memory. Lowering adds those that it finds should have, and is then run again. */
  readonly arrays: Map<Variable, PrivateArray>;
  /** The copies of each function that is really called, by the floating arguments that they were made for. */
  readonly instances: Map<IrFunction, Map<string, LaneFunction>>;
  /** The most turns for which each loop that has been rehearsed is worth unrolling. */
  readonly unrolls: Map<Loop, number>;
  readonly constants: Map<Constant, readonly Value[]>;
}

/** What only the entry function has. */
export interface EntryState {
  /** Where `discard` goes. */
  readonly end: Label;
  /** False in the lanes that only fill out a packet, which must store nothing. */
  readonly isInside: Value;
}
