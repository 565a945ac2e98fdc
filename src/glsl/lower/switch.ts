import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/glsl.ts";
import type { Expr, Ref } from "../../ir/expr.ts";
import type { Statement as IrStatement } from "../../ir/nodes.ts";
import { BOOL, INT, UINT } from "../../ir/types.ts";
import type { Case, Statement, Switch } from "../parse/ast.ts";
import { writeChain } from "./chain.ts";
import { type Context, expectType } from "./context.ts";
import { lowerConstant, lowerValue } from "./expressions.ts";
import { spell } from "./types.ts";
import { lowerVariables } from "./variables.ts";

type LowerStatement = (context: Context, statement: Statement) => void;

/** Whether no path runs off the end. */
function alwaysJumps(statement: Statement | undefined): boolean {
  if (statement?.kind === "block") return statement.body.some(alwaysJumps);
  if (statement?.kind === "if")
    return alwaysJumps(statement.otherwise) && statement.arms.every(({ body }) => alwaysJumps(body));
  return ["break", "continue", "return", "discard"].includes(statement?.kind ?? "");
}

/** Whether a `break` of this switch skips anything. */
function breaksEarly(statements: readonly (Statement | undefined)[], isLast: boolean): boolean {
  return statements.some((statement, i) => {
    const isTail = isLast && i === statements.length - 1;
    if (statement?.kind === "block") return breaksEarly(statement.body, isTail);
    if (statement?.kind !== "if") return statement?.kind === "break" && !isTail;
    return [...statement.arms.map(({ body }) => body), statement.otherwise].some((body) => breaksEarly([body], isTail));
  });
}

interface LoweredCase {
  /** The labels' values, without `default`. */
  readonly values: readonly Expr[];
  readonly isDefault: boolean;
  readonly span: Case["labels"][number]["span"];
  readonly block: readonly IrStatement[];
}

const matchesAny = (selector: Expr, values: readonly Expr[]): Expr =>
  values.map((value) => selector.eq(value)).reduce((any, next) => any.or(next));

function writeExclusive(context: Context, selector: Expr, cases: readonly LoweredCase[]): void {
  const arms = cases
    .filter(({ isDefault }) => !isDefault)
    .map(({ span, values, block }) => ({
      span,
      condition: () => matchesAny(selector, values),
      body: () => context.appendAll(block),
    }));
  writeChain(context, arms, () => context.appendAll(cases.find(({ isDefault }) => isDefault)?.block ?? []));
}

/** Each case runs if it matches or the one before ran, in a loop of one turn that `break` can leave. */
function writeFallingThrough(context: Context, selector: Expr, cases: readonly LoweredCase[]): void {
  const writeCases = (): void => {
    let runs = context.expr(false);
    cases.forEach(({ span, values, isDefault, block }, i) => {
      context.span = span;
      // The default runs unless a later label matches: an earlier one falls into it, or has left.
      const later = isDefault ? cases.slice(i + 1).flatMap((other) => other.values) : [];
      if (isDefault) runs = later.length > 0 ? matchesAny(selector, later).not() : context.expr(true);
      else runs = i === 0 ? matchesAny(selector, values) : runs.or(matchesAny(selector, values));
      context.if(runs, () => context.appendAll(block));
    });
    context.break();
  };
  context.loop(() => true, writeCases);
}

export function lowerSwitch(context: Context, node: Switch, lowerStatement: LowerStatement): void {
  const selector = lowerValue(context, node.selector);
  if (selector.type !== INT && selector.type !== UINT)
    fail(messages.notAnInteger(spell(selector.type)), node.selector.span);
  const isExclusive = node.cases.every(
    ({ body }, i) => (i === node.cases.length - 1 || body.some(alwaysJumps)) && !breaksEarly(body, true),
  );

  // A variable declared in one case is in scope in the later ones.
  const hoisted: IrStatement[] = [];
  const seen = new Set<number | undefined>();
  const lowerCase = ({ labels, body }: Case): LoweredCase => {
    const values = labels.flatMap(({ value, span }) => {
      const constant = value && lowerConstant(context, value);
      if (seen.has(constant?.words[0])) fail(messages.repeatedLabel(), span);
      seen.add(constant?.words[0]);
      return constant ? expectType(context.expr(constant), selector.type, span) : [];
    });
    const block = context.block(() => {
      for (const statement of body) {
        if (statement.kind === "variables") lowerVariables(context, statement, hoisted);
        else lowerStatement(context, statement);
      }
    });
    return { values, isDefault: values.length < labels.length, span: labels[0].span, block };
  };

  const outer = context.jumps.continue;
  let continues: Ref | undefined;
  const leaveAndContinue = (): void => {
    context.block(() => {
      continues ??= context.declare("continues", BOOL);
    }, hoisted);
    continues?.set(true);
    context.break();
  };
  const jumps = isExclusive
    ? { break: () => {}, continue: outer }
    : { break: () => context.break(), continue: outer && leaveAndContinue };
  let cases: LoweredCase[] = [];
  context.scoped(() =>
    context.jumping(jumps, () => {
      cases = node.cases.map(lowerCase);
    }),
  );

  context.span = node.span;
  context.appendAll(hoisted);
  (isExclusive ? writeExclusive : writeFallingThrough)(context, selector, cases);
  if (continues && outer) context.if(continues.get(), outer);
}
