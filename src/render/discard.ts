/** Turns `discard` into ordinary control flow, so that the code that wraps a shader still runs after it. */
import { Builder } from "../ir/builder.ts";
import { zeroOf } from "../ir/constants.ts";
import type { Block, IrFunction, Statement, Variable } from "../ir/nodes.ts";
import { BOOL, VOID } from "../ir/types.ts";
import { blocksOf, reachOf, walk } from "../ir/walk.ts";

const DISCARDED: Variable = { name: "discarded", type: BOOL, space: "global" };

/** The fields through which a statement, a place or a step refers to values. */
const LINKS = ["operands", "operand", "base", "step", "place", "path", "index", "initial", "value", "condition"];

function rewrite(fn: IrFunction, rewritten: ReadonlyMap<IrFunction, IrFunction>): IrFunction {
  const b = new Builder(fn.result);
  const copies = new Map<unknown, Statement>();

  /** Points every link at the copy of what it pointed to. */
  const relink = <T extends object>(node: T): T => {
    const fields = Object.entries(node).filter(([key, field]) => field && LINKS.includes(key));
    return { ...node, ...Object.fromEntries(fields.map(([key, field]) => [key, follow(field)])) };
  };
  const follow = (field: object): object =>
    Array.isArray(field) ? field.map(follow) : (copies.get(field) ?? relink(field));

  const leave = (): void => b.return(fn.result === VOID ? undefined : zeroOf(fn.result));
  const leaveIfDiscarded = (): void => b.if(b.ref(DISCARDED).get(), leave);
  const mayDiscard = (statement: Statement): boolean =>
    statement.kind === "call" ? rewritten.has(statement.callee) : blocksOf(statement).flat().some(mayDiscard);

  const copyBlock = (block: Block, mayJump: boolean): void => {
    for (const statement of block) {
      if (statement.kind === "discard") {
        b.ref(DISCARDED).set(true);
        leave();
      } else {
        b.append(copy(statement, mayJump));
        const needsCheck = statement.kind === "call" || statement.kind === "loop";
        if (mayJump && needsCheck && mayDiscard(statement)) leaveIfDiscarded();
      }
    }
  };
  const copyOf = (block: Block, mayJump: boolean): Block => b.block(() => copyBlock(block, mayJump));

  const copy = (statement: Statement, mayJump: boolean): Statement => {
    if (statement.kind === "loop") {
      // A loop's test and step may not jump, so its body answers for them.
      const test = copyOf(statement.test, false);
      const body = b.block(() => {
        if ([...statement.test, ...statement.step].some(mayDiscard)) leaveIfDiscarded();
        copyBlock(statement.body, true);
      });
      return { ...relink({ ...statement, step: [] }), test, body, step: copyOf(statement.step, false) };
    }
    const copied = relink(statement);
    copies.set(statement, copied);
    switch (copied.kind) {
      case "call":
        return Object.assign(copied, { callee: rewritten.get(copied.callee) ?? copied.callee });
      case "if":
        return Object.assign(copied, {
          accept: copyOf(copied.accept, mayJump),
          reject: copyOf(copied.reject, mayJump),
        });
      case "distinct":
        return Object.assign(copied, { body: copyOf(copied.body, mayJump) });
      default:
        return copied;
    }
  };
  return { ...fn, body: copyOf(fn.body, true) };
}

/** A function that returns zero where `root` would discard: `root` itself, if it never does. */
export function withoutDiscard(root: IrFunction): IrFunction {
  const rewritten = new Map<IrFunction, IrFunction>();
  for (const fn of reachOf(root).functions) {
    let discards = false;
    walk(fn.body, (statement) => {
      discards ||= statement.kind === "discard" || (statement.kind === "call" && rewritten.has(statement.callee));
    });
    if (discards) rewritten.set(fn, rewrite(fn, rewritten));
  }
  return rewritten.get(root) ?? root;
}
