/** Lays out a function's control flow. The first path to reach a join decides what is in which register there. */
import { Lifetimes } from "../../lanes/lifetimes.ts";
import { type Branch, type Exit, isWord, type Join, type LaneFunction, type Region } from "../../lanes/nodes.ts";
import { type Assembler, CONDITION, type Label, newLabel } from "./assembler.ts";
import { inScratch, SPARE } from "./frame.ts";
import { AVX } from "./instructions.ts";
import { isNeeded, type Move, writeMoves } from "./moves.ts";
import { type KernelWriting, OperationWriter } from "./operations.ts";
import { type Occupancy, Registers, type Tenant } from "./registers.ts";
import { WordWriter } from "./words.ts";

/** How many registers a join leaves free, for the instructions that follow it to start in. */
const HEADROOM = 3;

interface Meeting {
  readonly label: Label;
  readonly occupancy: Readonly<Occupancy>;
}

export class FunctionWriter {
  private readonly kernel: KernelWriting;
  private readonly assembler: Assembler;
  private readonly entries: ReadonlyMap<LaneFunction, Label>;
  private readonly lifetimes: Lifetimes;
  private readonly registers: Registers;
  private readonly operations: OperationWriter;
  private readonly words: WordWriter;
  private readonly meetings = new Map<Join, Meeting>();
  /** Exits that need moves wait here, out of the way of the path that stays. */
  private readonly detours: (() => void)[] = [];

  constructor(kernel: KernelWriting, fn: LaneFunction, entries: ReadonlyMap<LaneFunction, Label>) {
    this.kernel = kernel;
    this.assembler = kernel.assembler;
    this.entries = entries;
    this.lifetimes = new Lifetimes(fn);
    this.registers = new Registers(this.assembler, this.lifetimes, kernel.slots.reserve(this.lifetimes.homes));
    this.words = new WordWriter(this.assembler, this.registers);
    this.operations = new OperationWriter(kernel, this.registers, this.words);
  }

  write(fn: LaneFunction): void {
    this.assembler.bind(this.entries.get(fn) as Label);
    this.writeRegion(fn.body);
    this.assembler.return();
    for (const write of this.detours) write();
  }

  /** `follows` is the join whose label comes next, and so needs no jump. */
  private writeRegion({ statements, exit }: Region, follows?: Join): void {
    const { assembler, registers } = this;
    for (const statement of statements) {
      if (statement.kind === "loop") {
        this.move(this.movesFor(statement.arrivals[0]));
        this.enter(statement);
        this.writeRegion(statement.regions[0]);
        continue;
      }
      registers.moveTo(this.lifetimes.positions.get(statement) as number);
      if (statement.kind === "value") (isWord(statement) ? this.words : this.operations).write(statement);
      else if (statement.kind === "branch") this.writeBranch(statement);
      else if (statement.kind === "scope") {
        this.writeRegion(statement.regions[0], statement);
        this.enter(statement);
      } else {
        assembler.call(this.entries.get(statement.callee) as Label);
        registers.adopt([]);
        this.words.forget();
      }
    }
    if (!exit) return;
    this.move(this.movesFor(exit));
    if (exit.target !== follows) assembler.jump(this.labelOf(exit.target));
  }

  private writeBranch(branch: Branch): void {
    const { assembler, registers } = this;
    const [accept, reject] = branch.regions;
    if (isWord(branch.condition)) this.words.test(registers.tenantOf(branch.condition));
    else {
      const condition = registers.load(registers.tenantOf(branch.condition));
      assembler.vex(AVX.vtestps, condition, 0, condition);
    }
    const before = [...registers.occupancy];
    const isBare = ({ statements, exit }: Region): boolean => statements.length === 0 && exit !== undefined;

    // An arm that only leaves becomes the jump itself, and the other arm falls through.
    if (isBare(accept) && !(isBare(reject) && accept.exit?.target === branch)) {
      this.leaveIf(CONDITION.notZero, accept.exit as Exit);
      this.writeRegion(reject, branch);
    } else if (isBare(reject)) {
      this.leaveIf(CONDITION.zero, reject.exit as Exit);
      this.writeRegion(accept, branch);
    } else {
      const otherwise = newLabel();
      assembler.jumpIf(CONDITION.zero, otherwise);
      this.writeRegion(accept);
      assembler.bind(otherwise);
      registers.adopt(before);
      this.words.forget();
      this.writeRegion(reject, branch);
    }
    this.enter(branch);
  }

