import {
  type Call,
  forEachStatement,
  functionsOf,
  hasEffect,
  isFloating,
  isJoin,
  type Join,
  type LaneFunction,
  type Memory,
  type Region,
  resolve,
  type Statement,
  type Value,
} from "../nodes.ts";

/** Finds what the effects of a program need, across calls. */
class Needs {
  readonly live = new Set<Statement>();
  /** The indices of each function's results that some call uses. */
  readonly usedResults = new Map<LaneFunction, Set<number>>();
  private readonly pending: Statement[] = [];
  /** What else a phi needs, since it has no operands of its own. */
  private readonly phiNeeds = new Map<Value, () => void>();
  private readonly liveCalls = new Map<LaneFunction, Call[]>();
  /** Stores to a private array matter only once something loads from it. */
  private readonly waitingStores = new Map<Memory | undefined, Value[]>();
  private readonly effectful = new Set<LaneFunction>();

  constructor(functions: Iterable<LaneFunction>) {
    for (const fn of functions) this.survey(fn);
    for (let next = this.pending.pop(); next; next = this.pending.pop()) this.follow(next);
  }

  /** Callees must have been surveyed first. */
  private survey(fn: LaneFunction): void {
    const calls: Call[] = [];
    this.liveCalls.set(fn, calls);
    this.usedResults.set(fn, new Set());
    for (const [i, parameter] of fn.parameters.entries()) {
      this.phiNeeds.set(parameter, () => {
        for (const call of calls) this.use(call.args, i);
      });
    }
    forEachStatement(fn.body, (statement) => {
      if (statement.kind === "call") this.surveyCall(statement);
      else if (statement.kind !== "value") this.surveyJoin(statement);
      if (!this.isEffect(statement)) return;
      this.effectful.add(fn);
      if (statement.kind === "value" && typeof statement.memory === "object") this.awaitLoad(statement);
      else this.need(statement);
    });
  }

  private isEffect(statement: Statement): boolean {
    if (statement.kind === "value") return hasEffect(statement);
    if (statement.kind === "call") return this.effectful.has(statement.callee);
    return statement.kind === "loop" && statement.facts.isKept === true;
  }

  private awaitLoad(store: Value): void {
    const stores = this.waitingStores.get(store.memory) ?? [];
    stores.push(store);
    this.waitingStores.set(store.memory, stores);
  }

  private surveyJoin(join: Join): void {
    for (const [i, phi] of join.phis.entries()) {
      this.phiNeeds.set(phi, () => {
        this.need(join);
        for (const { args } of join.arrivals) this.use(args, i);
      });
    }
  }

  private surveyCall(call: Call): void {
    for (const [i, result] of call.results.entries()) {
      this.phiNeeds.set(result, () => {
        this.need(call);
        this.usedResults.get(call.callee)?.add(i);
        this.use(call.callee.results, i);
      });
    }
  }

  private need(statement: Statement | undefined): void {
    if (!statement || this.live.has(statement)) return;
    this.live.add(statement);
    this.pending.push(statement);
  }

  /** Needs one of `values`, and replaces it there if it is a phi that never changed. */
  private use(values: Value[], index: number): void {
    const value = resolve(values[index]);
    values[index] = value;
    if (!isFloating(value)) this.need(value);
  }

  private follow(statement: Statement): void {
    this.need(statement.region?.owner);
    if (statement.kind === "value") {
      for (let i = 0; i < statement.args.length; i++) this.use(statement.args, i);
      if (statement.op === "phi") this.phiNeeds.get(statement)?.();
      if (statement.op === "load")
        for (const store of this.waitingStores.get(statement.memory)?.splice(0) ?? []) this.need(store);
    } else if (statement.kind === "call") {
      this.liveCalls.get(statement.callee)?.push(statement);
      for (const [i, parameter] of statement.callee.parameters.entries()) {
        if (this.live.has(parameter)) this.use(statement.args, i);
      }
    } else {
      for (const { from } of statement.arrivals) this.need(from.owner);
      if (statement.kind !== "branch") return;
      statement.condition = resolve(statement.condition);
      if (!isFloating(statement.condition)) this.need(statement.condition);
    }
  }
}

/** Removes what no effect needs, down to single parameters and results, and puts unchanging phis' values in their place. */
export function removeDeadCode(root: LaneFunction): void {
  const functions = functionsOf(root);
  const { live, usedResults } = new Needs(functions);
  const isLive = (statement: Statement): boolean => live.has(statement);
  const keepResults = <T>(fn: LaneFunction, all: T[]): T[] => all.filter((_, i) => usedResults.get(fn)?.has(i));

  const sweep = (region: Region): void => {
    region.statements = region.statements.filter(isLive);
    for (const statement of region.statements) {
      if (statement.kind === "call") {
        statement.args = statement.args.filter((_, i) => isLive(statement.callee.parameters[i]));
        statement.results = keepResults(statement.callee, statement.results);
      } else if (isJoin(statement)) {
        for (const arrival of statement.arrivals)
          arrival.args = arrival.args.filter((_, i) => isLive(statement.phis[i]));
        statement.phis = statement.phis.filter(isLive);
        statement.regions.forEach(sweep);
      }
    }
  };
  for (const fn of functions) sweep(fn.body);
  for (const fn of functions) {
    fn.results = keepResults(fn, fn.results);
    if (fn !== root) fn.parameters = fn.parameters.filter(isLive);
  }
}
