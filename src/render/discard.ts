/** Turns `discard` into ordinary control flow, so that the code that wraps a shader still runs after it. */
import { Builder } from "../ir/builder.ts";
import { zeroOf } from "../ir/constants.ts";
import { Copier, type Copies } from "../ir/copy.ts";
import type { Block, IrFunction, Statement, Variable } from "../ir/nodes.ts";
import { BOOL, VOID } from "../ir/types.ts";
import { blocksOf, reachOf, walk } from "../ir/walk.ts";

const DISCARDED: Variable = { name: "discarded", type: BOOL, space: "global" };

const hasDiscard = (statement: Statement): boolean =>
  statement.kind === "discard" || blocksOf(statement).flat().some(hasDiscard);

/** A function that returns zero where `root` would discard: `root` itself, if it never does. */
export function withoutDiscard(root: IrFunction): IrFunction {
  const copies: Copies = new Map();
  const callsDiscarder = (statement: Statement): boolean =>
    statement.kind === "call" ? copies.has(statement.callee) : blocksOf(statement).flat().some(callsDiscarder);

  for (const fn of reachOf(root).functions) {
    if (!fn.body.some((statement) => hasDiscard(statement) || callsDiscarder(statement))) continue;
    // A loop's test and step may not jump, so its body answers for them.
    const [jumpless, answering] = [new Set<Statement>(), new Set<Block>()];
    walk(fn.body, (loop) => {
      if (loop.kind !== "loop") return;
      const header = [...loop.test, ...loop.step];
      walk(header, (statement) => jumpless.add(statement));
      if (header.some(callsDiscarder)) answering.add(loop.body);
    });
    const needsCheck = (statement: Statement): boolean =>
      (statement.kind === "call" || statement.kind === "loop") && !jumpless.has(statement) && callsDiscarder(statement);

    const b = new Builder(fn.result);
    const leave = (): void => b.return(fn.result === VOID ? undefined : zeroOf(fn.result));
    const insert = (block: Block, index: number): void => {
      if (index > 0 ? needsCheck(block[index - 1]) : answering.has(block)) b.if(b.ref(DISCARDED).get(), leave);
      if (block[index]?.kind !== "discard") return;
      b.ref(DISCARDED).set(true);
      leave();
    };
    new Copier(b, { insert, omits: ({ kind }) => kind === "discard" }, copies).copyFunction(fn);
  }
  return (copies.get(root) as IrFunction | undefined) ?? root;
}
