import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/glsl.ts";
import type { Expr } from "../../ir/expr.ts";
import type { Statement as IrStatement } from "../../ir/nodes.ts";
import { BOOL, VOID } from "../../ir/types.ts";
import {
  type DoWhile,
  type Expression,
  type Loop,
  namesDeclaredBy,
  type Return,
  type Statement,
} from "../parse/ast.ts";
import { writeChain } from "./chain.ts";
import type { Context } from "./context.ts";
import { lowerAs, lowerEffects } from "./expressions.ts";
import { choose } from "./operators.ts";
import { lowerSwitch } from "./switch.ts";
import { lowerPrecision } from "./type-syntax.ts";
import { spell } from "./types.ts";
import { lowerVariables } from "./variables.ts";

export function lowerStatements(context: Context, statements: readonly Statement[]): void {
  for (const statement of statements) lowerStatement(context, statement);
}

/** In the current scope, even if it is a block. */
const lowerBody = (context: Context, body: Statement): void =>
  lowerStatements(context, body.kind === "block" ? body.body : [body]);

const lowerScoped = (context: Context, body: Statement): void => context.scoped(() => lowerBody(context, body));

const inLoop = (context: Context, write: () => void): void =>
  context.jumping({ break: () => context.break(), continue: () => context.continue() }, write);

/** An error in a condition does not hide those in the code that it governs. */
function lowerCondition(context: Context, node: Expression): Expr {
  let condition = context.expr(true);
  context.attempt(() => {
    condition = lowerAs(context, node, BOOL);
  });
  return condition;
}

function lowerLoop(context: Context, { start, condition, step, body, span }: Loop): void {
  if (start) lowerStatement(context, start);
  const hoisted: IrStatement[] = [];
  const test = context.aside((): Expr => {
    if (condition?.kind !== "variables") return condition ? lowerCondition(context, condition) : context.expr(true);
    lowerVariables(context, condition, hoisted);
    return lowerAs(context, { kind: "name", span: condition.declarators[0].name }, BOOL);
  });
  // The step comes first in the text, and cannot see what the body declares.
  const next = context.block(step && (() => context.attempt(() => lowerEffects(context, step))));
  const turn = context.block(() => inLoop(context, () => lowerBody(context, body)));
  context.appendAll(hoisted);
  context.append({ kind: "loop", test: test.block, condition: test.result.value, body: turn, step: next, span });
}

function lowerDoWhile(context: Context, { body, condition, span }: DoWhile): void {
  const isFirst = context.variable("isFirstTurn", true);
  const turn = context.block(() => inLoop(context, () => lowerScoped(context, body)));
  const holds = (): Expr => {
    const first = isFirst.get();
    const again = context.aside(() => lowerAs(context, condition, BOOL));
    return choose(context, first, { block: [], result: context.expr(true) }, again, () => first.or(again.result));
  };
  context.span = span;
  context.loop(
    holds,
    () => context.appendAll(turn),
    () => isFirst.set(false),
  );
}

function lowerReturn(context: Context, { value, span }: Return): void {
  const type = context.overload?.result ?? VOID;
  if (type === VOID && value) fail(messages.returnFromVoid(), value.span);
  if (type !== VOID && !value) fail(messages.returnNeedsValue(spell(type)), span);
  const result = value && lowerAs(context, value, type);
  context.span = span;
  context.hasReturn = true;
  context.return(result);
}

function lowerStatement(context: Context, node: Statement): void {
  context.attempt(
    () => writeStatement(context, node),
    () => namesDeclaredBy(node),
  );
}

function writeStatement(context: Context, node: Statement): void {
  context.span = node.span;
  switch (node.kind) {
    case "block":
      lowerScoped(context, node);
      break;
    case "expression":
      lowerEffects(context, node.expression);
      break;
    case "variables":
      lowerVariables(context, node);
      break;
    case "precision":
      lowerPrecision(context, node);
      break;
    case "if": {
      const { otherwise } = node;
      const arms = node.arms.map(({ condition, body }) => ({
        span: condition.span,
        condition: () => lowerCondition(context, condition),
        body: () => lowerScoped(context, body),
      }));
      writeChain(context, arms, otherwise && (() => lowerScoped(context, otherwise)));
      break;
    }
    case "switch":
      lowerSwitch(context, node, lowerStatement);
      break;
    case "loop":
      context.scoped(() => lowerLoop(context, node));
      break;
    case "doWhile":
      lowerDoWhile(context, node);
      break;
    case "return":
      lowerReturn(context, node);
      break;
    case "unreadable":
      throw node.error;
    case "discard":
      context.discard();
      break;
    default:
      (context.jumps[node.kind] ?? fail(messages.misplacedJump(node.kind), node.span))();
  }
}
