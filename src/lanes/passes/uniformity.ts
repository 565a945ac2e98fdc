import {
  forEachStatement,
  functionsOf,
  isFloating,
  type Join,
  LANE,
  type LaneFunction,
  type PrivateArray,
  type Statement,
  type Value,
} from "../nodes.ts";

export interface Divergence {
  /** The joins that the lanes of a packet can reach by different paths or at different times. */
  readonly divergent: ReadonlySet<Join>;
  /** For each join, the joins around it that something inside it exits to. */
  readonly escapes: ReadonlyMap<Join, ReadonlySet<Join>>;
}

function escapesOf(functions: Iterable<LaneFunction>): Map<Join, Set<Join>> {
  const escapes = new Map<Join, Set<Join>>();
  for (const { body } of functions) {
    forEachStatement(body, (target) => {
      if (target.kind !== "scope") return;
      for (const { from } of target.arrivals) {
        for (let crossed = from.owner; crossed && crossed !== target; crossed = crossed.region.owner) {
          const targets: Set<Join> = escapes.get(crossed) ?? new Set();
          if (targets.has(target)) break;
          escapes.set(crossed, targets.add(target));
        }
      }
    });
  }
  return escapes;
}

/** Something that can differ between lanes. A join does so when they reach it apart. */
type Node = Value | Join | PrivateArray;

/** Which nodes make which others differ between lanes. */
class Influences {
  private readonly dependents = new Map<Node, Node[]>();
  private readonly pending: Node[] = [];

  seed(node: Node): void {
    this.pending.push(node);
  }

  link(source: Node, dependent: Node): void {
    const known = this.dependents.get(source);
    if (known) known.push(dependent);
    else this.dependents.set(source, [dependent]);
  }

  /** As `link`, but most values already say whether they differ. */
  flow(source: Value, dependent: Node): void {
    if (source.uniformity === LANE) this.seed(dependent);
    else if (!isFloating(source)) this.link(source, dependent);
  }

  flowEach(sources: readonly Value[], dependents: readonly Value[]): void {
    for (let i = 0; i < sources.length; i++) this.flow(sources[i], dependents[i]);
  }

  /** Visits the seeds and all that depends on them, some more than once. */
  spread(visit: (node: Node) => void): void {
    for (let node = this.pending.pop(); node; node = this.pending.pop()) {
      visit(node);
      const dependents = this.dependents.get(node);
      while (dependents?.length) this.pending.push(dependents.pop() as Node);
    }
  }
}

const arrayOf = ({ memory }: Value): PrivateArray | undefined => (typeof memory === "object" ? memory : undefined);

/** A value differs if an operand does, unless it joins the lanes into one answer. */
function linkOperands(influences: Influences, statement: Statement): void {
  if (statement.kind === "value") {
    if (statement.uniformity === LANE || statement.op === "any" || statement.op === "least") return;
    for (const arg of statement.args) influences.flow(arg, statement);
  } else if (statement.kind === "call") {
    influences.flowEach(statement.args, statement.callee.parameters);
    influences.flowEach(statement.callee.results, statement.results);
  } else {
    for (const { args } of statement.arrivals) influences.flowEach(args, statement.phis);
  }
}

/**
 * Before predication, marks every value that can differ between lanes, and finds where they part: at a branch on such a
 * value, and then at whatever they exit to while others wait for them. Any private array is taken to differ.
 */
export function analyseDivergence(root: LaneFunction): Divergence {
  const functions = functionsOf(root);
  const escapes = escapesOf(functions);
  const influences = new Influences();
  for (const { body } of functions) {
    forEachStatement(body, (statement) => {
      linkOperands(influences, statement);
      if (statement.kind === "value" && arrayOf(statement)) influences.seed(statement);
      if (statement.kind !== "branch" && statement.kind !== "scope") return;
      if (statement.kind === "branch") influences.flow(statement.condition, statement);
      for (const phi of statement.phis) influences.link(statement, phi);
      for (const target of escapes.get(statement) ?? []) influences.link(statement, target);
    });
  }
  const divergent = new Set<Join>();
  influences.spread((node) => {
    if ("arrivals" in node) divergent.add(node);
    else node.uniformity = LANE;
  });
  return { divergent, escapes };
}

/** After predication, marks every value and private array that can differ. Masks are operands, so only data matters. */
export function analyseUniformity(root: LaneFunction): void {
  const influences = new Influences();
  for (const { body } of functionsOf(root)) {
    forEachStatement(body, (statement) => {
      linkOperands(influences, statement);
      if (statement.kind !== "value") return;
      const array = arrayOf(statement);
      if (!array) return;
      influences.link(array, statement);
      if (statement.op === "store") for (const arg of statement.args) influences.flow(arg, array);
    });
  }
  influences.spread((node) => {
    if ("uniformity" in node) node.uniformity = LANE;
  });
}
