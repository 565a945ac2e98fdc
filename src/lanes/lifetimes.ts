/** When each value of a widened function is needed, and which values can share a home: a local, or a spill slot. */
import type { Exit, Join, LaneFunction, Region, Statement, Value } from "./nodes.ts";

/** Positions number a function's statements and exits in the order written, by twos to leave room between them. */
export interface Lifetime {
  /** -1 for a slot, which nothing defines. */
  readonly start: number;
  /** The last use, or the end of a loop that will use it again. */
  end: number;
  readonly uses: number[];
  /** -1 for a slot, which lives in scratch already. */
  home: number;
  /** Absent while it shares its home with no other. */
  group: Group | undefined;
}

/** Lifetimes that follow one another through phis. Sharing a home spares them the copies. */
interface Group {
  readonly start: number;
  end: number;
  readonly members: Lifetime[];
}

/** The time for which a lifetime's home is taken. */
const tenancyOf = (lifetime: Lifetime): Group | Lifetime => lifetime.group ?? lifetime;
const isDefined = ({ start }: Lifetime): boolean => start >= 0;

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
    for (const join of this.joins) this.groupAround(join);
    this.assignHomes();
  }

  of(value: Value): Lifetime {
    return this.byValue.get(value) as Lifetime;
  }

  private define(value: Value, start: number): Lifetime {
    const lifetime: Lifetime = { start, end: start + 1, uses: [], home: -1, group: undefined };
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

  /** Groups each phi with what arrives at it, wherever one ends before the next begins. */
  private groupAround({ phis, arrivals }: Join): void {
    for (let i = 0; i < phis.length; i++) {
      const related = [this.of(phis[i])];
      for (const { args } of arrivals) related.push(this.of(args[i]));
      const chain = related.filter(isDefined).sort((a, b) => a.start - b.start);
      for (let later = 1; later < chain.length; later++) {
        const { start } = tenancyOf(chain[later]);
        let earlier = later - 1;
        while (earlier >= 0 && tenancyOf(chain[earlier]).end > start) earlier--;
        if (earlier >= 0) merge(groupOf(chain[earlier]), groupOf(chain[later]));
      }
    }
  }

  /** A linear scan over the first lifetime of each group, which takes a home for them all. */
  private assignHomes(): void {
    const byStart = [...this.byValue.values()].filter(isFirstOfGroup);
    const byEnd = byStart.toSorted((a, b) => tenancyOf(a).end - tenancyOf(b).end);
    const free: number[] = [];
    let expired = 0;
    for (const first of byStart) {
      while (tenancyOf(byEnd[expired]).end <= first.start) free.push(byEnd[expired++].home);
      first.home = free.pop() ?? this.homes++;
      if (first.group) for (const member of first.group.members) member.home = first.home;
    }
  }
}

const isFirstOfGroup = (lifetime: Lifetime): boolean =>
  lifetime.group ? lifetime.group.members[0] === lifetime : isDefined(lifetime);

function groupOf(lifetime: Lifetime): Group {
  lifetime.group ??= { start: lifetime.start, end: lifetime.end, members: [lifetime] };
  return lifetime.group;
}

function merge(earlier: Group, later: Group): void {
  earlier.end = later.end;
  for (const member of later.members) {
    member.group = earlier;
    earlier.members.push(member);
  }
}
