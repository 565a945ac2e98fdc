import type { Span } from "../../diagnostics/span.ts";
import type { Expr, Ref } from "../../ir/expr.ts";
import type { Context } from "./context.ts";

interface Arm {
  readonly span: Span;
  readonly condition: () => Expr;
  readonly body: () => void;
}

/** A longer chain is cut into runs of this many arms, joined by a flag, so that its length adds no more depth. */
const RUN = 24;

/** Writes `if … else if … else`. */
export function writeChain(context: Context, arms: readonly Arm[], otherwise?: () => void): void {
  const writeRun = (from: number, to: number, last?: () => void): void => {
    const { span, condition, body } = arms[from];
    const holds = condition();
    context.span = span;
    context.if(holds, body, from + 1 < to ? () => writeRun(from + 1, to, last) : last);
  };
  if (arms.length <= RUN) {
    if (arms.length > 0) writeRun(0, arms.length, otherwise);
    else otherwise?.();
    return;
  }
  const isOpen: Ref = context.variable("undecided", true);
  for (let from = 0; from < arms.length; from += RUN) {
    const to = Math.min(from + RUN, arms.length);
    context.if(isOpen.get(), () => {
      isOpen.set(false);
      writeRun(from, to, to === arms.length ? otherwise : () => isOpen.set(true));
    });
  }
}
