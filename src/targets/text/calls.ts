/** Calls, with their copying in and out. */
import { changesState, effectsOf } from "../../ir/effects.ts";
import type { Block, Call, Place } from "../../ir/nodes.ts";
import { placesOf } from "../../ir/walk.ts";
import type { Body } from "./body.ts";
import { braced, type Code, call, primary } from "./code.ts";

/** `isAwaited` says that the next statement can take the call as its operand. */
export function writeCall(body: Body, statement: Call, block: Block, isAwaited: boolean): void {
  const { module, values, names, usage } = body;
  const { callee } = statement;
  const effects = effectsOf([statement]);
  const places = placesOf(statement);
  const copies: (() => void)[] = [];

  const pass = (place: Place, direction: string): Code => {
    const isAliased = places.filter(({ variable }) => variable === place.variable).length > 1;
    if (!isAliased && module.canPass(place)) return module.reference(values.place(place));
    const target = values.place(place, true);
    const copy = primary(names.claim(place.variable.name));
    values.emit(`${module.declare("variable", copy.text, place.type, direction === "inout" ? target : undefined)};`);
    copies.push(() => values.emit(module.store(place, target, copy, values)));
    return module.reference(copy);
  };

  const [code, reads] = values.track(() => {
    const operands = statement.operands.map((operand, i) =>
      operand.kind === "place" ? pass(operand, callee.parameters[i].direction) : values.take(operand),
    );
    return call(module.nameOf(callee), ...operands);
  });
  body.iterations += module.iterations.get(callee) ?? 0;
  values.beforeWriting(effects.writes);

  if (!changesState(effects) && !effects.takesDerivatives) {
    values.settle(statement, block, [code, new Set([...reads, ...effects.reads])], isAwaited ? "later" : undefined);
    return;
  }
  const flag = effects.discards && module.discardFlag();
  if (!usage.uses.has(statement)) values.emit(`${code.text};`);
  values.settle(statement, block, [code, new Set()], isAwaited && !flag && copies.length === 0 ? "later" : "now");
  for (const copy of copies) copy();
  if (flag) values.emit(braced(`if (${flag.text})`, [body.returnZero()]));
}
