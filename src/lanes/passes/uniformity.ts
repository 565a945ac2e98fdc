import {
  forEachStatement,
  functionsOf,
  isFloating,
  type Join,
  LANE,
  type LaneFunction,
  type PrivateArray,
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

/**
 * Marks every value that can differ between lanes. Before predication control flow can make one differ too: lanes part
 * at a branch on such a value, and then also reach apart whatever they exit to while others wait for them.
 */
export function analyseUniformity(root: LaneFunction, { isPredicated }: { isPredicated: boolean }): Divergence {
  type Node = Value | Join | PrivateArray;
  const functions = functionsOf(root);
  const escapes = isPredicated ? new Map<Join, Set<Join>>() : escapesOf(functions);
  const dependents = new Map<Node, Node[]>();
  const pending: Node[] = [];
  const link = (source: Node, dependent: Node): void => {
    const known = dependents.get(source);
    if (known) known.push(dependent);
    else dependents.set(source, [dependent]);
  };
  const flow = (source: Value, dependent: Node): void => {
    if (source.uniformity === LANE) pending.push(dependent);
    else if (!isFloating(source)) link(source, dependent);
  };
  const flowEach = (sources: readonly Value[], targets: readonly Value[]): void => {
    for (const [i, source] of sources.entries()) flow(source, targets[i]);
  };

  for (const fn of functions) {
    forEachStatement(fn.body, (statement) => {
      if (statement.kind === "value") {
        const { op, memory, args } = statement;
        const array = typeof memory === "object" ? memory : undefined;
        if (array && op === "store") for (const arg of args) flow(arg, array);
        if (statement.uniformity === LANE || op === "any" || op === "least") return;
        for (const arg of args) flow(arg, statement);
        if (array && isPredicated) link(array, statement);
        else if (array) pending.push(statement);
      } else if (statement.kind === "call") {
        flowEach(statement.args, statement.callee.parameters);
        flowEach(statement.callee.results, statement.results);
      } else {
        for (const { args } of statement.arrivals) flowEach(args, statement.phis);
        if (isPredicated || statement.kind === "loop") return;
        if (statement.kind === "branch") flow(statement.condition, statement);
        for (const dependent of [...statement.phis, ...(escapes.get(statement) ?? [])]) link(statement, dependent);
      }
    });
  }

  const divergent = new Set<Join>();
  for (let node = pending.pop(); node; node = pending.pop()) {
    if ("arrivals" in node) divergent.add(node);
    else if (isPredicated || "op" in node) node.uniformity = LANE;
    for (const dependent of dependents.get(node)?.splice(0) ?? []) pending.push(dependent);
  }
  return { divergent, escapes };
}
