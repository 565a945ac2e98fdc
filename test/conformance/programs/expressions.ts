import type { Builder } from "../../../src/ir/builder.ts";
import type { Expr, Ref } from "../../../src/ir/expr.ts";
import { BOOL, FLOAT, INT, isBasic, partCountOf, partTypeOf, sizeOf, type Type, UINT } from "../../../src/ir/types.ts";
import { isDerivative, OVERLOADS, type Overload } from "../overloads.ts";
import type { Random } from "../random.ts";
import { BUFFERS, randomConstant, type World } from "./world.ts";

/** A NaN's bits are the hardware's choice, so a program may not look at them. */
const isRepeatable = ({ operation }: Overload): boolean =>
  !isDerivative(operation) && !operation.startsWith("floatBits");
const EVERYDAY = /^(add|sub|mul|min|max|neg|abs|select|lt|gt|le|ge|eq|ne|and|or|not|toFloat|toInt|floor)$/;

/** For each result type and operation, its overloads. */
function indexOverloads(overloads: readonly Overload[]): Map<Type, Overload[][]> {
  const index = new Map<Type, Overload[][]>();
  for (const overload of overloads) {
    const groups = index.get(overload.result) ?? [];
    if (groups.at(-1)?.[0].operation !== overload.operation) groups.push([]);
    groups.at(-1).push(overload);
    index.set(overload.result, groups);
  }
  return index;
}

const ANY_OVERLOADS = indexOverloads(OVERLOADS.filter(isRepeatable));
const EVERYDAY_OVERLOADS = indexOverloads(OVERLOADS.filter(({ operation }) => EVERYDAY.test(operation)));

function holds(type: Type, wanted: Type): boolean {
  const parts = type.kind === "struct" ? type.members.map((member) => member.type) : [];
  if (type.kind !== "struct" && partCountOf(type) > 0) parts.push(partTypeOf(type, 0));
  return type === wanted || parts.some((part) => holds(part, wanted));
}

/** Writes random expressions from what is in scope. */
export class Expressions {
  /** Values that are the same in every cell, such as the counter of a loop with a fixed count. */
  steady: Expr[] = [];
  values: Expr[] = [];
  variables: Ref[] = [];
  /** While set, expressions use only constants, uniforms and steady values. */
  isSteady = false;
  private readonly builder: Builder;
  private readonly world: World;
  private readonly random: Random;

  constructor(builder: Builder, world: World) {
    this.builder = builder;
    this.world = world;
    this.random = world.random;
    this.variables = world.globals.map((global) => builder.ref(global));
  }

  /** Runs `write` in a block of its own, whose values and variables are then forgotten. */
  scoped<T>(write: () => T): T {
    const lists = [this.steady, this.values, this.variables].map((list) => [...list]);
    const result = write();
    [this.steady, this.values, this.variables] = lists;
    return result;
  }

  of(type: Type, depth = 2): Expr {
    if (depth === 0 || this.random.chance(0.2)) return this.leaf(type);
    const value = isBasic(type) && this.random.chance(0.9) ? this.operation(type, depth) : this.construct(type, depth);
    if (this.random.chance(0.3)) (this.isSteady ? this.steady : this.values).push(value);
    return value;
  }

  /** Mostly a comparison that neighbouring cells answer differently. */
  condition(): Expr {
    const { random } = this;
    if (random.chance(0.3)) return this.of(BOOL);
    if (random.chance(0.5)) return this.of(FLOAT, 1).lt(this.of(FLOAT, 1));
    return this.of(INT, 1)
      .add(this.leaf(INT))
      .and(random.pick([1, 2, 3, 4, 7]))
      [random.pick(["eq", "ne"])](0);
  }

  /** Often in range, and sometimes far outside. */
  index(count: number): Expr {
    const index = this.of(this.random.chance(0.15) ? UINT : INT, this.random.below(2));
    return this.random.chance(0.5) ? index.and(2 ** Math.ceil(Math.log2(count)) - 1) : index;
  }

  /** Something of this type that can be written, if there is any. */
  place(type: Type): Ref | undefined {
    const roots = this.variables.filter((variable) => holds(variable.type, type));
    return roots.length > 0 ? this.descend(this.random.pick(roots), type) : undefined;
  }

  private descend<T extends Expr | Ref>(root: T, wanted: Type): T {
    const { type } = root;
    const { random } = this;
    if (type === wanted) {
      if (type.kind !== "vector" || random.chance(0.7)) return root;
      const turn = random.below(type.length);
      return root.swizzle(Array.from({ length: type.length }, (_, i) => (i + turn) % type.length)) as T;
    }
    if (type.kind === "struct") {
      const { name } = random.pick(type.members.filter((member) => holds(member.type, wanted)));
      return this.descend(root.member(name) as T, wanted);
    }
    const count = partCountOf(type);
    const isFixed = random.chance(type.kind === "array" ? 0.55 : 0.85);
    return this.descend(root.at(isFixed ? random.below(count) : this.index(count)) as T, wanted);
  }

  private leaf(type: Type): Expr {
    const { builder, random, world } = this;
    const fitting = <T extends { type: Type }>(list: readonly T[]): T[] => list.filter((x) => holds(x.type, type));
    const from = <T>(weight: number, list: readonly T[], read: (item: T) => Expr): [number, () => Expr] => [
      list.length > 0 ? weight : 0,
      () => read(random.pick(list)),
    ];
    const buffers = BUFFERS.filter(({ element }) => element === type);
    return random.weighted([
      [2, () => builder.expr(randomConstant(type, random))],
      from(2, fitting(world.uniforms), (uniform) => this.descend(builder.ref(uniform), type).get()),
      from(2, fitting(this.steady), (value) => this.descend(value, type)),
      from(1, buffers, (buffer) => builder.bufferLoad(buffer, this.index(8).toInt())),
      from(this.isSteady ? 0 : 7, fitting(this.values), (value) => this.descend(value, type)),
      from(this.isSteady ? 0 : 6, fitting(this.variables), (variable) => this.descend(variable, type).get()),
    ])();
  }

  private operation(type: Type, depth: number): Expr {
    const groups = (this.random.chance(0.75) ? EVERYDAY_OVERLOADS : ANY_OVERLOADS).get(type);
    const { operation, operands } = this.random.pick(this.random.pick(groups));
    return this.builder.apply(operation, ...operands.map((operand) => this.of(operand, depth - 1)));
  }

  private construct(type: Type, depth: number): Expr {
    if (type.kind === "scalar" || sizeOf(type) > 16) return this.leaf(type);
    const parts = Array.from({ length: partCountOf(type) }, (_, i) => this.of(partTypeOf(type, i), depth - 1));
    return this.builder.construct(type, parts);
  }
}
