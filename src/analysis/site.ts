/** A site is a stretch of a block that turns a position into a distance. Cut out, it is a function: the field. */
import type { Span } from "../diagnostics/span.ts";
import { type Builder, defineFunction } from "../ir/builder.ts";
import { Copier } from "../ir/copy.ts";
import { accessesOf } from "../ir/effects.ts";
import type { Expr } from "../ir/expr.ts";
import type { Block, IrFunction, Loop, Statement } from "../ir/nodes.ts";
import { FLOAT, VEC3, VEC4 } from "../ir/types.ts";
import { blocksOf, isJump, operandsOf, placesOf, statementsIn } from "../ir/walk.ts";
import { type Holder, isVariable } from "./holders.ts";

/** A value or a variable, or a fixed part of one. A position that is kept in a `vec4` is its `xyz`. */
export interface Reading {
  readonly holder: Holder;
  readonly parts: readonly number[];
}

/** A reading, taken just before the statement at `index`. */
export interface Probe extends Reading {
  readonly index: number;
}

export interface Stretch {
  readonly block: Block;
  readonly position: Probe;
  readonly distance: Probe;
}

interface Slice {
  /** The statements of the stretch that the distance depends on. */
  readonly statements: Block;
  /** All that they take from outside, beside the position and uniforms. */
  readonly context: readonly Holder[];
}

export interface Site extends Stretch, Slice {
  /** The loop that marches. Only a function that the user named has sites outside loops. */
  readonly loop?: Loop;
  /** Whether the distance decides where the next position is. If not, the steps are of a fixed size. */
  readonly drivesSteps: boolean;
  /** The distance function, unless the field is written out in the loop. */
  readonly callee?: IrFunction;
  readonly span?: Span;
}

export function read(b: Builder, { holder, parts }: Reading): Expr {
  const whole = isVariable(holder) ? b.ref(holder).get() : b.expr(holder);
  return parts.reduce((value, part) => value.at(part), whole);
}

function overwrites(statement: Statement): Holder | undefined {
  if (statement.kind === "declare") return statement.variable;
  return statement.kind === "store" && statement.place.path.length === 0 ? statement.place.variable : undefined;
}

/** Walks back from the distance to `start`, and keeps what it needs. The value `given` is not computed again. */
export function sliceOf(block: Block, start: number, distance: Probe, given?: Reading): Slice {
  const needed = new Set<Holder | Statement>([distance.holder]);
  const statements: Statement[] = [];
  for (const statement of block.slice(start, distance.index).reverse()) {
    const inside = statementsIn([statement]);
    const isNeeded = (each: Statement): boolean =>
      needed.has(each) || accessesOf(each).writes.some((variable) => needed.has(variable));
    if (!inside.some(isNeeded)) continue;
    statements.push(statement);
    needed.delete(overwrites(statement) ?? statement);
    for (const each of inside) for (const used of [...operandsOf(each), ...accessesOf(each).reads]) needed.add(used);
    for (const each of inside) needed.delete(each.kind === "declare" ? each.variable : each);
  }
  if (given?.parts.length === 0 && given.holder.type === VEC3) needed.delete(given.holder);
  const isOutside = (holder: Holder): boolean =>
    isVariable(holder) ? holder.space !== "uniform" : holder.kind !== "constant";
  return { statements: statements.reverse(), context: ([...needed] as Holder[]).filter(isOutside) };
}

/** The jumps that would leave these statements. */
export function exitsOf(block: Block, isInLoop = false): Statement[] {
  return block.flatMap((statement) => {
    if (isJump(statement))
      return isInLoop && (statement.kind === "break" || statement.kind === "continue") ? [] : statement;
    return blocksOf(statement).flatMap((inner) => exitsOf(inner, isInLoop || statement.kind === "loop"));
  });
}

/** The site as a `float(vec3)` function. `contextAt` supplies each holder of its context, by position in that list. */
export function fieldOf(site: Site, contextAt: (b: Builder, index: number) => Expr): IrFunction {
  const { statements, context, position, distance } = site;
  return defineFunction("field", { p: VEC3 }, FLOAT, (b, point) => {
    const exits = new Set(exitsOf(statements));
    const copier = new Copier(b, { omits: (statement) => exits.has(statement) });
    const touched = statementsIn(statements).flatMap((statement) =>
      placesOf(statement).map(({ variable }) => variable),
    );
    for (const holder of new Set([...touched, ...context, position.holder])) {
      if (isVariable(holder) && holder.space === "local") {
        copier.replace(holder, b.declare(holder.name, holder.type).place.variable);
      }
    }
    const supply = ({ holder, parts }: Reading, value: Expr): void => {
      if (isVariable(holder)) parts.reduce((ref, part) => ref.at(part), b.ref(copier.of(holder))).set(value);
      else copier.replace(holder, value.value);
    };
    for (const [index, holder] of context.entries()) supply({ holder, parts: [] }, contextAt(b, index));
    const { holder } = position;
    supply(
      position,
      isVariable(holder) && holder.type === VEC4 ? b.vector(point, b.ref(copier.of(holder)).get().w) : point,
    );
    copier.write(statements);
    return read(b, { ...distance, holder: copier.of(distance.holder) });
  });
}
