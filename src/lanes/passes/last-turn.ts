/**
 * A marcher often works out a colour or a material at every step, and keeps only the last. Such a loop is made to save
 * just the state that its last turn started from, and that turn is played again after it. Dead code removal then takes
 * out of the loop all that only the replay needs.
 */
import { Cloner } from "../clone.ts";
import { costOf } from "../costs.ts";
import {
  connect,
  type Exit,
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
  someStatement,
  type Value,
  wrapInScope,
} from "../nodes.ts";
import { TUNING } from "../tuning.ts";

const stores = (region: Region): boolean =>
  someStatement(region, (statement) =>
    statement.kind === "value" ? statement.op === "store" : statement.kind === "call" && stores(statement.callee.body),
  );

/** The values of a turn that decide which way it goes or feed the next turn. */
function essentialValuesOf(loop: Loop): Set<Value> {
  const [body] = loop.regions;
  const needed = new Set<Value>(loop.arrivals[1].args);
  const sources = new Map<Value, readonly Value[]>();
  forEachStatement(body, (statement) => {
    if (statement.kind === "branch") needed.add(statement.condition);
    if (statement.kind === "call") for (const result of statement.results) sources.set(result, statement.args);
    if (!isJoin(statement)) return;
    for (const [i, phi] of statement.phis.entries())
      sources.set(
        phi,
        statement.arrivals.map(({ args }) => args[i]),
      );
  });
  for (const value of needed) {
    if (isInside(value.region, body)) for (const source of sources.get(value) ?? value.args) needed.add(source);
  }
  return needed;
}

/** What a turn must still cost, and what a replay would spare it. */
function splitCosts(loop: Loop, exits: readonly Exit[]): { essential: number; spare: number } {
  const [body] = loop.regions;
  const needed = essentialValuesOf(loop);
  // Each exit blends what it carries, and would carry the loop's state instead.
  const carried = exits.reduce((sum, { args }) => sum + args.length, 0);
  const costs = { essential: 0, spare: carried - exits.length * loop.phis.length };
  forEachStatement(body, (statement) => {
    if (statement.kind === "value") costs[needed.has(statement) ? "essential" : "spare"] += costOf(statement);
    else if (statement.kind === "call") costs.essential += costOf(statement);
  });
  return costs;
}

function replay(loop: Loop, exits: readonly Exit[], unset: Value): void {
  const saved = loop.phis.map(() => newValue("phi", [], PACKET));
  const outer = loop.region;
  const around = wrapInScope(loop, saved);
  new Cloner(loop.phis.map((phi, i) => [phi, saved[i]])).cloneStatements(loop.regions[0].statements, outer);
  // Every lane leaves during the replay, so none takes this exit.
  outer.exit = connect(
    outer,
    exits[0].target,
    exits[0].args.map(() => unset),
  );
  for (const exit of exits) {
    exit.target.arrivals.splice(exit.target.arrivals.indexOf(exit), 1);
    exit.from.exit = connect(exit.from, around, [...loop.phis]);
  }
}

/** The exits that leave a loop's body, and how many statements it has. */
function survey(body: Region): { exits: Exit[]; size: number } {
  const exits: Exit[] = [];
  let size = 0;
  forEachStatement(body, (statement) => {
    size++;
    if (!isJoin(statement)) return;
    for (const { exit } of statement.regions) if (exit && !isInside(exit.target.region, body)) exits.push(exit);
  });
  return { exits, size };
}

/** Says whether it changed anything. */
export function replayLastTurns(root: LaneFunction, unset: Value): boolean {
  // Copies of nested loops would otherwise double at each level.
  let room: number = TUNING.growthBudget;
  for (const loop of loopsOf(functionsOf(root))) {
    const [body] = loop.regions;
    if (body.exit?.target !== loop) continue;
    const { exits, size } = survey(body);
    if (size > room) continue;
    const { essential, spare } = splitCosts(loop, exits);
    if (exits.length === 0 || spare < Math.max(4, essential * TUNING.replayedShare) || stores(body)) continue;
    replay(loop, exits, unset);
    room -= size;
  }
  return room < TUNING.growthBudget;
}
