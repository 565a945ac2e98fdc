/** Lattices and fractals, whose fields are bounds on the distance. */
import { FLOAT, INT, VEC3 } from "../../ir/types.ts";
import { between, options, positive, size, whole } from "../arguments.ts";
import { centredExtent, EVERYWHERE } from "../forms/extent.ts";
import { primitive } from "../forms/form.ts";
import { boxDistance, continued, greatest, shared } from "../forms/functions.ts";
import { add, div, half } from "../formula/arithmetic.ts";
import { apply, type Scalar } from "../formula/formula.ts";
import { Shape } from "../shape.ts";

interface GyroidOptions {
  /** The length after which it repeats. */
  readonly period?: Scalar;
  readonly thickness?: Scalar;
}

/** The gyroid's function is never steeper than the root of 3, which it is at the origin. */
const gyroidDistance = shared(
  "gyroidDistance",
  { p: VEC3, frequency: FLOAT, reach: FLOAT },
  (_, p, frequency, reach) => {
    const q = p.mul(frequency).named("q");
    return q
      .sin()
      .dot(q.cos().swizzle("yzx"))
      .abs()
      .div(frequency.mul(Math.sqrt(3)))
      .sub(reach);
  },
);

/** An endless curved wall that splits space into two mazes. Intersect it with another shape. */
export function gyroid(how: GyroidOptions = {}): Shape {
  const { period = 1, thickness = 0.05 } = options("gyroid", how, ["period", "thickness"]);
  const numbers = [
    div(2 * Math.PI, positive("The period of gyroid", period)),
    half(size("The thickness of gyroid", thickness)),
  ];
  return new Shape(primitive("gyroid", numbers, EVERYWHERE, (p, given) => gyroidDistance(p, ...given), 8));
}

/** At each level, a point is in a tunnel if two of its coordinates are in the middle third of their cell. */
const mengerDistance = shared("mengerDistance", { p: VEC3, side: FLOAT, levels: INT }, (b, p, side, levels) => {
  const distance = b.variable("distance", boxDistance(p, b.construct(VEC3, [side.mul(0.5)])));
  const cell = b.variable("cell", side);
  b.range(0, levels, () => {
    const inCells = p.div(cell.get());
    const depth = b
      .expr(1 / 6)
      .sub(inCells.sub(inCells.round()).abs())
      .named("depth");
    const second = depth.min(depth.swizzle("yzx"));
    distance.set(distance.get().max(greatest(second).mul(cell.get())));
    cell.set(cell.get().div(3));
  });
  return distance.get();
});

export function mengerSponge(side: Scalar, how: { readonly levels?: number } = {}): Shape {
  const levels = whole("The levels of mengerSponge", options("mengerSponge", how, ["levels"]).levels ?? 3, 0, 10);
  const length = positive("The side of mengerSponge", side);
  const extent = centredExtent(half(length), half(length), half(length));
  return new Shape(
    primitive(
      "mengerSponge",
      [length, levels],
      extent,
      (p, [side, levels]) => mengerDistance(p, side, levels.toInt()),
      3 * levels,
    ),
  );
}

interface MandelbulbOptions {
  readonly power?: Scalar;
  readonly iterations?: number;
}

const ESCAPE = 16;

/** Estimates the distance from how fast the orbit escapes: r log r over twice the derivative. */
const bulbDistance = shared(
  "mandelbulbDistance",
  { p: VEC3, power: FLOAT, turns: INT, limit: FLOAT },
  (b, p, power, turns, limit) => {
    const reach = p.length().max(limit);
    const seed = p.mul(limit.div(reach)).named("seed");
    const [z, radius, derivative] = [
      b.variable("z", seed),
      b.variable("radius", seed.length().max(1e-6)),
      b.variable("derivative", 1),
    ];
    b.range(0, turns, () => {
      b.if(radius.get().gt(ESCAPE), () => b.break());
      const polar = z.get().y.div(radius.get()).clamp(-1, 1).acos().mul(power).named("polar");
      const azimuth = z.get().x.atan2(z.get().z).mul(power).named("azimuth");
      const growth = radius.get().pow(power.sub(1)).named("growth");
      derivative.set(derivative.get().mul(growth).mul(power).add(1));
      const direction = b.vector(polar.sin().mul(azimuth.sin()), polar.cos(), polar.sin().mul(azimuth.cos()));
      z.set(direction.mul(growth.mul(radius.get())).add(seed));
      radius.set(z.get().length().clamp(1e-6, 1e18));
    });
    const estimate = radius.get().log().mul(radius.get()).div(derivative.get()).mul(0.5);
    return continued(estimate.max(seed.length().sub(limit)), reach.sub(limit));
  },
);

/** About 2.3 across at the usual power of 8. */
export function mandelbulb(how: MandelbulbOptions = {}): Shape {
  const given = options("mandelbulb", how, ["power", "iterations"]);
  const power = between("The power of mandelbulb", given.power ?? 8, 2, 14);
  const iterations = whole("The iterations of mandelbulb", given.iterations ?? 8, 1, 100);
  // An orbit that starts beyond the (power - 1)th root of 2 can only grow.
  const limit = add(apply("pow", 2, div(1, add(power, -1))), 0.1);
  return new Shape(
    primitive(
      "mandelbulb",
      [power, iterations, limit],
      centredExtent(limit, limit, limit),
      (p, [power, turns, limit]) => bulbDistance(p, power, turns.toInt(), limit),
      10 * iterations,
    ),
  );
}
