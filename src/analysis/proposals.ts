/** Proposes the sites at which a program may march. Only a replay can tell which of them do: see `verdict.ts`. */
import type { Block, IrFunction, Loop, Operation, Statement, Value } from "../ir/nodes.ts";
import type { OperationName } from "../ir/operations.ts";
import { FLOAT, VEC3 } from "../ir/types.ts";
import { statementsIn } from "../ir/walk.ts";
import { type Distance, DistanceFinder } from "./distances.ts";
import { type Holder, isVariable, storedBy } from "./holders.ts";
import { argumentsOf, pointsBehind } from "./positions.ts";
import { type Probe, type Site, sliceOf } from "./site.ts";
import { Turn } from "./turn.ts";

/** Each is watched in every replay, so a loop gets only its likeliest. */
const SITES_PER_LOOP = 8;
const POINTS_PER_DISTANCE = 3;
/** The search is quadratic in the statements of a loop, not counting those that it calls. No real march has so many. */
const LONGEST_TURN = 10_000;

const ORDERINGS = new Set<OperationName>(["lt", "le", "gt", "ge"]);

export const isOrdering = (node: Statement | Value): node is Operation =>
  node.kind === "operation" && ORDERINGS.has(node.operation) && node.type.kind === "scalar";

/** Whether a load gives what `sum` gave in the turn before: copied or adjusted perhaps, but not measured anew. */
function isRunningTotal(turn: Turn, load: Value, sum: Operation): boolean {
  if (load.kind !== "load" || !turn.carries(load.place.variable)) return false;
  const sources = new Set<Holder>([load]);
  const add = (values: readonly Value[]): void => {
    for (const value of values) if (value.type === sum.type && turn.homeOf(value)) sources.add(value);
  };
  for (const source of sources) {
    if (isVariable(source)) add(turn.writersOf(source).flatMap(storedBy));
    else if (source.kind === "load") sources.add(source.place.variable);
    else if (source.kind === "operation") add(source.operands);
    if (sources.has(sum)) return true;
  }
  return false;
}

/** What a sum such as `t + d` or `p + d * rd` adds to a variable that the loop carries. */
function incrementsOf(turn: Turn, sum: Statement): Value[] {
  if (sum.kind !== "operation" || (sum.operation !== "add" && sum.operation !== "sub")) return [];
  if (sum.type !== FLOAT && sum.type !== VEC3) return [];
  const totals = sum.operands.filter((operand) => isRunningTotal(turn, operand, sum));
  // A distance may depend on the total too, as in `d = max(d, 0.01 * t)`. The total is the one that takes the sum.
  const direct = totals.filter(
    (total) => total.kind === "load" && turn.writersOf(total.place.variable).flatMap(storedBy).includes(sum),
  );
  return sum.operands.filter((_, i) => (direct.length > 0 ? direct : totals).includes(sum.operands[1 - i]));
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
  const isMoved = ({ holder }: Probe): boolean => (advance ? turn.feeds(advance, holder) : turn.varies(holder));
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

const isSameProbe = (a: Probe, b: Probe): boolean =>
  a.holder === b.holder && a.index === b.index && a.parts.join() === b.parts.join();

const isSameSite = (a: Site, b: Site): boolean =>
  isSameProbe(a.position, b.position) && isSameProbe(a.distance, b.distance);

/** Cutting out a site takes a walk over its block, so no more are cut than are kept. */
function firstSitesOf(turn: Turn, leads: readonly { distance: Distance; advance?: Statement }[]): Site[] {
  const sites: Site[] = [];
  for (const { distance, advance } of leads) {
    for (const site of sitesOf(turn, distance, advance)) {
      if (!sites.some((other) => isSameSite(site, other)) && sites.push(site) === SITES_PER_LOOP) return sites;
    }
  }
  return sites;
}

function sitesIn(loop: Loop): Site[] {
  const turn = new Turn(loop);
  if (turn.statements.length > LONGEST_TURN) return [];
  const finder = new DistanceFinder(turn);
  const behind = (values: readonly Value[]): Distance[] => values.flatMap((value) => finder.behind(value));
  const own = turn.statements.filter((statement) => !turn.innerLoopOf(statement));
  const steps = own.flatMap((advance) =>
    behind(incrementsOf(turn, advance)).map((distance) => ({ distance, advance })),
  );
  const stepped = firstSitesOf(turn, steps);
  if (stepped.length > 0) return stepped;
  const tests = behind(own.filter(isOrdering).flatMap(({ operands }) => operands)).map((distance) => ({ distance }));
  return firstSitesOf(turn, tests);
}

/** Every loop that a block holds or calls, in the order in which they would first run. */
export function loopsFrom(block: Block, entered = new Set<Block>()): Loop[] {
  if (entered.has(block)) return [];
  entered.add(block);
  return statementsIn(block).flatMap((statement) => {
    if (statement.kind === "call") return loopsFrom(statement.callee.body, entered);
    return statement.kind === "loop" ? statement : [];
  });
}

/** In the order of their loops. Those of one loop come in order of likelihood. */
export const proposeSites = (root: IrFunction): Site[] => loopsFrom(root.body).flatMap(sitesIn);
