import { type Call, type Loop, type Op, PACKET, type Region, type Statement, type Value } from "./nodes.ts";

/** Rough costs, in simple vector instructions. They steer choices of speed, and price the loop limit's fuel. */
const DEAR: Partial<Record<Op, number>> = { fdiv: 4, fsqrt: 6, ftoi: 4, load: 12, loadOfFour: 6, store: 8, least: 6 };

/** What a mispredicted branch costs, so work cheaper than this is not worth skipping. */
export const BRANCH_COST = 12;

export const costOfValue = ({ op }: Value): number => DEAR[op] ?? 1;

const regionCosts = new WeakMap<Region, number>();

/** The cost of taking every path once. It is remembered, so ask only once a statement is in its final shape. */
export function costOf(statement: Statement): number {
  if (statement.kind === "value") return statement.uniformity === PACKET ? 0.5 : costOfValue(statement);
  const regions: readonly Region[] = statement.kind === "call" ? [statement.callee.body] : statement.regions;
  const overhead = statement.kind === "call" || statement.kind === "loop" ? BRANCH_COST : statement.phis.length;
  return regions.reduce((sum: number, region) => sum + costOfRegion(region), overhead);
}

function costOfRegion(region: Region): number {
  let cost = regionCosts.get(region);
  if (cost === undefined) {
    cost = region.statements.reduce((sum, statement) => sum + costOf(statement), 0);
    regionCosts.set(region, cost);
  }
  return cost;
}

/** Most of a very large body is in paths that a turn does not take, so its price is capped. */
const MOST_FUEL_PER_TURN = 2 ** 13;

export const fuelPerTurnOf = (loop: Loop): number => Math.min(Math.ceil(costOf(loop)), MOST_FUEL_PER_TURN);

/** Cycles from an operation's start to its result. The rest are logic and integer sums, which take one. */
const LATENCIES: Partial<Record<Op, number>> = {
  ...{ fadd: 3, fsub: 3, fmul: 3, fmadd: 4, fmsub: 4, fnmadd: 4, fdiv: 11, fsqrt: 15, imul: 3, itof: 3, ftoi: 7 },
  ...{ ffloor: 3, fceil: 3, ftrunc: 3, fround: 3, load: 20, loadOfFour: 20 },
};

export const latencyOf = ({ op }: Value): number => LATENCIES[op] ?? 1;

const callChains = new WeakMap<Region, number>();

function chainOfCall({ callee: { body } }: Call): number {
  if (!callChains.has(body)) callChains.set(body, chainOf(body));
  return callChains.get(body) as number;
}

/** The cycles of the longest chain of values in a region that each wait for the one before. */
export function chainOf({ statements }: Region, finishes = new Map<Value, number>()): number {
  let longest = 0;
  const finish = (value: Value, sources: readonly Value[], cycles: number): void => {
    const end = sources.reduce((ready, source) => Math.max(ready, finishes.get(source) ?? 0), 0) + cycles;
    finishes.set(value, end);
    longest = Math.max(longest, end);
  };
  for (const statement of statements) {
    if (statement.kind === "value") finish(statement, statement.args, latencyOf(statement));
    else if (statement.kind === "call") {
      for (const result of statement.results) finish(result, statement.args, chainOfCall(statement));
    } else {
      for (const region of statement.regions) longest = Math.max(longest, chainOf(region, finishes));
      for (const [i, phi] of statement.phis.entries())
        finish(
          phi,
          statement.arrivals.map(({ args }) => args[i]),
          0,
        );
    }
  }
  return longest;
}
