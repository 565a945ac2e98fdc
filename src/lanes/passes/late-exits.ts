/**
 * Moves the work that ends a loop, such as "on a hit: shade, then break", to after the loop. Lanes hit on different
 * turns, so inside the loop a packet would shade many times, each for a few lanes; after it, once for all of them.
 */
import { BRANCH_COST, costOf } from "../costs.ts";
import {
  append,
  connect,
  type Exit,
  emptyRegion,
  forEachStatement,
  functionsOf,
  isInside,
  isJoin,
  type LaneFunction,
  type Loop,
  loopsOf,
  newValue,
  PACKET,
  type Region,
  type Statement,
  type Value,
  wrapInScope,
} from "../nodes.ts";
import type { Divergence } from "./uniformity.ts";

/** Replaces every value that a region uses. */
function rewriteUses(region: Region, rewrite: (value: Value) => Value): void {
  for (const statement of region.statements) {
    if (!isJoin(statement)) {
      statement.args = statement.args.map(rewrite);
      continue;
    }
    if (statement.kind === "branch") statement.condition = rewrite(statement.condition);
    if (statement.kind === "loop") statement.arrivals[0].args = statement.arrivals[0].args.map(rewrite);
    for (const inner of statement.regions) rewriteUses(inner, rewrite);
  }
  if (region.exit) region.exit.args = region.exit.args.map(rewrite);
}

/** Whether nothing in a statement exits to a point inside `body` that is outside the statement. */
function staysOut(statement: Statement, body: Region): boolean {
  const own = new Set<Statement>();
  let stays = true;
  forEachStatement({ ...emptyRegion(), statements: [statement] }, (inner) => {
    if (!isJoin(inner)) return;
    own.add(inner);
    for (const { exit } of inner.regions)
      stays &&= !exit || own.has(exit.target) || !isInside(exit.target.region, body);
  });
  return stays;
}

/** Takes the end of `region` out of the loop, if that is worth the values that must be saved for it. */
function moveOut(loop: Loop, region: Region, exit: Exit): boolean {
  const [body] = loop.regions;
  const start = region.statements.findLastIndex((statement) => !staysOut(statement, body)) + 1;
  const moved = region.statements.slice(start);
  const cost = moved.reduce((sum, statement) => sum + costOf(statement), 0);
  if (cost < BRANCH_COST) return false;

  const tail: Region = { ...emptyRegion(), exit };
  append(tail, moved);
  const saved = new Map<Value, Value>();
  rewriteUses(tail, (value) => {
    if (!saved.has(value) && isInside(value.region, body)) saved.set(value, newValue("phi", [], PACKET));
    return value;
  });
  region.statements.length = start;
  // Each value that is saved costs a blend at every turn on which a lane leaves.
  if (cost < 2 * (saved.size - exit.args.length)) {
    append(region, moved);
    return false;
  }
  rewriteUses(tail, (value) => saved.get(value) ?? value);

  const outer = loop.region;
  region.exit = connect(region, wrapInScope(loop, [...saved.values()]), [...saved.keys()]);
  append(outer, moved);
  outer.exit = exit;
  exit.from = outer;
  return true;
}

/** Says whether it moved anything, after which uniformity must be analysed again. */
export function delayExits(root: LaneFunction, { divergent }: Divergence): boolean {
  let hasMoved = false;
  for (const loop of loopsOf(functionsOf(root))) {
    const [body] = loop.regions;
    const visit = (region: Region): void => {
      const { exit } = region;
      const leaves = exit && divergent.has(exit.target) && !isInside(exit.target.region, body);
      if (leaves && region !== body && moveOut(loop, region, exit)) hasMoved = true;
      for (const statement of region.statements) {
        if (statement.kind === "branch" || statement.kind === "scope") statement.regions.forEach(visit);
      }
    };
    visit(body);
  }
  return hasMoved;
}
