/**
 * The lane program: scalar SSA with structured control flow. Every value is one 32-bit word per lane, whatever its
 * type, and a condition is all ones or all zeros. The same nodes serve three stages:
 *
 * 1. After `lower/`, the program says what one lane does, and any branch may differ between lanes.
 * 2. After `predicate`, it says what a packet of lanes does: masks are explicit, and all lanes take each branch.
 * 3. After `widen`, a lane value is one machine vector and a packet value one word, and calls pass their arguments
 *    through scratch.
 *
 * A value is visible to what follows it in its region, and leaves a region only as an argument of an exit.
 */
import type { Span } from "../diagnostics/span.ts";
import type { Primitive } from "../ir/primitives.ts";

/** How often a value can change. Constants and frame values "float": they stand in no region, and are visible in all. */
export const CONSTANT = 0;
export const FRAME = 1;
export const PACKET = 2;
export const LANE = 3;
export type Uniformity = typeof CONSTANT | typeof FRAME | typeof PACKET | typeof LANE;

/** An array with a copy for each lane. */
export interface PrivateArray {
  readonly length: number;
  uniformity: Uniformity;
}

/** Scratch holds the header, the uniforms and the tables. Addresses count words, and arrive already clamped. */
export type Memory = "heap" | "scratch" | PrivateArray;

/** Operations of every stage. */
export type CommonOp =
  | Primitive
  | "constant" // the word `immediate`
  | "phi" // defined by a join, a function's entry or a call
  | "refuel" // fills the tank
  | "enterLoop" // zeroes the turn count at `immediate`
  | "spend"; // burns `args[0]` of fuel, counts a turn at `immediate`, and halts if the fuel is under its floor

/** Operations that `widen` replaces. */
export type PacketOp =
  | "laneOffset" // the lane's place in its packet, along the axis `immediate`
  | "dFdx"
  | "dFdy"
  | "any" // only ever a branch's condition
  | "least" // the smallest int among the active lanes
  | "load" // memory[args[0] + immediate]
  | "loadOfFour" // the same, where the four words from args[0] on belong together
  | "store"; // memory[args[0] + immediate] = args[2] and any after it, where args[1]

/** Operations that `widen` makes. */
export type VectorOp =
  | "slot" // the vector in scratch at `immediate`, or its first word, which stays the same while this function runs
  | "stretch" // does nothing, but begins a stretch of code (see `widen/schedule.ts`)
  | "splat"
  | "firstLane"
  | "loadWord" // memory[immediate + args[0]?]
  | "loadVector" // scratch[immediate + args[0]?]
  | "storeVector" // scratch[immediate + args[1]?] = args[0]
  | "storeWord" // scratch[immediate] = the first lane of args[0]
  | "broadcast" // as `loadWord`, in every lane
  | "gather" // as `load`
  | "scatter" // as `store`, of one word
  | "gatherFours" // in each four lanes, the four words at the address in their lane `immediate`
  | "scatterFours" // the reverse, where that lane of args[1]
  | "zip" // interleaves halves of each four lanes of two vectors, in one of the ways of `ZIPS`
  | "shuffle" // reorders each four lanes, by two bits of `immediate` a lane
  | "swapHalves";

/** The primitives that reach a target. */
export type MachinePrimitive = Exclude<Primitive, "copy" | "fabs" | "fneg" | "not">;

/** Which lanes each `zip` takes, with 4 to 7 for its second operand. */
export const ZIPS = [
  [0, 4, 1, 5],
  [2, 6, 3, 7],
  [0, 1, 4, 5],
  [2, 3, 6, 7],
];

export type Op = CommonOp | PacketOp | VectorOp;

export interface Value {
  readonly kind: "value";
  readonly id: number;
  readonly op: Op;
  args: Value[];
  readonly immediate: number;
  readonly memory: Memory | undefined;
  uniformity: Uniformity;
  region: Region | undefined;
  /** Set on a loop's phi that turned out never to change. */
  replacement: Value | undefined;
}

export interface Region {
  statements: Statement[];
  /** Absent where the last statement never finishes, and in a function's body. */
  exit: Exit | undefined;
  /** The join that this region belongs to. */
  owner: Join | undefined;
}

/** Leaves for the end of an enclosing branch or scope, or the start of a loop, and gives a value to each of its phis. */
export interface Exit {
  readonly target: Join;
  from: Region;
  args: Value[];
}

interface Joining {
  phis: Value[];
  arrivals: Exit[];
  region: Region;
}

export interface Branch extends Joining {
  readonly kind: "branch";
  condition: Value;
  /** For a true condition, and for a false one. */
  readonly regions: readonly [Region, Region];
}

export interface Scope extends Joining {
  readonly kind: "scope";
  readonly regions: readonly [Region];
}

export interface LoopFacts {
  readonly span?: Span;
  /** Whether the loop stays when nothing needs its results, so that a runaway one is still reported. */
  readonly isKept?: boolean;
  readonly renewsLimit?: boolean;
  /** Whether each turn serves one value of a `distinct`, whose work must stay inside it. */
  readonly isDistinct?: boolean;
}

