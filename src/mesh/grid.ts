import { FORMATS } from "../builtins/textures/formats.ts";
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/mesh.ts";
import type { Expr } from "../ir/expr.ts";
import { FLOAT, VEC3, VEC4 } from "../ir/types.ts";
import { type Arguments, uniformOf } from "./batch.ts";
import { type Bounds, type Field, longestSideOf, type Point, pointOf, sizeOfBounds } from "./field.ts";

/** Cubic cells over some bounds. The outermost grid points lie outside the bounds, so every surface closes. */
export interface Grid {
  readonly bounds: Bounds;
  readonly origin: Point;
  readonly cellSize: number;
  readonly cells: Point;
  /** How far apart neighbouring 32-bit floats are at worst, in cells. */
  readonly precision: number;
}

const COARSEST_PRECISION = 1 / 64;

export function gridOver(bounds: Bounds, resolution: number): Grid {
  const cellSize = longestSideOf(bounds) / resolution;
  const size = sizeOfBounds(bounds);
  const cells = pointOf((axis) => Math.max(2, Math.round(size[axis] / cellSize) + 1));
  const origin = pointOf((axis) => bounds.min[axis] - (cells[axis] * cellSize - size[axis]) / 2);
  const reach = Math.max(...[...bounds.min, ...bounds.max].map(Math.abs), resolution * cellSize);
  const precision = (2 ** -23 * reach) / cellSize;
  if (precision > COARSEST_PRECISION) fail(messages.tooFine(cellSize, reach));
  return { bounds, origin, cellSize, cells, precision };
}

const ORIGIN = uniformOf("origin", VEC3);
const CELL_SIZE = uniformOf("cellSize", FLOAT);
const HALF_CELLS = uniformOf("halfCells", VEC3);
const HALF_BOUNDS = uniformOf("halfBounds", VEC3);
const GRADIENT_STEP = uniformOf("gradientStep", FLOAT);

export function argumentsOfGrid({ bounds, origin, cellSize, cells, precision }: Grid): Arguments {
  return [
    [ORIGIN, Float32Array.from(origin)],
    [CELL_SIZE, Float32Array.of(cellSize)],
    [HALF_CELLS, Float32Array.from(cells, (count) => count / 2)],
    [HALF_BOUNDS, Float32Array.from(sizeOfBounds(bounds), (side) => side / cellSize / 2)],
    // Short, so that it seldom spans a crease, but well above the rounding of positions.
    [GRADIENT_STEP, Float32Array.of(Math.min(Math.max(0.005, 64 * precision), 0.25))],
  ];
}

/** The three bits of a corner's number, x first. */
export const bitsOf = (corner: Expr): Expr => corner.builder.vector(corner, corner.shr(1), corner.shr(2)).and(1);

/**
 * Differences over a tetrahedron: the gradient, and then the mean of the four values. It is a loop so that the field's
 * code appears once.
 */
export function differencesOf(valueAt: (point: Expr) => Expr, point: Expr, step: Expr): Expr {
  const { builder } = point;
  const sum = builder.declare("sum", VEC4);
  builder.range(0, 4, (i) => {
    const corner = builder
      .vector(i, i.shr(1), i.xor(i.shr(1)))
      .and(1)
      .toFloat()
      .mul(-2)
      .add(1);
    sum.set(sum.get().add(builder.vector(corner, step).mul(valueAt(point.add(corner.mul(step))))));
  });
  return sum.get().div(step.mul(4));
}

const GRADIENT_TRIES = 8;
/** How far a smooth field may depart from its tangent plane, as a share of its change over the same step. */
const SMOOTH_BEND = 0.015;

/** A field in the grid's own coordinates, where a cell is one unit wide, and capped at the grid's bounds. */
export class GridField {
  private readonly field: Field;
  readonly hasColor: boolean;

  constructor(field: Field, colors: boolean) {
    this.field = field;
    this.hasColor = colors && field.color !== undefined;
  }

  /** NaN counts as outside, since only a negative value is inside. */
  distance(point: Expr): Expr {
    const { builder } = point;
    const distance = builder.call(this.field.distance, worldOf(point)).div(builder.ref(CELL_SIZE).get());
    const beyond = point.sub(builder.ref(HALF_CELLS).get()).abs().sub(builder.ref(HALF_BOUNDS).get());
    const cap = beyond.x.max(beyond.y).max(beyond.z);
    return cap.gt(distance).select(cap, distance);
  }

  /**
   * Differences across a crease give the normal of neither side. The field's bend betrays them, and they are then taken
   * again a little way into the crease's angle, and off its middle.
   */
  gradient(point: Expr): Expr {
    const { builder } = point;
    const step = builder.ref(GRADIENT_STEP).get();
    const centre = builder.variable("centre", point);
    const gradient = builder.declare("gradient", VEC3);
    const aside = builder.variable("aside", builder.vector(0.3, -0.4, 0.65));
    builder.range(0, GRADIENT_TRIES, (turn) => {
      const differences = differencesOf((at) => this.distance(at), centre.get(), step);
      gradient.set(differences.swizzle("xyz"));
      const slope = gradient.get().length();
      const bend = differences.w.sub(this.distance(centre.get()));
      builder.if(bend.abs().gt(slope.mul(step).mul(SMOOTH_BEND)).and(slope.gt(0)).not(), () => builder.break());
      const inward = gradient.get().mul(bend.sign().div(slope));
      centre.set(
        point.add(
          aside
            .get()
            .sub(inward)
            .mul(step.mul(turn.toFloat().add(4))),
        ),
      );
      aside.set(
        aside
          .get()
          .swizzle("zxy")
          .mul(builder.vector(-1, 1, 1)),
      );
    });
    return gradient.get();
  }

  /** The bytes of sRGB, red lowest, as a whole number that a float holds exactly. */
  color(point: Expr): Expr {
    const { builder } = point;
    if (!this.hasColor || !this.field.color) return builder.expr(0);
    const linear = builder.call(this.field.color, worldOf(point));
    return FORMATS.srgba8.encode(builder.vector(linear, 0)).toInt().toFloat();
  }
}

function worldOf(point: Expr): Expr {
  const { builder } = point;
  return builder
    .ref(ORIGIN)
    .get()
    .add(point.mul(builder.ref(CELL_SIZE).get()));
}
