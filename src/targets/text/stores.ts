/** Statements that write to places: stores, and calls with their copying in and out. */

import { changesState, effectsOf } from "../../ir/effects.ts";
import type { Block, Call, Place } from "../../ir/nodes.ts";
import { partCountOf, type Type } from "../../ir/types.ts";
import { typeAfter } from "../../ir/typing.ts";
import { placesOf } from "../../ir/walk.ts";
import type { Body } from "./body.ts";
import { assignment, braced, type Code, call, postfix, primary } from "./code.ts";

export function writeStore({ module, values }: Body, place: Place, target: Code, value: Code): void {
  const last = place.path.at(-1);
  if (last?.kind !== "swizzle" || module.hasCExpressions) {
    values.emit(`${assignment(target, value, place.type.kind === "scalar")};`);
    return;
  }
  const type = place.path.slice(0, -1).reduce((type, step) => typeAfter(type, step) as Type, place.variable.type);
  const vector = primary(target.text.slice(0, -last.components.length - 1));
  const isRun = last.components.every((component, i) => component === last.components[0] + i);
  const source = isRun || /^\w+$/.test(value.text) ? value : values.hold(value, place.type);
  const parts = Array.from({ length: partCountOf(type) }, (_, component) => {
    const from = last.components.indexOf(component);
    if (from < 0) return postfix(vector, `.${"xyzw"[component]}`);
    return isRun ? (from === 0 ? source : []) : postfix(source, `.${"xyzw"[from]}`);
  });
  values.emit(`${vector.text} = ${call(module.typeName(type), ...parts.flat()).text};`);
}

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
    copies.push(() => writeStore(body, place, target, copy));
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
