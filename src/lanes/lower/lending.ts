/**
 * Arguments are copied in and out, which for a large array costs more than most functions do. Where no program could
 * tell the difference, the caller lends its variable instead: it calls a copy of the callee that lacks the parameter and
 * names that variable. Such a copy breaks the IR's rule on scope, and only the lowering sees it.
 */
import { Builder } from "../../ir/builder.ts";
import { Copier } from "../../ir/copy.ts";
import type { Block, Call, IrFunction, Statement, Value, Variable } from "../../ir/nodes.ts";
import { sizeOf, type Type } from "../../ir/types.ts";
import { blocksOf, operandsOf, placesOf, reachOf, walk } from "../../ir/walk.ts";
import { TUNING } from "../tuning.ts";
import { summaryOf } from "./summaries.ts";

/** For each parameter of a function, the variable that is lent for it, if any. */
type Loans = readonly (Variable | undefined)[];

interface LendingProgram {
  readonly main: IrFunction;
  readonly functions: ReadonlySet<IrFunction>;
  readonly unusedLoads: ReadonlySet<Statement | Value>;
}

interface Copy {
  readonly loans: Loans;
  readonly fn: IrFunction;
}

const holdsArray = (type: Type): boolean =>
  type.kind === "array" || (type.kind === "struct" && type.members.some((member) => holdsArray(member.type)));

const isWorthLending = (type: Type): boolean => sizeOf(type) >= TUNING.lentArray && holdsArray(type);

/** The variable that an `inout` argument can lend: one that the call reaches in no other way. */
function lentForWriting(call: Call, position: number): Variable | undefined {
  const place = call.operands[position];
  if (place.kind !== "place" || place.path.length > 0) return undefined;
  const isShared = placesOf(call).filter(({ variable }) => variable === place.variable).length > 1;
  return isShared || summaryOf(call.callee.body).used.has(place.variable) ? undefined : place.variable;
}

/** The variable that an `in` argument can lend: one that nothing changes from its load until the call has returned. */
function lentForReading(call: Call, position: number, block: Block, at: number): Variable | undefined {
  const { operands, callee } = call;
  const load = operands[position];
  if (load.kind !== "load" || load.place.path.length > 0) return undefined;
  const loadedAt = block.lastIndexOf(load, at);
  if (loadedAt < 0 || summaryOf(callee.body).written.has(callee.parameters[position])) return undefined;
  const { variable } = load.place;
  return summaryOf(block.slice(loadedAt, at + 1)).written.has(variable) ? undefined : variable;
}

function loansAt(call: Call, block: Block, at: number): Loans {
  return call.callee.parameters.map(({ type, direction }, position) => {
    if (!isWorthLending(type) || direction === "out") return undefined;
    return direction === "in" ? lentForReading(call, position, block, at) : lentForWriting(call, position);
  });
}

/** What each call in a block can lend, at any depth. */
function findLoans(block: Block, found = new Map<Call, Loans>()): Map<Call, Loans> {
  block.forEach((statement, at) => {
    if (statement.kind === "call") found.set(statement, loansAt(statement, block, at));
    for (const inner of blocksOf(statement)) findLoans(inner, found);
  });
  return found;
}

class Lender {
  private readonly copies = new Map<IrFunction, Copy[]>();

  /** The copy of `fn` that borrows what is offered or, once it has too many, the one that borrows nothing. */
  copyFor(fn: IrFunction, offered: Loans): Copy {
    const copies = this.copies.get(fn) ?? [];
    this.copies.set(fn, copies);
    const known = copies.find(({ loans }) => loans.every((variable, i) => variable === offered[i]));
    if (known) return known;
    if (copies.length >= TUNING.borrowers && offered.some(Boolean)) return this.copyFor(fn, []);
    const loans = fn.parameters.map((_, i) => offered[i]);
    const parameters = fn.parameters.filter((_, i) => !loans[i]);
    const copy = { loans, fn: { ...fn, parameters, body: this.rewrite(fn, loans) } };
    copies.push(copy);
    return copy;
  }

  /** Loans are judged on the original, because a borrowed variable behaves exactly as the parameter did. */
  private rewrite(fn: IrFunction, borrowed: Loans): Block {
    const offers = findLoans(fn.body);
    const builder = new Builder();
    const copier: Copier = new Copier(builder, {
      redirect: (call) => {
        const offered = offers.get(call)?.map((variable) => variable && copier.of(variable)) ?? [];
        const { fn: callee, loans } = this.copyFor(call.callee, offered);
        return { ...call, callee, operands: call.operands.filter((_, i) => !loans[i]) };
      },
    });
    borrowed.forEach((variable, i) => {
      if (variable) copier.replace<Variable>(fn.parameters[i], variable);
    });
    return builder.block(() => copier.write(fn.body));
  }
}

/** The loads that lending has left unused. Lowered, each would count against the size of the program. */
function unusedLoadsIn(functions: Iterable<IrFunction>): Set<Statement | Value> {
  const unused = new Set<Statement | Value>();
  for (const { body } of functions) {
    walk(body, (statement) => {
      if (statement.kind === "load" && isWorthLending(statement.type)) unused.add(statement);
      for (const operand of operandsOf(statement)) unused.delete(operand);
    });
  }
  return unused;
}

/** `functions` are all that `main` reaches. A program that passes no large array is given back as it is. */
export function lendArrays(main: IrFunction, functions: ReadonlySet<IrFunction>): LendingProgram {
  const takesArray = ({ parameters }: IrFunction): boolean => parameters.some(({ type }) => isWorthLending(type));
  if (![...functions].some(takesArray)) return { main, functions, unusedLoads: new Set() };
  const { fn } = new Lender().copyFor(main, []);
  const reached = reachOf(fn).functions;
  return { main: fn, functions: reached, unusedLoads: unusedLoadsIn(reached) };
}
