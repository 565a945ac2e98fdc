import type { Place } from "../../ir/nodes.ts";
import { partCountOf, type Type } from "../../ir/types.ts";
import { typeAfter } from "../../ir/typing.ts";
import { type Code, call, postfix, primary } from "../text/code.ts";
import type { Module } from "../text/module.ts";

/** WGSL cannot store to a swizzle, so the whole vector is stored. `hold` gives a name to a value that is used twice. */
export function storeToSwizzle(
  module: Module,
  place: Place,
  components: readonly number[],
  target: Code,
  value: Code,
  hold: () => Code,
): string {
  const type = place.path.slice(0, -1).reduce((type, step) => typeAfter(type, step) as Type, place.variable.type);
  const vector = primary(target.text.slice(0, -components.length - 1));
  const isRun = components.every((component, i) => component === components[0] + i);
  const source = isRun || /^\w+$/.test(value.text) ? value : hold();
  const parts = Array.from({ length: partCountOf(type) }, (_, component) => {
    const from = components.indexOf(component);
    if (from < 0) return postfix(vector, `.${"xyzw"[component]}`);
    return isRun ? (from === 0 ? source : []) : postfix(source, `.${"xyzw"[from]}`);
  });
  return `${vector.text} = ${call(module.typeName(type), ...parts.flat()).text};`;
}
