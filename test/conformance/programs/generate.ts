/** Random programs with divergent control flow. Every one ends, and has one right result. */
import { Builder, defineFunction } from "../../../src/ir/builder.ts";
import type { IrFunction, Parameter, Texture, Variable } from "../../../src/ir/nodes.ts";
import { arrayOf, INT, IVEC2, type StructType, sizeOf, type Type, VEC4, VOID } from "../../../src/ir/types.ts";
import type { Job } from "../job.ts";
import { Random } from "../random.ts";
import { Picture } from "../textures/picture.ts";
import { Statements } from "./statements.ts";
import { BUFFERS, type Callee, LOG_WORDS, randomConstant, TYPES, type World } from "./world.ts";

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

function randomRoot(world: World, size: number, isBatch: boolean): IrFunction {
  return defineFunction("root", { cell: IVEC2 }, VEC4, (builder, cell) => {
    const statements = new Statements(builder, world, VEC4);
    const { expressions } = statements;
    const scrambled = cell.x.mul(73).add(cell.y.mul(151)).mul(cell.x.add(5)).shr(3).and(15);
    expressions.values.push(cell, scrambled, cell.toFloat().mul(0.37).sub(1), scrambled.toFloat().sin());
    expressions.variables.push(builder.variable("sum", cell.y.toFloat()), builder.variable("count", cell.x));
    statements.isQuadWhole = !isBatch;
    statements.write(size);
    observeVariables(statements, world.random, 0.85);
    return expressions.of(VEC4);
  });
}

const TRACE: Variable = { name: "trace", type: INT, space: "global" };
const LOG_START: Variable = { name: "logStart", type: INT, space: "global" };
const RESULT: StructType = { kind: "struct", name: "Result", members: [{ name: "color", type: VEC4 }, TRACE] };

const randomTexture = (random: Random): Texture => ({
  name: "image",
  dimension: "2d",
  format: random.pick(["rgba8", "rgba32f"]),
  sampler: { minFilter: "linear", magFilter: random.pick(["nearest", "linear"]), mipFilter: "linear", wrap: "repeat" },
});

function randomWorld(random: Random, isForCpu: boolean): World {
  const variables = (space: Variable["space"], count: number): Variable[] =>
    Array.from({ length: count }, (_, i) => ({ name: `${space}${i}`, type: random.weighted(TYPES), space }));
  const world: World = {
    random,
    uniforms: variables("uniform", 6),
    globals: variables("global", random.below(4)),
    trace: TRACE,
    callees: [],
    logStart: isForCpu && random.chance(0.3) ? LOG_START : undefined,
    texture: isForCpu && random.chance(0.15) ? randomTexture(random) : undefined,
  };
  for (let left = random.below(6); left > 0; left--)
    world.callees.push(randomCallee(world, random.pick([1, 3, 6, 20])));
  return world;
}

function buffersOf({ random, texture }: World): Job["buffers"] {
  const buffers = new Map(BUFFERS.map(({ name, element }) => [name, randomWords(arrayOf(element, 7), random)]));
  if (!texture) return buffers;
  const { words } = new Picture({ ...texture, width: 5, height: 4, depth: 1, mipmaps: true }, random);
  return buffers.set(texture.name, words);
}

const randomWords = (type: Type, random: Random): Int32Array => Int32Array.from(randomConstant(type, random).words);

/** A job for the CPU may be a batch, store to a buffer and look up a texture, none of which a GPU's evaluator binds. */
export function randomJob(seed: number, { isForCpu = false } = {}): Job {
  const random = new Random(seed);
  const world = randomWorld(random, isForCpu);
  const isBatch = isForCpu && random.chance(0.2);
  const root = randomRoot(world, random.pick([6, 12, 24]), isBatch);
  const [width, height] = [random.pick([8, 10, 16]), random.pick([4, 6])];
  const compute = defineFunction("compute", { cell: IVEC2 }, RESULT, (builder, cell) => {
    const logOffset = cell.y.mul(width).add(cell.x).mul(LOG_WORDS);
    if (world.logStart) builder.ref(world.logStart).set(logOffset.add(width * height * sizeOf(RESULT)));
    return builder.construct(RESULT, [builder.call(root, cell), builder.ref(TRACE).get()]);
  });
  return {
    compute,
    width,
    height,
    isBatch,
    spareWords: world.logStart ? width * height * LOG_WORDS : 0,
    uniforms: new Map(world.uniforms.map(({ name, type }) => [name, randomWords(type, random)])),
    buffers: buffersOf(world),
  };
}
