import type { Builder } from "../../../src/ir/builder.ts";
import type { Expr } from "../../../src/ir/expr.ts";
import { FLOAT, INT, sizeOf, type Type, VEC2, VOID } from "../../../src/ir/types.ts";
import { RESULTS, wordsOf } from "../job.ts";
import type { Random } from "../random.ts";
import { Expressions } from "./expressions.ts";
import { LOG_WORDS, TYPES, type World } from "./world.ts";

/** Keeps the interpreter quick: a call or a loop is written only while a function's cost stays under this. */
const COST_LIMIT = 2500;

/** Where a statement stands. */
interface Context {
  readonly depth: number;
  /** The most times that it runs in one call. */
  readonly repeats: number;
  readonly isInLoop: boolean;
}

const TOP: Context = { depth: 0, repeats: 1, isInLoop: false };

/** Writes the random body of one function. */
export class Statements {
  readonly expressions: Expressions;
  cost = 0;
  mayDiscard = false;
  /** True while all four cells of a quad are sure to be running at the top level, so that derivatives are defined. */
  isQuadWhole = false;
  private readonly builder: Builder;
  private readonly world: World;
  private readonly random: Random;
  private readonly result: Type;

  constructor(builder: Builder, world: World, result: Type) {
    this.builder = builder;
    this.world = world;
    this.random = world.random;
    this.result = result;
    this.expressions = new Expressions(builder, world);
  }

  write(count: number, context = TOP): void {
    const mayNest = context.depth < 4 && this.cost < COST_LIMIT;
    for (let i = 0; i < count; i++) {
      this.cost += context.repeats;
      this.expressions.isSteady = this.random.chance(0.25);
      const nested = mayNest && this.random.chance(0.85 ** context.depth) ? 1 : 0;
      this.random.weighted([
        [4, () => this.declare()],
        [7, () => this.store()],
        [2, () => this.observe(this.expressions.of(this.random.pick([FLOAT, INT])))],
        [3, () => this.call(context)],
        [this.world.logStart ? 1 : 0, () => this.log()],
        [this.world.texture && context.repeats < 8 ? this.random.below(2) : 0, () => this.lookUp(context)],
        [context.depth === 0 && this.isQuadWhole ? 1 : 0, () => this.differentiate()],
        [4 * nested, () => this.branch(context)],
        [context.repeats < 40 ? 3 * nested : 0, () => this.loop(context)],
        [nested && this.random.below(2), () => this.distinct(context)],
      ])();
    }
    this.expressions.isSteady = false;
  }

  /** Makes the program's result depend on a value. */
  observe(value: Expr): void {
    if (value.type.kind !== "scalar") {
      for (const part of value.parts()) this.observe(part);
      return;
    }
    const [word] = wordsOf(value.type === FLOAT ? value.isnan().select(7, value) : value);
    const trace = this.builder.ref(this.world.trace);
    const mixed = trace.get().mul(31).add(word);
    trace.set(mixed.xor(mixed.shr(15)));
  }

  private block(context: Context, ending?: () => void): () => void {
    return () =>
      this.expressions.scoped(() => {
        this.write(this.random.below(4) + (ending ? 0 : 1), { ...context, depth: context.depth + 1 });
        ending?.();
      });
  }

  private declare(): void {
    const type = this.random.weighted(TYPES);
    const initial = this.random.chance(0.8) ? this.expressions.of(type) : undefined;
    this.expressions.variables.push(this.builder.declare("local", type, initial));
  }

  private store(): void {
    const { expressions, random } = this;
    const type = random.weighted(TYPES);
    const place = expressions.place(type);
    if (!place) return;
    const isAccumulated = (type === FLOAT || type === INT) && random.chance(0.5);
    const value = expressions.of(type);
    place.set(isAccumulated ? place.get()[random.pick(["add", "add", "sub", "min", "max"])](value) : value);
  }

  private log(): void {
    const { builder, expressions } = this;
    const index = builder
      .ref(this.world.logStart)
      .get()
      .add(expressions.of(INT, 0).and(LOG_WORDS - 1));
    builder.bufferStore(RESULTS, index, expressions.of(INT));
  }

  private lookUp({ repeats }: Context): void {
    const { builder, expressions } = this;
    const color = builder.sample(this.world.texture, "level", [expressions.of(VEC2, 1), expressions.of(FLOAT, 1)]);
    expressions.values.push(color);
    this.observe(color.at(this.random.below(4)));
    this.cost += 30 * repeats;
  }

