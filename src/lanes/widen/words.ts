import type { Primitive } from "../../ir/primitives.ts";
import { forEachStatement, isJoin, type LaneFunction, PACKET, type Value } from "../nodes.ts";

/** The primitives that targets also do on single words. Shifts among them have a constant count. */
const WORD_PRIMITIVES = [
  ...(["iadd", "isub", "imul", "imin", "imax", "umin", "ieq", "ilt", "igt"] as const),
  ...(["and", "or", "xor", "shl", "shr", "sar", "select"] as const),
] satisfies Primitive[];

export type WordPrimitive = (typeof WORD_PRIMITIVES)[number];

const ON_WORDS: ReadonlySet<string> = new Set([...WORD_PRIMITIVES, "not", "load", "loadOfFour"]);
const isShift = (op: string): boolean => op === "shl" || op === "shr" || op === "sar";

/**
 * The uniform values that are better computed as single words, in general registers: those that lead to an address or a
 * branch. They then wait behind no vector arithmetic, which matters most when walking a list.
 */
export function wordsOf({ body }: LaneFunction): Set<Value> {
  const wanted = new Set<Value>();
  const incoming = new Map<Value, () => Value[]>();
  forEachStatement(body, (statement) => {
    if (statement.kind === "branch") wanted.add(statement.condition);
    if (statement.kind === "value" && statement.memory) wanted.add(statement.args[0]);
    if (!isJoin(statement)) return;
    for (const [i, phi] of statement.phis.entries())
      incoming.set(phi, () => statement.arrivals.map(({ args }) => args[i]));
  });
  const words = new Set<Value>();
  for (const value of wanted) {
    const { op, args, uniformity } = value;
    const isComputable = ON_WORDS.has(op) && (!isShift(op) || args[1].op === "constant");
    const sources = uniformity === PACKET && (isComputable ? args : incoming.get(value)?.());
    if (!sources) continue;
    words.add(value);
    for (const source of sources) wanted.add(source);
  }
  return words;
}
