/** Follows a step or a test back through a loop to the distances that it may be made from. */

import { accessesOf } from "../ir/effects.ts";
import type { Block, Construct, Load, Operation, Statement, Step, Value } from "../ir/nodes.ts";
import type { OperationName } from "../ir/operations.ts";
import { FLOAT, partCountOf, VEC3 } from "../ir/types.ts";
import { type Holder, storedBy } from "./holders.ts";
import { fixedPartsOf, pointsBehind } from "./positions.ts";
import type { Probe } from "./site.ts";
import type { Turn } from "./turn.ts";

export interface Distance extends Probe {
  readonly block: Block;
}

/** What marchers do to a distance to make a step of it. */
const ADJUSTMENTS = new Set<OperationName>(["mul", "div", "neg", "abs", "min", "max", "clamp", "select"]);

/** Bounds on the search of one loop, far above what real shaders take. Past them, the user names the function. */
const DEEPEST = 256;
const MOST_STATEMENTS_SLICED = 1_000_000;

/** The parts of a whole that lead to `parts` of what `path` picks from it. */
function partsThrough(path: readonly Step[], parts: readonly number[]): number[] | undefined {
  const fixed = fixedPartsOf(path);
  const rest = path.at(fixed.length);
  if (!rest) return [...fixed, ...parts];
  return rest.kind === "swizzle" && parts.length === 1 ? [...fixed, rest.components[parts[0]]] : undefined;
}

export class DistanceFinder {
  private readonly turn: Turn;
  /** The loads being followed, since a variable may be made from its own last value. */
  private readonly following = new Set<Load>();
  private readonly followed = new Map<Load, Map<string, Distance[]>>();
  private depth = 0;
  private statementsSliced = 0;

  constructor(turn: Turn) {
    this.turn = turn;
  }

  /** The distances behind a float, or behind a `vec3` that is a direction times a float. The likeliest is first. */
  behind(value: Value, parts: readonly number[] = []): Distance[] {
    if (this.depth === DEEPEST) return [];
    this.depth++;
    const found = this.follow(value, parts);
    this.depth--;
    return found;
  }

  private follow(value: Value, parts: readonly number[]): Distance[] {
    if (value.kind === "constant" || value.kind === "distinct" || !this.turn.homeOf(value)) return [];
    const isStep = value.type === VEC3 && parts.length === 0;
    if (!isStep && parts.length === 0 && value.type !== FLOAT) return [];
    switch (value.kind) {
      case "load":
        return this.loaded(value, parts);
      case "extract": {
        const inBase = partsThrough([value.step], parts);
        return inBase ? this.behind(value.base, inBase) : [];
      }
      case "construct":
        return this.constructed(value, parts);
      case "operation":
        if (!isStep) return this.computed(value, parts);
        return ADJUSTMENTS.has(value.operation) ? value.operands.flatMap((operand) => this.behind(operand)) : [];
      case "call":
        if (!isStep) return this.after(value, value, parts);
        return value.operands.flatMap((operand) =>
          operand.kind !== "place" && operand.type === FLOAT ? this.behind(operand) : [],
        );
      default:
        return this.after(value, value, parts);
    }
  }

  /** A holder as it is after a statement, if a moving point leads to it. */
  private after(statement: Statement, holder: Holder, parts: readonly number[]): Distance[] {
    const home = this.turn.homeOf(statement);
    if (!home || this.statementsSliced > MOST_STATEMENTS_SLICED) return [];
    this.statementsSliced += home.index;
    const distance = { block: home.block, index: home.index + 1, holder, parts };
    return pointsBehind(this.turn, home.block, distance).length > 0 ? [distance] : [];
  }

  private constructed(construct: Construct, parts: readonly number[]): Distance[] {
    const { operands, type } = construct;
    if (parts.length === 0) return operands.length === 1 ? this.behind(operands[0]) : [];
    if (operands.length === partCountOf(type)) return this.behind(operands[parts[0]], parts.slice(1));
    return this.after(construct, construct, parts);
  }

  /** An adjustment of one distance is looked through. A blend of several, or any other formula, is itself the field. */
  private computed(operation: Operation, parts: readonly number[]): Distance[] {
    const itself = this.after(operation, operation, parts);
    if (itself.length > 0 && (!ADJUSTMENTS.has(operation.operation) || parts.length > 0)) return itself;
    const inner = operation.operands.map((operand) => this.behind(operand)).filter((found) => found.length > 0);
    return inner.length === 1 || operation.operation === "select"
      ? [...inner.flat(), ...itself]
      : [...itself, ...inner.flat()];
  }

  private loaded(load: Load, parts: readonly number[]): Distance[] {
    const wanted = partsThrough(load.place.path, parts);
    if (!wanted || this.following.has(load)) return [];
    const known = this.followed.get(load) ?? new Map<string, Distance[]>();
    this.following.add(load);
    const found = known.get(parts.join()) ?? this.written(load, wanted, load.type === VEC3 && parts.length === 0);
    this.following.delete(load);
    this.followed.set(load, known.set(parts.join(), found));
    return [...new Set(found)];
  }

  private written(load: Load, wanted: readonly number[], isStep: boolean): Distance[] {
    const { turn } = this;
    const { variable } = load.place;
    const around = turn.nestingOf(load);
    const held = (statement: Statement): Distance[] => (isStep ? [] : this.after(statement, variable, wanted));
    const found: Distance[] = [];
    for (const writer of turn.writersBefore(variable, load)) {
      const target = writer.kind === "store" ? fixedPartsOf(writer.place.path) : [];
      if (target.some((part, i) => part !== wanted[i])) continue;
      const innerLoop = turn.innerLoopOf(writer);
      if (innerLoop) return [...found, ...held(innerLoop)];
      if (writer.kind === "call") {
        if (accessesOf(writer).writes.includes(variable)) found.push(...held(writer));
        continue;
      }
      const [value] = storedBy(writer);
      const isWhole = writer.kind !== "store" || writer.place.path.length === target.length;
      const inner = value && isWhole ? this.behind(value, wanted.slice(target.length)) : [];
      // In a formula that the loop spells out, a last scaling is part of the field: it undoes a scaling of space.
      const isCalled = inner.some(({ block, index }) => block[index - 1].kind === "call");
      const branch = turn.nestingOf(writer).findLast((outer) => outer !== writer && !around.includes(outer));
      const merged = branch && branch.kind === "if" ? held(branch) : [];
      found.push(...(isCalled ? [...inner, ...merged] : [...merged, ...held(writer), ...inner]));
      if (!branch && isWhole) break;
    }
    return found;
  }
}
