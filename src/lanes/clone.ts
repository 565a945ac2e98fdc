import {
  append,
  connect,
  type Exit,
  emptyRegion,
  type Join,
  newValue,
  type Region,
  type Statement,
  type Value,
} from "./nodes.ts";

/** Copies statements. What they use or exit to from outside stays the same, unless it is given a stand-in. */
export class Cloner {
  private readonly values: Map<Value, Value>;
  private readonly joins = new Map<Join, Join>();

  constructor(standIns: Iterable<readonly [Value, Value]>) {
    this.values = new Map(standIns);
  }

  private readonly copyOf = (value: Value): Value => this.values.get(value) ?? value;

  private readonly cloneValue = (value: Value): Value => {
    const copy = newValue(value.op, value.args.map(this.copyOf), value.uniformity, value.immediate, value.memory);
    this.values.set(value, copy);
    return copy;
  };

  cloneStatements(statements: readonly Statement[], into: Region): void {
    for (const statement of statements) append(into, [this.cloneStatement(statement, into)]);
  }

  private cloneStatement(statement: Statement, into: Region): Statement {
    if (statement.kind === "value") return this.cloneValue(statement);
    if (statement.kind === "call") {
      return { ...statement, args: statement.args.map(this.copyOf), results: statement.results.map(this.cloneValue) };
    }
    const regions = statement.regions.map(emptyRegion);
    const copy = { ...statement, regions, phis: statement.phis.map(this.cloneValue), arrivals: [] } as unknown as Join;
    if (copy.kind === "branch") copy.condition = this.copyOf(copy.condition);
    this.joins.set(statement, copy);
    if (statement.kind === "loop") this.cloneExit(statement.arrivals[0], into);
    for (const [i, { statements, exit }] of statement.regions.entries()) {
      regions[i].owner = copy;
      this.cloneStatements(statements, regions[i]);
      regions[i].exit = exit && this.cloneExit(exit, regions[i]);
    }
    return copy;
  }

  private cloneExit({ target, args }: Exit, from: Region): Exit {
    return connect(from, this.joins.get(target) ?? target, args.map(this.copyOf));
  }
}
