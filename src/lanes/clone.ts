import {
  append,
  connect,
  type Exit,
  type Join,
  newValue,
  type Region,
  type Statement,
  shellOf,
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
    const copy = shellOf(statement, statement.phis.map(this.cloneValue));
    if (copy.kind === "branch") copy.condition = this.copyOf(copy.condition);
    this.joins.set(statement, copy);
    if (statement.kind === "loop") this.cloneExit(statement.arrivals[0], into);
    for (const [i, { statements, exit }] of statement.regions.entries()) {
      const region = copy.regions[i];
      this.cloneStatements(statements, region);
      region.exit = exit && this.cloneExit(exit, region);
    }
    return copy;
  }

  private cloneExit({ target, args }: Exit, from: Region): Exit {
    return connect(from, this.joins.get(target) ?? target, args.map(this.copyOf));
  }
}
