/**
 * Reads a ray off a position that is written as `origin + direction * t`. The steps alone do not always show it: a
 * march may skip to a bounding box first, or end before it has moved.
 */

import { accessesOf } from "../ir/effects.ts";
import type { Block, Value } from "../ir/nodes.ts";
import { FLOAT, VEC3 } from "../ir/types.ts";
import { type Holder, isVariable } from "./holders.ts";
import type { Stretch } from "./site.ts";

/** The value that a holder has before `index`, where the block itself has computed it. */
function valueIn(block: Block, holder: Holder, index: number): Value | undefined {
  if (!isVariable(holder)) {
    const isPlainLoad = holder.kind === "load" && holder.place.path.length === 0 && block.includes(holder);
    return isPlainLoad ? valueIn(block, holder.place.variable, block.indexOf(holder)) : holder;
  }
  const writer = block.slice(0, index).findLast((statement) => accessesOf(statement).writes.includes(holder));
  if (writer?.kind === "declare") return writer.initial;
  return writer?.kind === "store" && writer.place.path.length === 0 ? writer.value : undefined;
}

function directionIn(term: Value): Value | undefined {
  if (term.kind !== "operation" || term.operation !== "mul") return undefined;
  return term.operands.some(({ type }) => type === FLOAT) ? term.operands.find(({ type }) => type === VEC3) : undefined;
}

/** The origin and the direction. Both are in scope where the position is read. */
export function rayOf({ block, position }: Stretch): readonly [Value, Value] | undefined {
  const sum = position.parts.length === 0 ? valueIn(block, position.holder, position.index) : undefined;
  if (sum?.kind !== "operation" || sum.operation !== "add" || sum.operands.some(({ type }) => type !== VEC3))
    return undefined;
  const [a, b] = sum.operands;
  const [inA, inB] = sum.operands.map(directionIn);
  return inB ? [a, inB] : inA && [b, inA];
}
