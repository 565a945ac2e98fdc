/**
 * Turns what one lane does into what a packet does. Where lanes part, the packet takes every path under a mask, and
 * skips a path that no lane takes. Inactive lanes compute on, unheeded: a value is blended only as a lane arrives at a
 * join, so a loop pays nothing for its masks until a lane leaves it.
 */
import type { Span } from "../../diagnostics/span.ts";
import { PRIMITIVES, type Primitive } from "../../ir/primitives.ts";
import type { Cell } from "../cells.ts";
import { BRANCH_COST, costOf, fuelPerTurnOf } from "../costs.ts";
import { Emitter, type Label } from "../emitter.ts";
import { checkSize } from "../limits.ts";
import type { Lowered } from "../lower/entry.ts";
import type { Branch, Call, Exit, Join, LaneFunction, Loop, Op, Region, Scope, Statement, Value } from "../nodes.ts";
import { functionsOf } from "../nodes.ts";
import type { Divergence } from "./uniformity.ts";

/** A join while the code inside it is being written. */
interface Meeting {
  readonly phis: readonly Cell[];
  /** The lanes that have come, where they come apart. */
  readonly arrived?: Cell;
  /** Where to jump, where they come together. */
  label?: Label;
}

interface Shared extends Lowered, Divergence {
  readonly functions: Map<LaneFunction, LaneFunction>;
  readonly loopSpans: (Span | undefined)[];
}

const isPrimitive = (op: Op): op is Primitive => op in PRIMITIVES;

class Predicator {
  private readonly shared: Shared;
  private readonly emitter: Emitter;
  private readonly copies = new Map<Value, Value>();
  private readonly meetings = new Map<Join, Meeting>();
  private readonly mask: Cell;
  /** Where to go on once no lane is active: the nearest point at which others wait. */
  private idle: Label | undefined;
  private mayBeIdle = false;

  constructor(shared: Shared) {
    this.shared = shared;
    this.emitter = new Emitter(shared.pool, { hoists: true });
    this.mask = this.emitter.cells.create(this.emitter.values.constant(-1));
  }

  copyFunction(fn: LaneFunction): LaneFunction {
    for (const parameter of fn.parameters) this.copies.set(parameter, this.emitter.parameter());
    if (fn !== this.shared.packet) this.setMask(this.emitter.parameter());
    this.copyRegion(fn.body);
    return this.emitter.finish(fn.name, fn.results.map(this.copyOf));
  }

  private readonly copyOf = (value: Value): Value => this.copies.get(value) ?? value;

  private setMask(mask: Value): void {
    this.emitter.cells.set(this.mask, mask);
  }

  /** Jumps ahead if lanes may have left since the last test, and none is now active. */
  private skipIfIdle(): void {
    const { emitter, idle } = this;
    if (this.mayBeIdle && idle && emitter.isReachable) {
      const mask = this.mask.value;
      const isActive = mask.op === "constant" ? mask : emitter.values.pure("any", [mask]);
      emitter.branch(
        isActive,
        () => {},
        () => emitter.jump(idle),
      );
    }
    this.mayBeIdle = false;
  }

  private copyRegion({ statements, exit }: Region): void {
    this.copyStatements(statements, exit?.args.length ?? 0);
    if (exit && this.emitter.isReachable) this.copyExit(exit);
    // A join that no lane leaves by its end has sent them all elsewhere.
    else if (this.idle && statements.length > 0) this.emitter.jump(this.idle);
  }

  /** Nothing may follow the loop: V8 optimises it mid-run, before that code has run, and then deoptimises on every call. */
  private copyStatements(statements: readonly Statement[], exitCost: number): void {
    let costAhead = statements.reduce((sum, statement) => sum + costOf(statement), exitCost);
    for (const statement of statements) {
      if (this.mayBeIdle && costAhead >= BRANCH_COST) this.skipIfIdle();
      if (!this.emitter.isReachable) return;
      costAhead -= costOf(statement);
      if (statement.kind === "value") this.copies.set(statement, this.copyValue(statement));
      else if (statement.kind === "call") this.copyCall(statement);
      else if (statement.kind === "loop") this.copyLoop(statement);
      else if (this.shared.divergent.has(statement)) this.copyDivergent(statement);
      else this.copyUniform(statement);
    }
  }

  private copyValue({ op, args, immediate, memory }: Value): Value {
    const { emitter } = this;
    const { values } = emitter;
    const copied = args.map(this.copyOf);
    if (isPrimitive(op)) return values.apply(op, ...copied);
    if (op === "least")
      return values.pure(op, [values.apply("select", this.mask.value, copied[0], values.constant(2 ** 31 - 1))]);
    if (op === "store") copied[1] = values.apply("and", copied[1], this.mask.value);
    const isOrdered = op === "store" || typeof memory === "object";
    return isOrdered ? emitter.ordered(op, copied, immediate, memory) : values.pure(op, copied, immediate, memory);
  }

  private copyCall({ callee, args, results }: Call): void {
    const copied = this.emitter.call(this.shared.functions.get(callee) as LaneFunction, [
      ...args.map(this.copyOf),
      this.mask.value,
    ]);
    for (const [i, result] of results.entries()) this.copies.set(result, copied[i]);
  }

