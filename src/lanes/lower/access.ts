import type { Value as IrValue, Step } from "../../ir/nodes.ts";
import { offsetOf, partCountOf, partTypeOf, sizeOf, type Type, UINT } from "../../ir/types.ts";
import type { Value } from "../nodes.ts";
import type { Values } from "../values.ts";

/** A step whose index is not known until the program runs. The index is within range. */
interface Choice {
  readonly index: Value;
  readonly count: number;
  readonly stride: number;
}

/** The scalars that a path picks from a flat layout: `offsets`, moved along by each choice. */
export interface Access {
  readonly offsets: readonly number[];
  readonly choices: readonly Choice[];
}

/**
 * Every index that reaches memory passes through here, which is what keeps native code inside its arrays. `last` is
 * never negative: the IR has no index into an empty array, and `bind` refuses an empty buffer.
 */
export function clampIndex(values: Values, index: Value, last: Value, isUnsigned = false): Value {
  return values.apply("umin", isUnsigned ? index : values.apply("imax", index, values.constant(0)), last);
}

export function accessOf(values: Values, whole: Type, path: readonly Step[], lower: (index: IrValue) => Value): Access {
  const choices: Choice[] = [];
  let [type, start] = [whole, 0];
  for (const step of path) {
    if (step.kind === "swizzle") return { offsets: step.components.map((component) => start + component), choices };
    let part = step.kind === "part" ? step.part : 0;
    if (step.kind === "index") {
      const count = partCountOf(type);
      const index = clampIndex(values, lower(step.index), values.constant(count - 1), step.index.type === UINT);
      if (index.op === "constant") part = index.immediate;
      else choices.push({ index, count, stride: offsetOf(type, 1) });
    }
    start += offsetOf(type, part);
    type = partTypeOf(type, part);
  }
  return { offsets: offsetsOf(type, start), choices };
}

export const wholeOf = (type: Type): Access => ({ offsets: offsetsOf(type, 0), choices: [] });

function offsetsOf(type: Type, start: number): number[] {
  const offsets = new Array<number>(sizeOf(type));
  for (let i = 0; i < offsets.length; i++) offsets[i] = start + i;
  return offsets;
}

export const candidateCountOf = ({ choices }: Access): number => choices.reduce((total, { count }) => total * count, 1);

/** How far the choices move an access, in scalars. */
export function displacementOf(values: Values, { choices }: Access): Value {
  const terms = choices.map(({ index, stride }) => values.apply("imul", index, values.constant(stride)));
  return terms.reduce((sum, term) => values.apply("iadd", sum, term), values.constant(0));
}

/** Each displacement that the choices can give, with the condition on which they give it. */
export function candidatesOf(values: Values, { choices }: Access): { displacement: number; holds: Value }[] {
  let candidates = [{ displacement: 0, holds: values.constant(-1) }];
  for (const { index, count, stride } of choices) {
    candidates = candidates.flatMap(({ displacement, holds }) =>
      Array.from({ length: count }, (_, part) => ({
        displacement: displacement + part * stride,
        holds: values.apply("and", holds, values.apply("ieq", index, values.constant(part))),
      })),
    );
  }
  return candidates;
}
