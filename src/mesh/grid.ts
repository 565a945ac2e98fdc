import { FORMATS } from "../builtins/textures/formats.ts";
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/mesh.ts";
import type { Expr } from "../ir/expr.ts";
import { FLOAT, VEC3 } from "../ir/types.ts";
import { type Arguments, uniformOf } from "./batch.ts";
import { type Bounds, type Field, longestSideOf, type Point, pointOf, sizeOfBounds } from "./field.ts";
import { oneSidedGradientOf } from "./gradient.ts";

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
/** In cells. It keeps grid points off the round coordinates where faces of a model meet, and the sign is in doubt. */
const OFF_CENTRE = 0.0731;

export function gridOver(bounds: Bounds, resolution: number): Grid {
  const cellSize = longestSideOf(bounds) / resolution;
  const size = sizeOfBounds(bounds);
  const cells = pointOf((axis) => Math.max(2, Math.round(size[axis] / cellSize) + 1));
  const origin = pointOf((axis) => bounds.min[axis] - ((cells[axis] / 2 + OFF_CENTRE) * cellSize - size[axis] / 2));
  const reach = Math.max(...[...bounds.min, ...bounds.max].map(Math.abs), resolution * cellSize);
  const precision = (2 ** -23 * reach) / cellSize;
  if (precision > COARSEST_PRECISION) fail(messages.tooFine(cellSize, reach));
  return { bounds, origin, cellSize, cells, precision };
}

const ORIGIN = uniformOf("origin", VEC3);
const CELL_SIZE = uniformOf("cellSize", FLOAT);
const CENTRE = uniformOf("centre", VEC3);
const HALF_BOUNDS = uniformOf("halfBounds", VEC3);
const GRADIENT_STEP = uniformOf("gradientStep", FLOAT);

export function argumentsOfGrid({ bounds, origin, cellSize, cells, precision }: Grid): Arguments {
  return [
    [ORIGIN, Float32Array.from(origin)],
    [CELL_SIZE, Float32Array.of(cellSize)],
    [CENTRE, Float32Array.from(cells, (count) => count / 2 + OFF_CENTRE)],
    [HALF_BOUNDS, Float32Array.from(sizeOfBounds(bounds), (side) => side / cellSize / 2)],
    // Short, so that it seldom spans a crease, but well above the rounding of positions.
    [GRADIENT_STEP, Float32Array.of(Math.min(Math.max(0.005, 64 * precision), 0.25))],
  ];
}

/** The three bits of a corner's number, x first. */
export const bitsOf = (corner: Expr): Expr => corner.builder.vector(corner, corner.shr(1), corner.shr(2)).and(1);

/** Stands for a distance of exactly zero, which an unsigned field such as `length(max(q, 0.))` has all through its inside. */
export const BARELY_INSIDE = -1e-30;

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
    const beyond = point.sub(builder.ref(CENTRE).get()).abs().sub(builder.ref(HALF_BOUNDS).get());
    const cap = beyond.x.max(beyond.y).max(beyond.z);
    return cap.gt(distance).select(cap, distance.eq(0).select(BARELY_INSIDE, distance));
  }

  gradient(point: Expr): Expr {
    return oneSidedGradientOf((at) => this.distance(at), point, point.builder.ref(GRADIENT_STEP).get());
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
  const offset = point.mul(builder.ref(CELL_SIZE).get());
  return builder.ref(ORIGIN).get().add(offset);
}
