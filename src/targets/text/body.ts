import type { Block } from "../../ir/nodes.ts";
import type { Expressions } from "./expressions.ts";
import type { Module } from "./module.ts";
import type { Names } from "./names.ts";
import type { Usage } from "./usage.ts";

/** The function being written, as the writers of its loops and calls see it. */
export interface Body {
  readonly module: Module;
  readonly usage: Usage;
  readonly names: Names;
  readonly values: Expressions;
  /** The most iterations of unguarded loops in what has been written of the present loop or function. */
  iterations: number;
  block(block: Block): void;
  returnZero(): string;
}
