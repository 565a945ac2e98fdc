/** Given a distance in a loop, the positions that it may be the distance of. */
import type { Block, Call, Parameter, Statement, Step } from "../ir/nodes.ts";
import { VEC3, VEC4 } from "../ir/types.ts";
import { statementsIn } from "../ir/walk.ts";
import { type Probe, sliceOf } from "./site.ts";
import type { Turn } from "./turn.ts";

/** The parts that a path goes through, as far as they are fixed. */
export function fixedPartsOf(path: readonly Step[]): number[] {
  const [step, ...rest] = path;
  return step?.kind === "part" ? [step.part, ...fixedPartsOf(rest)] : [];
}

export const isPoint = ({ type, direction }: Parameter): boolean => type === VEC3 && direction !== "out";

/** The `vec3` arguments of the call at `index`. */
export function argumentsOf({ operands, callee }: Call, index: number): Probe[] {
  return operands.flatMap((operand, i): Probe[] => {
    if (!isPoint(callee.parameters[i])) return [];
    if (operand.kind !== "place") return [{ holder: operand, parts: [], index }];
    const parts = fixedPartsOf(operand.path);
    return parts.length === operand.path.length ? [{ holder: operand.variable, parts, index }] : [];
  });
}

/** The vector variable, or `vec3` member, that a statement loads all or some of. */
function pointLoadedBy(statement: Statement): Probe[] {
  if (statement.kind !== "load") return [];
  const { variable, path, type } = statement.place;
  const parts = fixedPartsOf(path);
  if (variable.type === VEC3 || variable.type === VEC4) return [{ holder: variable, parts: [], index: 0 }];
  return type === VEC3 && parts.length === path.length ? [{ holder: variable, parts, index: 0 }] : [];
}

/**
 * The moving points that a distance is computed from, the likeliest first: those that come into the block, those that
 * it gives a name, and then its other sums.
 */
export function pointsBehind(turn: Turn, block: Block, distance: Probe): Probe[] {
  const { statements, context } = sliceOf(block, 0, distance);
  const entering = statementsIn(statements)
    .flatMap(pointLoadedBy)
    .filter(
      ({ holder }, i, all) => context.includes(holder) && all.findIndex((other) => other.holder === holder) === i,
    );
  const after = (statement: Statement): number => (turn.homeOf(statement)?.index ?? 0) + 1;
  const named = statements.flatMap((statement): Probe[] => {
    if (statement.kind !== "declare" && statement.kind !== "store") return [];
    const holder = statement.kind === "declare" ? statement.variable : statement.place.variable;
    return holder.type === VEC3 ? [{ holder, parts: [], index: after(statement) }] : [];
  });
  const sums = statements.flatMap((statement): Probe[] =>
    statement.kind === "operation" && statement.operation === "add" && statement.type === VEC3
      ? [{ holder: statement, parts: [], index: after(statement) }]
      : [],
  );
  return [...entering, ...named, ...sums].filter(({ holder }) => turn.varies(holder));
}
