import { FORMATS } from "../builtins/textures/formats.ts";
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/mesh.ts";
import type { Builder } from "../ir/builder.ts";
import type { Expr, Operand } from "../ir/expr.ts";
import { FLOAT, VEC3 } from "../ir/types.ts";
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

/** Differences over a tetrahedron. It is a loop so that the field's code appears once. */
export function gradientOf(builder: Builder, valueAt: (point: Expr) => Expr, point: Expr, step: Operand): Expr {
  const sum = builder.declare("sum", VEC3);
  builder.range(0, 4, (i) => {
    const corner = builder
      .vector(i, i.shr(1), i.xor(i.shr(1)))
      .and(1)
      .toFloat()
      .mul(-2)
      .add(1);
    sum.set(sum.get().add(corner.mul(valueAt(point.add(corner.mul(step))))));
  });
  return sum.get().div(builder.expr(step).mul(4));
}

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
    const distance = this.field.distance(builder, worldOf(point)).div(builder.ref(CELL_SIZE).get());
    const beyond = point.sub(builder.ref(HALF_CELLS).get()).abs().sub(builder.ref(HALF_BOUNDS).get());
    const cap = beyond.x.max(beyond.y).max(beyond.z);
    return cap.gt(distance).select(cap, distance);
  }

  gradient(point: Expr): Expr {
    const { builder } = point;
    return gradientOf(builder, (at) => this.distance(at), point, builder.ref(GRADIENT_STEP).get());
  }

  /** The bytes of sRGB, red lowest, as a whole number that a float holds exactly. */
  color(point: Expr): Expr {
    const { builder } = point;
    if (!this.hasColor || !this.field.color) return builder.expr(0);
    const linear = this.field.color(builder, worldOf(point));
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
