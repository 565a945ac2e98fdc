import type { Block, Loop, Variable } from "../../ir/nodes.ts";
import { BOOL } from "../../ir/types.ts";
import { blocksOf, isJump, placesOf, walk } from "../../ir/walk.ts";
import type { Body } from "./body.ts";
import { binary, braced, type Code, not, primary } from "./code.ts";
import { countOf, MOST_UNGUARDED } from "./counting.ts";
import { alwaysReaches, type Usage } from "./usage.ts";

/** Whether a variable appears nowhere but in the loop, so that the loop's header can declare it. */
export function belongsTo(variable: Variable, loop: Loop, usage: Usage): boolean {
  let elsewhere = (usage.uses.get(variable)?.count ?? 0) + (usage.writes.get(variable) ?? 0);
  walk([loop], (inner) => {
    if (usage.isLive(inner)) elsewhere -= placesOf(inner).filter((place) => place.variable === variable).length;
  });
  return elsewhere === 0;
}

/** Whether a block has a `continue` that belongs to the loop around it. */
function continues(block: Block): boolean {
  return block.some((inner) => inner.kind === "continue" || (inner.kind !== "loop" && blocksOf(inner).some(continues)));
}

/** Whether a header only compares a variable with a constant, and adds a constant to it. */
function isPlain({ test, step }: Loop): boolean {
  const parts = [...test, ...step].map((part) =>
    part.kind === "operation" && part.operands[1]?.kind === "constant" ? part.operation : part.kind,
  );
  return /^load,(l[te]|g[te]|ne),load,(add|sub),store$/.test(parts.join());
}

/** The parts of a `for` statement. */
interface Form {
  readonly declaration: string;
  readonly condition: Code;
  readonly step: readonly string[];
  readonly inside: readonly string[];
}

const ALWAYS = primary("true");

const leaveUnless = (condition: Code): string[] => braced(`if (${not(condition).text})`, ["break;"]);

function print({ declaration, condition, step, inside }: Form): string[] {
  const update = step.map((line) => ` ${line.slice(0, -1)}`).join();
  return braced(
    declaration || update ? `for (${declaration}; ${condition.text};${update})` : `while (${condition.text})`,
    inside,
  );
}

function guarded(form: Form, budget: Code): Form {
  const isLeft = binary(budget, ">", primary("0"));
  const condition = form.condition.text === ALWAYS.text ? isLeft : binary(form.condition, "&&", isLeft);
  return { ...form, condition, inside: [`${budget.text}--;`, ...form.inside] };
}

/** Writes a `for` or a `while`. What does not fit in its header goes into its body. */
export function writeLoop(body: Body, loop: Loop, declaration = ""): void {
  const { module, values, names } = body;
  const count = countOf(loop, body.usage);
  const turns = count && declaration && isPlain(loop) ? undefined : module.mostTurns;
  const linesOf = (block: Block): string[] => values.collect(() => body.block(block));
  const before = body.iterations;
  body.iterations = 1;

  const form = names.scoped((): Form => {
    const test = linesOf(loop.test);
    const condition = values.take(loop.condition);
    if (count && !turns) values.counts.push(count);
    const inside = linesOf(loop.body);
    if (count && !turns) values.counts.pop();
    const isStepReached = continues(loop.body) || !alwaysReaches(loop.body, isJump);
    const step = isStepReached || module.mostTurns ? linesOf(loop.step) : [];

    const tested = [...test, ...leaveUnless(condition), ...inside];
    if (turns) {
      const turn = names.claim("turn");
      const stepped = step.length > 0 ? braced(`if (${turn} > 0)`, step) : [];
      return {
        declaration: `int ${turn} = 0`,
        condition: primary(`${turn} < ${count ? count.values.length + 1 : turns}`),
        step: [`${turn}++;`],
        inside: [...stepped, ...tested],
      };
    }
    const head =
      test.length > 0 ? { declaration, condition: ALWAYS, inside: tested } : { declaration, condition, inside };
    const isOnlyStores = step.length === loop.step.filter(({ kind }) => kind === "store").length;
    if (isOnlyStores && (step.length < 2 || module.hasCExpressions)) return { ...head, step };
    if (!continues(loop.body)) return { ...head, step: [], inside: [...head.inside, ...step] };
    // The step has to run after a `continue` too, so it opens every iteration but the first.
    const resumed = names.claim("resumed");
    return {
      declaration: module.declare("variable", resumed, BOOL),
      condition: ALWAYS,
      step: [`${resumed} = true;`],
      inside: [...braced(`if (${resumed})`, step), ...tested],
    };
  });

  const iterations = count ? count.values.length * body.iterations : Infinity;
  const budget = iterations > MOST_UNGUARDED && module.loopBudget();
  body.iterations = before + (iterations > MOST_UNGUARDED ? 0 : iterations);
  const lines = print(budget ? guarded(form, budget) : form);
  const isDisplaced = declaration !== "" && form.declaration !== declaration;
  values.emit(isDisplaced ? braced("", [`${declaration};`, ...lines]).with(0, "{") : lines);
}
