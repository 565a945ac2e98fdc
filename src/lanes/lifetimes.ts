/** When each value of a widened function is needed, and which values can share a home: a local, or a spill slot. */
import type { Exit, Join, LaneFunction, Region, Statement, Value } from "./nodes.ts";

/** Positions number a function's statements and exits in the order written. */
export interface Lifetime {
  readonly start: number;
  /** The last use, or the end of a loop that will use it again. */
  end: number;
  readonly uses: number[];
  /** -1 for a slot, which lives in scratch already. */
  home: number;
  group: Group;
}

/** Lifetimes that follow one another through phis. Sharing a home spares them the copies. */
interface Group {
  readonly start: number;
  end: number;
  readonly members: Lifetime[];
}

interface OpenLoop {
  readonly start: number;
  readonly outliving: Set<Lifetime>;
}

export class Lifetimes {
  /** Where each statement and exit is, and where a branch is tested or a loop starts. */
  readonly positions = new Map<Statement | Exit, number>();
  /** Where each join's phis are defined. */
  readonly meetings = new Map<Join, number>();
  homes = 0;
  private readonly byValue = new Map<Value, Lifetime>();
  private readonly loops: OpenLoop[] = [];
  private readonly joins: Join[] = [];
  private position = 0;

  constructor({ body }: LaneFunction) {
    this.number(body);
    this.assignHomes();
  }

  of(value: Value): Lifetime {
    return this.byValue.get(value) as Lifetime;
  }

  private define(value: Value, start: number): Lifetime {
    const lifetime = { start, end: start + 1, uses: [], home: -1, group: undefined } as unknown as Lifetime;
    this.byValue.set(value, lifetime);
    return lifetime;
  }

  private advance(node: Statement | Exit, used: readonly Value[]): void {
    this.position += 2;
    this.positions.set(node, this.position);
    for (let i = 0; i < used.length; i++) {
      const lifetime = this.byValue.get(used[i]) ?? this.define(used[i], -1);
      lifetime.uses.push(this.position);
      lifetime.end = this.position;
      if (lifetime.start >= 0 && lifetime.start < (this.loops.at(-1)?.start ?? 0))
        this.loops.find((loop) => loop.start > lifetime.start)?.outliving.add(lifetime);
    }
  }

  private meet(join: Join): void {
    this.position += 2;
    this.meetings.set(join, this.position);
    for (const phi of join.phis) this.define(phi, this.position);
    this.joins.push(join);
  }

  private number({ statements, exit }: Region): void {
    for (const statement of statements) {
      if (statement.kind === "value" || statement.kind === "call") {
        this.advance(statement, statement.args);
        if (statement.kind === "value") this.define(statement, this.position);
      } else if (statement.kind === "loop") {
        this.advance(statement.arrivals[0], statement.arrivals[0].args);
        this.meet(statement);
        const loop = { start: this.position, outliving: new Set<Lifetime>() };
        this.loops.push(loop);
        this.number(statement.regions[0]);
        this.loops.pop();
        for (const lifetime of loop.outliving) lifetime.end = this.position + 1;
      } else {
        this.advance(statement, statement.kind === "branch" ? [statement.condition] : []);
        for (const region of statement.regions) this.number(region);
        this.meet(statement);
      }
    }
    if (exit) this.advance(exit, exit.args);
  }

  private assignHomes(): void {
    const lifetimes = [...this.byValue.values()].filter(({ start }) => start >= 0);
    for (const lifetime of lifetimes)
      lifetime.group = { start: lifetime.start, end: lifetime.end, members: [lifetime] };
    for (const { phis, arrivals } of this.joins) {
      for (const [i, phi] of phis.entries()) {
        const related = [phi, ...arrivals.map(({ args }) => args[i])].map((value) => this.of(value));
        const chain = related.filter(({ start }) => start >= 0).sort((a, b) => a.start - b.start);
        for (let later = 1; later < chain.length; later++) {
          const earlier = chain.findLast(({ group }, k) => k < later && group.end <= chain[later].group.start);
          if (earlier) merge(earlier.group, chain[later].group);
        }
      }
    }

    const free: number[] = [];
    const groups = lifetimes.filter((lifetime) => lifetime.group.members[0] === lifetime).map(({ group }) => group);
    const byEnd = groups.toSorted((a, b) => a.end - b.end);
    let expired = 0;
    for (const { start, members } of groups) {
      while (byEnd[expired].end <= start) free.push(byEnd[expired++].members[0].home);
      const home = free.pop() ?? this.homes++;
      for (const member of members) member.home = home;
    }
  }
}

function merge(earlier: Group, later: Group): void {
  earlier.end = later.end;
  for (const member of later.members) {
    member.group = earlier;
    earlier.members.push(member);
  }
}
