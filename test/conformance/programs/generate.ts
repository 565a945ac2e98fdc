/** Random programs with divergent control flow. Every one ends, and has one right result. */
import { Builder, defineFunction } from "../../../src/ir/builder.ts";
import type { IrFunction, Parameter, Variable } from "../../../src/ir/nodes.ts";
import { arrayOf, INT, IVEC2, sizeOf, VEC4, VOID } from "../../../src/ir/types.ts";
import type { Job } from "../job.ts";
import { Random } from "../random.ts";
import { Statements } from "./statements.ts";
import { BUFFERS, type Callee, randomConstant, TYPES, type World } from "./world.ts";

/** Observes most of the variables in scope, leaving some for the optimiser to find dead. */
function observeVariables(statements: Statements, random: Random, share: number): void {
  for (const variable of statements.expressions.variables) {
    if (!random.chance(share)) continue;
    const isLarge = sizeOf(variable.type) > 16;
    const parts = isLarge ? [0, 1, 2, 3, 99].map((i) => variable.at(i)) : [variable];
    for (const part of parts) statements.observe(part.get());
  }
}

function randomCallee(world: World, size: number): Callee {
  const { random } = world;
  const result = random.chance(0.2) ? VOID : random.weighted(TYPES);
  const parameters = Array.from(
    { length: random.below(4) },
    (_, i): Parameter => ({
      name: `parameter${i}`,
      type: random.weighted(TYPES),
      space: "local",
      direction: random.pick(["in", "in", "in", "out", "inout"]),
    }),
  );
  const builder = new Builder(result);
  const statements = new Statements(builder, world, result);
  const body = builder.block(() => {
    statements.expressions.variables.push(...parameters.map((parameter) => builder.ref(parameter)));
    statements.write(size);
    observeVariables(statements, random, random.pick([0, 0.4]));
    if (result !== VOID && random.chance(0.95)) builder.return(statements.expressions.of(result));
  });
  const fn = { name: `function${world.callees.length}`, parameters, result, body };
  return { fn, cost: statements.cost, mayDiscard: statements.mayDiscard };
}

function randomRoot(world: World, size: number): IrFunction {
  return defineFunction("root", { cell: IVEC2 }, VEC4, (builder, cell) => {
    const statements = new Statements(builder, world, VEC4);
    const { expressions } = statements;
    const scrambled = cell.x.mul(73).add(cell.y.mul(151)).mul(cell.x.add(5)).shr(3).and(15);
    expressions.values.push(cell, scrambled, cell.toFloat().mul(0.37).sub(1), scrambled.toFloat().sin());
    expressions.variables.push(builder.variable("sum", cell.y.toFloat()), builder.variable("count", cell.x));
    statements.isQuadWhole = true;
    statements.write(size);
    observeVariables(statements, world.random, 0.85);
    return expressions.of(VEC4);
  });
}

export function randomJob(seed: number): Job {
  const random = new Random(seed);
  const variables = (space: Variable["space"], count: number): Variable[] =>
    Array.from({ length: count }, (_, i) => ({ name: `${space}${i}`, type: random.weighted(TYPES), space }));
  const trace: Variable = { name: "trace", type: INT, space: "global" };
  const uniforms = variables("uniform", 6);
  const world: World = { random, uniforms, globals: variables("global", random.below(4)), trace, callees: [] };
  for (let left = random.below(6); left > 0; left--)
    world.callees.push(randomCallee(world, random.pick([1, 3, 6, 20])));
  const root = randomRoot(world, random.pick([6, 12, 24]));

  const result = { kind: "struct", name: "Result", members: [{ name: "color", type: VEC4 }, trace] } as const;
  const compute = defineFunction("compute", { cell: IVEC2 }, result, (builder, cell) =>
    builder.construct(result, [builder.call(root, cell), builder.ref(trace).get()]),
  );
  const contentsOf = (type): Int32Array => Int32Array.from(randomConstant(type, random).words);
  return {
    compute,
    width: random.pick([8, 10, 16]),
    height: random.pick([4, 6]),
    uniforms: new Map(uniforms.map(({ name, type }) => [name, contentsOf(type)])),
    buffers: new Map(BUFFERS.map(({ name, element }) => [name, contentsOf(arrayOf(element, 7))])),
  };
}
