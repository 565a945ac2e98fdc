import { type Cell, Cells, type Changes, type Checkpoint } from "./cells.ts";
import { BRANCH_COST, costOfValue } from "./costs.ts";
import {
  append,
  type Branch,
  connect,
  emptyRegion,
  hasEffect,
  isFloating,
  type LaneFunction,
  type Loop,
  type LoopFacts,
  type Memory,
  newValue,
  type Op,
  PACKET,
  type Region,
  resolve,
  type Scope,
  type Statement,
  type Value,
} from "./nodes.ts";
import { type Placement, type ValuePool, Values } from "./values.ts";

/** One way of reaching a join: where from, and what the cells held. */
interface Path {
  readonly from: Region;
  readonly changes: Changes;
}

/** The end of an open scope. */
export interface Label {
  readonly scope: Scope;
  readonly checkpoint: Checkpoint;
  readonly paths: Path[];
}

const cellsChangedOn = (paths: readonly Path[]): Set<Cell> =>
  new Set(paths.flatMap((path) => [...path.changes.keys()]));

const newPhi = (): Value => newValue("phi", [], PACKET);

/** Both arms of a branch run, and selects pick between them, when that is cheaper than branching. */
function isWorthFlattening(arms: readonly Region[], selects: number): boolean {
  let cost = 0;
  for (const statement of arms.flatMap((arm) => arm.statements)) {
    if (statement.kind !== "value" || hasEffect(statement)) return false;
    cost += costOfValue(statement);
  }
  return cost === 0 || cost + selects <= BRANCH_COST;
}

/** Writes one lane function as if it had variables, and gives SSA. Work that a loop does not change moves before it. */
export class Emitter implements Placement {
  readonly values: Values;
  readonly cells = new Cells();
  /** False after a jump, until the next join that some path reaches. */
  isReachable = true;
  private readonly body = emptyRegion();
  /** The regions being written, outermost first, each with its depth. */
  private readonly open: Region[] = [this.body];
  private readonly depths = new Map<Region | undefined, number>([[this.body, 0]]);
  /** The depths of the loop bodies among them. */
  private readonly loopDepths: number[] = [];
  private readonly hoists: boolean;
  private readonly parameters: Value[] = [];

  constructor(pool: ValuePool, { hoists }: { hoists: boolean }) {
    this.values = new Values(pool, this);
    this.hoists = hoists;
  }

  private get region(): Region {
    return this.open[this.open.length - 1];
  }

  isVisible(value: Value): boolean {
    return isFloating(value) || this.depths.has(value.region);
  }

  place(value: Value): void {
    const region = this.hoists && this.loopDepths.length > 0 ? this.outermostRegionFor(value) : this.region;
    value.region = region;
    region.statements.push(value);
  }

  /** An operation that must keep its place: one with an effect, or whose result depends on more than its operands. */
  ordered(op: Op, args: Value[], immediate = 0, memory?: Memory): Value {
    const value = newValue(op, args, PACKET, immediate, memory);
    this.values.pool.placed++;
    append(this.region, [value]);
    return value;
  }

  parameter(): Value {
    const value = newPhi();
    value.region = this.body;
    this.parameters.push(value);
    return value;
  }

  call(callee: LaneFunction, args: Value[]): Value[] {
    const results = callee.results.map(newPhi);
    append(this.region, [{ kind: "call", callee, args, results, region: this.region }]);
    return results;
  }

  branch(condition: Value, accept: () => void, reject?: () => void): void {
    if (condition.op === "constant") {
      (condition.immediate ? accept : reject)?.();
      return;
    }
    const isNegated = condition.op === "not";
    const regions = [emptyRegion(), emptyRegion()] as const;
    const paths = (isNegated ? [reject, accept] : [accept, reject]).flatMap((write, arm) => {
      const checkpoint = this.cells.checkpoint();
      this.within(regions[arm], write);
      const path = this.isReachable ? [{ from: regions[arm], changes: this.cells.changesSince(checkpoint) }] : [];
      this.cells.rollBack(checkpoint);
      return path;
    });
    const tested = isNegated ? condition.args[0] : condition;
    this.closeBranch(
      { kind: "branch", condition: tested, regions, phis: [], arrivals: [], region: this.region },
      paths,
    );
  }

  /** Runs `write` in a scope, which any code inside can leave by jumping to its label. */
  scope(write: (label: Label) => void): void {
    const body = emptyRegion();
    const scope: Scope = { kind: "scope", regions: [body], phis: [], arrivals: [], region: this.region };
    const label: Label = { scope, checkpoint: this.cells.checkpoint(), paths: [] };
    this.within(body, () => {
      write(label);
      this.jump(label);
    });
    this.cells.rollBack(label.checkpoint);
    const [first, second] = label.paths;
    if (first?.from === body && !second) {
      this.isReachable = true;
      this.continueWith(body.statements, first.changes);
    } else {
      this.close(scope, label.paths);
    }
  }