  private leaveIf(condition: number, exit: Exit): void {
    const { assembler } = this;
    const moves = this.movesFor(exit);
    const target = this.labelOf(exit.target);
    const detour = moves.length > 0 ? newLabel() : target;
    assembler.jumpIf(condition, detour);
    if (detour === target) return;
    this.detours.push(() => {
      assembler.bind(detour);
      this.move(moves);
      assembler.jump(target);
    });
  }

  private labelOf(join: Join): Label {
    return (this.meetings.get(join) as Meeting).label;
  }

  private enter(join: Join): void {
    const { registers } = this;
    const meeting = this.meetings.get(join);
    if (!meeting) return;
    this.assembler.bind(meeting.label);
    registers.adopt(meeting.occupancy);
    for (const phi of join.phis) {
      const tenant = registers.tenantOf(phi);
      if (tenant.register >= 0) registers.define(tenant, tenant.register);
    }
    this.words.forget();
  }

  private move(moves: readonly Move[]): void {
    writeMoves(this.assembler, moves, inScratch(this.kernel.workspace));
  }

  private meetingOf(exit: Exit): Meeting {
    const meeting = this.meetings.get(exit.target) ?? { label: newLabel(), occupancy: this.plan(exit) };
    this.meetings.set(exit.target, meeting);
    return meeting;
  }

  /** The moves that fill the registers as the join expects, and store the phis that it has no register for. */
  private movesFor(exit: Exit): Move[] {
    const { registers } = this;
    const { target, args } = exit;
    const { occupancy } = this.meetingOf(exit);
    const sources = new Map(target.phis.map((phi, i) => [registers.tenantOf(phi), registers.tenantOf(args[i])]));
    const moves: Move[] = [];
    for (const [register, tenant] of occupancy.entries()) {
      if (!tenant) continue;
      moves.push({ to: register, from: registers.locate(sources.get(tenant) ?? tenant) });
      sources.delete(tenant);
    }
    for (const [phi, source] of sources) {
      const to = registers.homeOf(phi);
      if (source.isStored && source.home.displacement === to.displacement) continue;
      const { isWord } = phi;
      moves.push({ to, from: isWord ? registers.homeOf(source) : registers.locate(source), isWord });
    }
    return moves.filter(isNeeded);
  }

  /** What the registers will hold at a join. Only its phis enter a loop in them: all else can be read from memory. */
  private plan({ target, args }: Exit): Occupancy {
    const { registers } = this;
    const position = this.lifetimes.meetings.get(target) as number;
    const occupancy = registers.occupancy.map((tenant) =>
      target.kind !== "loop" && tenant && tenant.lifetime.end > position ? tenant : undefined,
    );
    const phis = target.phis.flatMap((phi, i) =>
      isWord(phi) ? [] : { phi: registers.tenantOf(phi), source: registers.tenantOf(args[i]) },
    );
    // The phis that are used soonest get what room there is, each in its source's register if it can.
    phis.sort((a, b) => a.phi.lifetime.uses[0] - b.phi.lifetime.uses[0]);
    const room = Math.max(0, SPARE - HEADROOM - occupancy.filter(Boolean).length);
    const displaced: Tenant[] = [];
    for (const { phi, source } of phis.slice(0, room)) {
      if (source.register >= 0 && !occupancy[source.register]) occupancy[source.register] = phi;
      else displaced.push(phi);
    }
    for (const phi of displaced) occupancy[occupancy.indexOf(undefined)] = phi;
    return occupancy;
  }
}
