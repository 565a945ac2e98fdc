import { Builder } from "../ir/builder.ts";
import { Copier, type Copies } from "../ir/copy.ts";
import type { Expr } from "../ir/expr.ts";
import type { Block, IrFunction, Statement } from "../ir/nodes.ts";
import { blocksOf, reachOf, statementsIn } from "../ir/walk.ts";
import { addTo } from "./lists.ts";
import { type Reading, read } from "./site.ts";

/** Statements to add before the one at `index` of a block. They may read anything that is in scope there. */
export interface Insertion {
  readonly block: Block;
  readonly index: number;
  write(b: Builder, read: (reading: Reading) => Expr): void;
}

interface Instrumented {
  readonly root: IrFunction;
  /** The statement that stands for an original in the new program. */
  copyOf<T extends Statement>(original: T): T;
}

/** Copies the functions that get insertions, and their callers. The rest are shared with the original. */
export function instrument(root: IrFunction, insertions: readonly Insertion[]): Instrumented {
  const byBlock = new Map<Block, Insertion[]>();
  for (const each of insertions) addTo(byBlock, each.block, each);
  const copies: Copies = new Map();
  for (const fn of reachOf(root).functions) {
    const changes = (statement: Statement): boolean =>
      statement.kind === "call"
        ? copies.has(statement.callee)
        : blocksOf(statement).some((block) => byBlock.has(block));
    if (!byBlock.has(fn.body) && !statementsIn(fn.body).some(changes)) continue;
    const b = new Builder(fn.result);
    const insert = (block: Block, index: number): void => {
      for (const insertion of byBlock.get(block) ?? []) {
        if (insertion.index === index)
          insertion.write(b, ({ holder, parts }) => read(b, { holder: copier.of(holder), parts }));
      }
    };
    const copier: Copier = new Copier(b, { insert }, copies);
    copier.copyFunction(fn);
  }
  const { of } = new Copier(new Builder(), {}, copies);
  return { root: of(root), copyOf: of };
}