  private differentiate(): void {
    const value = this.expressions.of(this.random.pick([FLOAT, VEC2]));
    const change = this.builder.apply(this.random.pick(["dFdx", "dFdy", "fwidth"]), value);
    this.expressions.values.push(change);
    this.observe(change);
  }

  private call({ repeats }: Context): void {
    const { builder, expressions, random } = this;
    const affordable = this.world.callees.filter(({ cost }) => this.cost + cost * repeats < COST_LIMIT);
    if (affordable.length === 0) return;
    const { fn, cost, mayDiscard } = random.pick(affordable);
    const operands = fn.parameters.map(({ type, direction }) =>
      direction === "in" ? expressions.of(type, 1) : (expressions.place(type) ?? builder.declare("spare", type)),
    );
    const result = builder.call(fn, ...operands);
    if (fn.result !== VOID) expressions.values.push(result);
    if (sizeOf(fn.result) > 0 && sizeOf(fn.result) <= 4 && random.chance(0.5)) this.observe(result);
    this.cost += cost * repeats;
    if (mayDiscard) this.noteDiscard();
  }

  private noteDiscard(): void {
    this.mayDiscard = true;
    this.isQuadWhole = false;
  }

  private jump({ isInLoop }: Context): void {
    const { builder } = this;
    const kind = this.random.weighted([
      [isInLoop ? 10 : 0, "break"],
      [isInLoop ? 6 : 0, "continue"],
      [5, "return"],
    ]);
    if (kind !== "return") {
      builder[kind]();
      return;
    }
    this.expressions.isSteady = false;
    this.observe(this.expressions.of(this.random.pick([FLOAT, INT]), 1));
    builder.return(this.result === VOID ? undefined : this.expressions.of(this.result));
    this.isQuadWhole = false;
  }

  private branch(context: Context): void {
    const { builder, expressions, random } = this;
    if (random.chance(0.04)) {
      expressions.isSteady = false;
      builder.if(expressions.condition().and(expressions.condition()), () => builder.discard());
      this.noteDiscard();
      return;
    }
    const ending = (): (() => void) | undefined =>
      random.chance(context.isInLoop ? 0.4 : 0.12) ? () => this.jump(context) : undefined;
    builder.if(
      expressions.condition(),
      this.block(context, ending()),
      random.chance(0.45) ? this.block(context, ending()) : undefined,
    );
  }

  private distinct(context: Context): void {
    this.builder.distinct(this.expressions.of(INT, 1).and(3), (value) =>
      this.expressions.scoped(() => {
        this.expressions.values.push(value, value);
        this.block(context, this.random.chance(0.1) ? () => this.jump(context) : undefined)();
      }),
    );
  }

  /** Every loop has a counter that only it can change, which is why it ends. */
  private loop(context: Context): void {
    const { builder, expressions, random } = this;
    const most = context.repeats === 1 && random.chance(0.3) ? 31 : random.pick([3, 3, 7]);
    const inner = { ...context, repeats: context.repeats * most, isInLoop: true };
    const isFixed = random.chance(0.4);
    const count = isFixed ? builder.expr(random.below(most + 1), "int") : expressions.of(INT, 1).and(most);
    const isFloat = random.chance(0.25);
    const start = random.chance(0.15) ? expressions.of(INT, 0).and(1) : builder.expr(0, "int");
    const [first, end] = [start, count].map((x) => (isFloat ? x.toFloat() : x));
    const counter = builder.variable("counter", first);
    const advance = (): void => counter.set(counter.get().add(1));
    const form = random.pick(["for", "for", "for", "guarded", "endless"]);
    const body = (): void =>
      expressions.scoped(() => {
        if (form === "endless") builder.if(counter.get().ge(end), () => builder.break());
        expressions.steady.push(counter.get());
        if (form === "endless") advance();
        this.block(inner, random.chance(0.04) ? () => this.jump(inner) : undefined)();
      });
    const holds = (): Expr | boolean =>
      expressions.scoped(() => {
        if (form === "endless") return true;
        if (random.chance(0.1)) this.call(inner);
        return form === "for" ? counter.get().lt(end) : counter.get().lt(end).and(expressions.condition());
      });
    const step = (): void =>
      expressions.scoped(() => {
        if (form !== "endless") advance();
        if (random.chance(0.2)) this.store();
      });
    builder.loop(holds, body, step);
    if (random.chance(0.4)) expressions.values.push(counter.get());
  }
}