  private open(join: Join, arrived?: Cell): Meeting {
    const { cells, values } = this.emitter;
    const meeting = { phis: join.phis.map(() => cells.create(values.unset)), arrived };
    this.meetings.set(join, meeting);
    return meeting;
  }

  private readPhis(join: Join, { phis }: Meeting): void {
    for (const [i, phi] of join.phis.entries()) this.copies.set(phi, phis[i].value);
  }

  /** Whether lanes can enter a join and leave for one further out, while others go on. */
  private losesLanes(join: Join): boolean {
    return [...(this.shared.escapes.get(join) ?? [])].some((target) => this.shared.divergent.has(target));
  }

  private copyExit({ target, args }: Exit): void {
    const { emitter } = this;
    const { values, cells } = emitter;
    if (target.kind === "loop") this.skipIfIdle();
    checkSize(this.shared.pool.placed);
    const { phis, arrived, label } = this.meetings.get(target) as Meeting;
    const mask = this.mask.value;
    for (let i = 0; i < args.length; i++) {
      const arg = this.copyOf(args[i]);
      cells.set(phis[i], arrived ? values.apply("select", mask, arg, phis[i].value) : arg);
    }
    if (arrived) cells.set(arrived, values.apply("or", arrived.value, mask));
    const next = arrived ? this.idle : label;
    if (next) emitter.jump(next);
  }

  private copyUniform(join: Branch | Scope): void {
    const meeting = this.open(join);
    const { mayBeIdle } = this;
    const copy = (region: Region) => (): void => {
      this.mayBeIdle = mayBeIdle;
      this.copyRegion(region);
    };
    if (join.kind === "branch") {
      this.emitter.branch(this.copyOf(join.condition), copy(join.regions[0]), copy(join.regions[1]));
    } else {
      this.emitter.scope((label) => {
        meeting.label = label;
        this.copyRegion(join.regions[0]);
      });
    }
    this.mayBeIdle = mayBeIdle || this.losesLanes(join);
    this.readPhis(join, meeting);
  }

  private copyDivergent(join: Branch | Scope): void {
    const { emitter, idle, mayBeIdle } = this;
    const { values, cells } = emitter;
    const entering = this.mask.value;
    const arrived = cells.create(values.constant(0));
    const meeting = this.open(join, arrived);
    const copy = (region: Region, mask: Value): void => {
      emitter.scope((label) => {
        this.idle = label;
        this.mayBeIdle = mayBeIdle || mask !== entering;
        this.setMask(mask);
        this.copyRegion(region);
      });
      this.setMask(entering);
    };
    if (join.kind === "scope") copy(join.regions[0], entering);
    else {
      const masks = (["and", "andNot"] as const).map((op) => values.apply(op, entering, this.copyOf(join.condition)));
      // The first arm to arrive needs no blend, so let that be one which is never skipped.
      const order = join.regions[1].statements.length === 0 ? [1, 0] : [0, 1];
      for (const arm of order) if (emitter.isReachable) copy(join.regions[arm], masks[arm]);
    }
    const losesLanes = this.losesLanes(join);
    this.setMask(losesLanes ? arrived.value : entering);
    this.idle = idle;
    this.mayBeIdle = mayBeIdle || losesLanes;
    this.readPhis(join, meeting);
  }

  private copyLoop(loop: Loop): void {
    const { emitter, shared } = this;
    const meeting = this.open(loop);
    for (const [i, arg] of loop.arrivals[0].args.entries()) emitter.cells.set(meeting.phis[i], this.copyOf(arg));
    // Lanes that leave on different turns are blended into the joins outside, which every turn must therefore carry.
    const collecting = [...(shared.escapes.get(loop) ?? [])].flatMap((target) => {
      const { phis, arrived } = this.meetings.get(target) as Meeting;
      return arrived ? [...phis, arrived] : [];
    });
    const turnCount = shared.scratch.turnCount();
    shared.loopSpans.push(loop.facts.span);
    emitter.ordered("enterLoop", [], turnCount);
    emitter.loop([...meeting.phis, ...collecting, ...(collecting.length > 0 ? [this.mask] : [])], loop.facts, () => {
      if (loop.facts.renewsLimit) emitter.ordered("refuel", []);
      emitter.ordered("spend", [emitter.values.constant(fuelPerTurnOf(loop))], turnCount);
      this.readPhis(loop, meeting);
      this.copyRegion(loop.regions[0]);
    });
  }
}

/** At each late arrival at a divergent join, every phi takes a blend, and a move for when no lane goes on. */
function instructionsToMeet({ divergent }: Divergence): number {
  let count = 0;
  for (const { phis, arrivals } of divergent) count += 2 * phis.length * (arrivals.length - 1);
  return count;
}

export function predicate(
  lowered: Lowered,
  divergence: Divergence,
): { packet: LaneFunction; loopSpans: (Span | undefined)[] } {
  // This grows as variables times exits, so it is checked before any of it is written.
  checkSize(instructionsToMeet(divergence));
  const shared: Shared = { ...lowered, ...divergence, functions: new Map(), loopSpans: [] };
  lowered.pool.placed = 0;
  for (const fn of functionsOf(lowered.packet)) shared.functions.set(fn, new Predicator(shared).copyFunction(fn));
  return { packet: shared.functions.get(lowered.packet) as LaneFunction, loopSpans: shared.loopSpans };
}
