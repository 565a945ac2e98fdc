/** Proposes the sites at which a program may march. Only a replay can tell which of them do: see `evidence.ts`. */
import type { Block, IrFunction, Loop, Operation, Statement, Value } from "../ir/nodes.ts";
import type { OperationName } from "../ir/operations.ts";
import { FLOAT, VEC3 } from "../ir/types.ts";
import { reachOf } from "../ir/walk.ts";
import { type Distance, DistanceFinder } from "./distances.ts";
import { statementsIn } from "./effects.ts";
import { argumentsOf, pointsBehind } from "./positions.ts";
import { type Probe, type Site, sliceOf } from "./site.ts";
import { Turn } from "./turn.ts";

/** Each is watched in every replay, so a loop gets only its likeliest. */
const SITES_PER_LOOP = 8;
const POINTS_PER_DISTANCE = 3;

const ORDERINGS = new Set<OperationName>(["lt", "le", "gt", "ge"]);

export const isOrdering = (node: Statement | Value): node is Operation =>
  node.kind === "operation" && ORDERINGS.has(node.operation) && node.type.kind === "scalar";

/** What a sum such as `t + d` or `p + d * rd` adds to a variable that the loop carries. */
function incrementsOf(turn: Turn, statement: Statement): Value[] {
  if (statement.kind !== "operation" || (statement.operation !== "add" && statement.operation !== "sub")) return [];
  if (statement.type !== FLOAT && statement.type !== VEC3) return [];
  const isTotal = (value: Value): boolean =>
    value.kind === "load" && turn.carries(value.place.variable) && turn.sourcesOf(value.place.variable).has(statement);
  return statement.operands.filter((_, i) => isTotal(statement.operands[1 - i]));
}

function sitesOf(turn: Turn, distance: Distance, advance?: Statement): Site[] {
  const { block, index } = distance;
  const last = block[index - 1];
  const siteAt = (position: Probe, callee?: IrFunction): Site => ({
    ...sliceOf(block, position.index, distance, position),
    loop: turn.loop,
    block,
    position,
    distance,
    drivesSteps: advance !== undefined,
    callee,
    span: last.span,
  });
  const isMoved = ({ holder }: Probe): boolean => (advance ? turn.sourcesOf(holder).has(advance) : turn.varies(holder));
  const calls =
    last.kind === "call"
      ? argumentsOf(last, index - 1)
          .filter(isMoved)
          .map((position) => siteAt(position, last.callee))
      : [];
  // The position should be all that the field knows of the march.
  const leaksOf = ({ context }: Site): number => context.filter((holder) => turn.varies(holder)).length;
  const inlined = pointsBehind(turn, block, distance)
    .filter(isMoved)
    .map((position) => siteAt(position))
    .sort((a, b) => leaksOf(a) - leaksOf(b));
  return [...calls, ...inlined].slice(0, POINTS_PER_DISTANCE);
}

function sitesIn(loop: Loop): Site[] {
  const turn = new Turn(loop);
  const finder = new DistanceFinder(turn);
  const own = turn.statements.filter((statement) => !turn.innerLoopOf(statement));
  const stepped = own.flatMap((advance) =>
    incrementsOf(turn, advance)
      .flatMap((increment) => finder.behind(increment))
      .flatMap((distance) => sitesOf(turn, distance, advance)),
  );
  const tested = (): Site[] =>
    own
      .filter(isOrdering)
      .flatMap(({ operands }) => operands.flatMap((operand) => finder.behind(operand)))
      .flatMap((distance) => sitesOf(turn, distance));
  const sites = stepped.length > 0 ? stepped : tested();
  const isSameProbe = (a: Probe, b: Probe): boolean =>
    a.holder === b.holder && a.index === b.index && a.parts.join() === b.parts.join();
  const firstLike = ({ position, distance }: Site): Site | undefined =>
    sites.find((other) => isSameProbe(other.position, position) && isSameProbe(other.distance, distance));
  return sites.filter((site) => firstLike(site) === site).slice(0, SITES_PER_LOOP);
}

export const loopsIn = (block: Block): Loop[] => statementsIn(block).filter((statement) => statement.kind === "loop");

/** The sites of every loop that `root` reaches. Those of one loop come in order of likelihood. */
export function proposeSites(root: IrFunction): Site[] {
  return [...reachOf(root).functions].flatMap(({ body }) => loopsIn(body)).flatMap(sitesIn);
}
