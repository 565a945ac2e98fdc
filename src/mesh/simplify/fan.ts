import { NONE } from "../surface.ts";

/** A vertex with more triangles than this stays, which keeps the cost of a collapse bounded. */
export const LARGEST_FAN = 32;

/** A collapse makes no triangle whose height is below this share of its length, unless it was thinner before. */
const THINNEST = 0.002;
/** The cosine of the most that a collapse may turn a triangle. */
const LEAST_AGREEMENT = 0.5;
/** Where the surface is flat, this makes the shortest edge the cheapest. In effect it is a slope. */
const LENGTH_BIAS = 1e-3;
/** How far rounding alone moves a vertex, in cells. */
const ROUNDING = 1e-4;

/** What `shiftOnto` gives for a collapse that would fold the surface or leave a splinter. */
export const MISSHAPEN = -1;

/** Per triangle: its second and third corners from the centre, and their cross product with its length. */
const STRIDE = 10;

/** The geometry of the triangles around one vertex, the centre, in no particular order. */
export class Fan {
  size = 0;
  /** Each triangle's corner at the centre, and its two other vertices. Every neighbour is a `second` once. */
  readonly corners = new Int32Array(LARGEST_FAN);
  readonly seconds = new Int32Array(LARGEST_FAN);
  readonly thirds = new Int32Array(LARGEST_FAN);
  private readonly geometry = new Float64Array(STRIDE * LARGEST_FAN);
  private readonly costs = new Float64Array(LARGEST_FAN);

  /** Measures the triangles, and prices a move to each neighbour by how far it is from their planes. */
  measure(vertices: Float32Array, centre: number): void {
    const { geometry, costs, size } = this;
    const x = vertices[4 * centre];
    const y = vertices[4 * centre + 1];
    const z = vertices[4 * centre + 2];
    let xx = 0;
    let yy = 0;
    let zz = 0;
    let xy = 0;
    let yz = 0;
    let zx = 0;
    for (let i = 0, at = 0; i < size; i++, at += STRIDE) {
      const second = 4 * this.seconds[i];
      const third = 4 * this.thirds[i];
      const ax = vertices[second] - x;
      const ay = vertices[second + 1] - y;
      const az = vertices[second + 2] - z;
      const bx = vertices[third] - x;
      const by = vertices[third + 1] - y;
      const bz = vertices[third + 2] - z;
      const nx = ay * bz - az * by;
      const ny = az * bx - ax * bz;
      const nz = ax * by - ay * bx;
      geometry[at] = ax;
      geometry[at + 1] = ay;
      geometry[at + 2] = az;
      geometry[at + 3] = bx;
      geometry[at + 4] = by;
      geometry[at + 5] = bz;
      geometry[at + 6] = nx;
      geometry[at + 7] = ny;
      geometry[at + 8] = nz;
      geometry[at + 9] = Math.sqrt(nx * nx + ny * ny + nz * nz);
      xx += nx * nx;
      yy += ny * ny;
      zz += nz * nz;
      xy += nx * ny;
      yz += ny * nz;
      zx += nz * nx;
    }
    const bias = LENGTH_BIAS * LENGTH_BIAS * (xx + yy + zz);
    for (let i = 0, at = 0; i < size; i++, at += STRIDE) {
      const ax = geometry[at];
      const ay = geometry[at + 1];
      const az = geometry[at + 2];
      costs[i] =
        ax * (ax * (xx + bias) + 2 * ay * xy) +
        ay * (ay * (yy + bias) + 2 * az * yz) +
        az * (az * (zz + bias) + 2 * ax * zx);
    }
  }

  /** The place in the fan of the cheapest neighbour that has not been given yet, or `NONE`. */
  takeCheapest(): number {
    const { costs } = this;
    let cheapest = NONE;
    let least = Number.POSITIVE_INFINITY;
    for (let i = 0; i < this.size; i++) {
      if (costs[i] >= least) continue;
      least = costs[i];
      cheapest = i;
    }
    if (cheapest !== NONE) costs[cheapest] = Number.POSITIVE_INFINITY;
    return cheapest;
  }

  /**
   * How far the surface moves if the centre slides onto a neighbour: the thickness of the thickest tetrahedron that a
   * triangle sweeps. It stops at the first that is thicker than `limit`.
   */
  shiftOnto(place: number, limit: number): number {
    const { geometry, size } = this;
    const target = this.seconds[place];
    const x = geometry[STRIDE * place];
    const y = geometry[STRIDE * place + 1];
    const z = geometry[STRIDE * place + 2];
    let squaredShift = 0;
    let areaSaved = 0;
    let areaTurned = 0;
    for (let i = 0, at = 0; i < size; i++, at += STRIDE) {
      const oldArea = geometry[at + 9];
      areaSaved += oldArea;
      if (i === place || this.thirds[i] === target) continue;
      const ax = geometry[at] - x;
      const ay = geometry[at + 1] - y;
      const az = geometry[at + 2] - z;
      const bx = geometry[at + 3] - x;
      const by = geometry[at + 4] - y;
      const bz = geometry[at + 5] - z;
      const nx = ay * bz - az * by;
      const ny = az * bx - ax * bz;
      const nz = ax * by - ay * bx;
      const oldSquare = oldArea * oldArea;
      const newSquare = nx * nx + ny * ny + nz * nz;
      const volume = nx * x + ny * y + nz * z;
      const widest = Math.max(newSquare, oldSquare);
      if (volume * volume > squaredShift * widest) squaredShift = (volume * volume) / widest;
      if (squaredShift > limit * limit) return Number.POSITIVE_INFINITY;

      const span = ax * ax + ay * ay + az * az + bx * bx + by * by + bz * bz;
      const area = Math.sqrt(newSquare);
      if (area < THINNEST * span && area * this.spanOf(at) < oldArea * span) return MISSHAPEN;
      const agreement = nx * geometry[at + 6] + ny * geometry[at + 7] + nz * geometry[at + 8];
      if (agreement < LEAST_AGREEMENT * area * oldArea) areaTurned += Math.min(area, oldArea);
      areaSaved -= area;
    }
    // Contouring leaves small folds along creases. A fold adds area without moving the surface, which tells it apart:
    // none may grow, and a triangle may turn over only to undo one.
    const shift = Math.sqrt(squaredShift);
    const slack = areaTurned > 0 ? -areaTurned : 4 * (shift + ROUNDING) * Math.sqrt(x * x + y * y + z * z);
    return areaSaved + slack < 0 ? MISSHAPEN : shift;
  }

  private spanOf(at: number): number {
    let span = 0;
    for (let i = at; i < at + 6; i++) span += this.geometry[i] ** 2;
    return span;
  }
}