  jump(label: Label): void {
    if (this.isReachable) label.paths.push({ from: this.region, changes: this.cells.changesSince(label.checkpoint) });
    this.isReachable = false;
  }

  /** Repeats what `write` writes until it jumps out. `carried` must hold every cell that one turn leaves to the next. */
  loop(carried: readonly Cell[], facts: LoopFacts, write: () => void): void {
    const body = emptyRegion();
    const loop: Loop = {
      kind: "loop",
      regions: [body],
      phis: carried.map(newPhi),
      arrivals: [],
      region: this.region,
      facts,
    };
    body.owner = loop;
    const initial = carried.map((cell) => cell.value);
    connect(this.region, loop, initial);
    loop.phis.forEach((phi, i) => {
      phi.region = body;
      this.cells.set(carried[i], phi);
    });
    this.loopDepths.push(this.open.length);
    this.within(body, write);
    this.loopDepths.pop();
    const next = this.isReachable ? carried.map((cell) => resolve(cell.value)) : loop.phis;
    if (this.isReachable) body.exit = connect(body, loop, next);
    loop.phis.forEach((phi, i) => {
      if (next[i] === phi || next[i] === initial[i]) phi.replacement = initial[i];
    });
    append(this.region, [loop]);
    this.isReachable = false;
  }

  /** Runs `write` to learn something, and keeps nothing that it wrote. It must not jump out. */
  rehearse<T>(write: () => T): T {
    const checkpoint = this.cells.checkpoint();
    const { placed } = this.values.pool;
    let outcome: T | undefined;
    this.within(emptyRegion(), () => {
      outcome = write();
    });
    this.cells.rollBack(checkpoint);
    this.values.pool.placed = placed;
    this.isReachable = true;
    return outcome as T;
  }

  finish(name: string, results: readonly Value[]): LaneFunction {
    const given = results.map((result) => (this.isReachable ? resolve(result) : this.values.unset));
    return { name, parameters: this.parameters, body: this.body, results: given };
  }

  /** Just outside the loops that define none of a value's operands. */
  private outermostRegionFor({ args }: Value): Region {
    let deepest = 0;
    for (const arg of args) deepest = Math.max(deepest, this.depths.get(arg.region) ?? 0);
    const loopDepth = this.loopDepths.find((depth) => depth > deepest);
    return loopDepth ? this.open[loopDepth - 1] : this.region;
  }

  private within(region: Region, write: (() => void) | undefined): void {
    this.depths.set(region, this.open.length);
    this.open.push(region);
    this.isReachable = true;
    write?.();
    this.open.pop();
    this.depths.delete(region);
  }

  private closeBranch(branch: Branch, paths: readonly Path[]): void {
    const [first, second] = paths;
    if (first && !second) {
      // What the only arm that goes on does needs no branch around it.
      const statements = first.from.statements.splice(0);
      this.close(branch, [{ from: first.from, changes: new Map() }]);
      this.continueWith(statements, first.changes);
      return;
    }
    const changed = cellsChangedOn(paths);
    if (!second || branch.condition.op === "any" || !isWorthFlattening(branch.regions, changed.size)) {
      this.close(branch, paths);
      return;
    }
    for (const arm of branch.regions) append(this.region, arm.statements);
    for (const cell of changed) {
      const [a, b] = paths.map((path) => path.changes.get(cell) ?? cell.value);
      this.cells.set(cell, this.values.apply("select", branch.condition, a, b));
    }
  }

  /** Takes the only path to a join into the current region, where it needs no phis. */
  private continueWith(statements: readonly Statement[], changes: Changes): void {
    append(this.region, statements);
    for (const [cell, value] of changes) this.cells.set(cell, value);
  }

  /** Ends a branch or scope, with a phi for each cell on which its paths disagree. */
  private close(join: Branch | Scope, paths: readonly Path[]): void {
    for (const region of join.regions) region.owner = join;
    for (const { from } of paths) from.exit = connect(from, join, []);
    for (const cell of cellsChangedOn(paths)) {
      const incoming = paths.map((path) => resolve(path.changes.get(cell) ?? cell.value));
      let [value] = incoming;
      if (!this.isVisible(value) || incoming.some((other) => other !== value)) {
        value = newPhi();
        join.phis.push(value);
        for (const [i, arrival] of join.arrivals.entries()) arrival.args.push(incoming[i]);
      }
      this.cells.set(cell, value);
    }
    append(this.region, [join]);
    this.isReachable = paths.length > 0;
  }
}