/** Its first arrival is the way in, and its second the way round. It ends only by an exit to something outside. */
export interface Loop extends Joining {
  readonly kind: "loop";
  readonly regions: readonly [Region];
  readonly facts: LoopFacts;
}

export type Join = Branch | Scope | Loop;

export interface Call {
  readonly kind: "call";
  readonly callee: LaneFunction;
  args: Value[];
  results: Value[];
  region: Region;
}

export type Statement = Value | Join | Call;

export interface LaneFunction {
  readonly name: string;
  parameters: Value[];
  readonly body: Region;
  results: Value[];
}

export const isFloating = (value: Value): boolean => value.uniformity <= FRAME;

/** Whether a widened value is one word, and not a vector. */
export const isWord = (value: Value): boolean => value.uniformity === PACKET;

export const isJoin = (statement: Statement): statement is Join =>
  statement.kind !== "value" && statement.kind !== "call";

/** Whether a value must run even if nothing uses it. This holds only before `widen`, which makes other stores. */
export const hasEffect = ({ op }: Value): boolean =>
  op === "store" || op === "refuel" || op === "enterLoop" || op === "spend";

export const emptyRegion = (): Region => ({ statements: [], exit: undefined, owner: undefined });

let nextId = 0;

export function newValue(op: Op, args: Value[], uniformity: Uniformity, immediate = 0, memory?: Memory): Value {
  const id = nextId++;
  return { kind: "value", id, op, args, immediate, memory, uniformity, region: undefined, replacement: undefined };
}

export function resolve(value: Value): Value {
  let current = value;
  while (current.replacement) current = current.replacement;
  return current;
}

/** Adds statements to the end of a region, and makes it their own. */
export function append(region: Region, statements: readonly Statement[]): void {
  for (const statement of statements) {
    statement.region = region;
    region.statements.push(statement);
    if (statement.kind === "value") continue;
    for (const defined of statement.kind === "call" ? statement.results : statement.phis) defined.region = region;
    if (statement.kind === "loop") {
      statement.arrivals[0].from = region;
      for (const phi of statement.phis) phi.region = statement.regions[0];
    }
  }
}

export function forEachStatement(region: Region, visit: (statement: Statement) => void): void {
  const { statements } = region;
  for (let i = 0; i < statements.length; i++) {
    const statement = statements[i];
    visit(statement);
    if (statement.kind !== "value" && statement.kind !== "call")
      for (const inner of statement.regions) forEachStatement(inner, visit);
  }
}

export const someStatement = ({ statements }: Region, holds: (statement: Statement) => boolean): boolean =>
  statements.some(
    (statement) =>
      holds(statement) || (isJoin(statement) && statement.regions.some((inner) => someStatement(inner, holds))),
  );

/** A function and all that it calls, callees first. */
export function functionsOf(root: LaneFunction, found = new Set<LaneFunction>()): Set<LaneFunction> {
  forEachStatement(root.body, (statement) => {
    if (statement.kind === "call" && !found.has(statement.callee)) functionsOf(statement.callee, found);
  });
  return found.add(root);
}

/** The values that a statement itself uses. A join uses what its arrivals bring. */
function usesOf(statement: Statement): readonly Value[] {
  if (!isJoin(statement)) return statement.args;
  const brought = statement.arrivals.flatMap(({ args }) => args);
  return statement.kind === "branch" ? [statement.condition, ...brought] : brought;
}

export function countUses({ body, results }: LaneFunction): Map<Value, number> {
  const counts = new Map<Value, number>();
  const count = (values: readonly Value[]): void => {
    for (const value of values) if (!isFloating(value)) counts.set(value, (counts.get(value) ?? 0) + 1);
  };
  count(results);
  forEachStatement(body, (statement) => count(usesOf(statement)));
  return counts;
}

export function connect(from: Region, target: Join, args: Value[]): Exit {
  const exit = { target, from, args };
  target.arrivals.push(exit);
  return exit;
}

export function isInside(region: Region | undefined, ancestor: Region): boolean {
  let current = region;
  while (current && current !== ancestor) current = current.owner?.region;
  return current === ancestor;
}

/** The loops that a pass may move work out of, inner ones first. */
export function loopsOf(functions: Iterable<LaneFunction>): Loop[] {
  const loops: Loop[] = [];
  for (const { body } of functions) {
    forEachStatement(
      body,
      (statement) => statement.kind === "loop" && !statement.facts.isDistinct && loops.push(statement),
    );
  }
  return loops.reverse();
}

/** A join of the same kind, with other phis, empty regions and nothing that arrives yet. */
export function shellOf(join: Join, phis: Value[]): Join {
  const shell = { ...join, regions: join.regions.map(emptyRegion), phis, arrivals: [] } as unknown as Join;
  for (const region of shell.regions) region.owner = shell;
  return shell;
}

/** Puts a new scope around a loop, so that there is somewhere after it to exit to. */
export function wrapInScope(loop: Loop, phis: Value[]): Scope {
  const outer = loop.region;
  const scope: Scope = { kind: "scope", regions: [emptyRegion()], phis, arrivals: [], region: outer };
  scope.regions[0].owner = scope;
  append(scope.regions[0], outer.statements.splice(-1));
  append(outer, [scope]);
  return scope;
}
