import { cornerListsOf, NONE, nextCorner, previousCorner, type Surface } from "../surface.ts";
import { Fan, LARGEST_FAN, MISSHAPEN } from "./fan.ts";

/** A vertex stays if a neighbour's colour differs from its own by more than this, of 255, in any channel. */
const COLOR_TOLERANCE = 6;

/** The states of a vertex. A settled one is not tried until a neighbour goes. Only a pinned one may lie on a border. */
export const [UNTRIED, SETTLED, PINNED] = [0, 1, 2];
const REMOVED = 3;

interface Simplified {
  readonly surface: Surface;
  /** The new number of each vertex that remains. */
  readonly renumbering: Int32Array;
}

/**
 * Merges vertices into their neighbours, while the surface moves by no more than `tolerance` and keeps its topology.
 * `states` has one for each vertex. It and the arrays of `surface` are reused.
 */
export function simplify(surface: Surface, tolerance: number, states: Uint8Array): Simplified {
  if (tolerance > 0) new Collapser(surface, tolerance, states).run();
  return compact(surface, states);
}

class Collapser {
  private readonly vertices: Float32Array;
  /** A removed triangle's corners are `NONE`. They leave their lists when those are next walked. */
  private readonly triangles: Int32Array;
  private readonly errors: Float32Array;
  private readonly tolerance: number;
  private readonly states: Uint8Array;
  private readonly first: Int32Array;
  private readonly rest: Int32Array;
  private readonly fan = new Fan();
  /** Marks the neighbours of the fan's centre with the current attempt. */
  private readonly marks: Int32Array;
  private attempt = 0;

  constructor(surface: Surface, tolerance: number, states: Uint8Array) {
    ({ vertices: this.vertices, triangles: this.triangles, errors: this.errors } = surface);
    ({ first: this.first, rest: this.rest } = cornerListsOf(surface));
    this.tolerance = tolerance;
    this.states = states;
    this.marks = new Int32Array(states.length);
  }

  /** The neighbours of a removed vertex wait for the next round, so the mesh thins evenly without a priority queue. */
  run(): void {
    const { fan, states } = this;
    const dueRounds = new Int32Array(states.length);
    for (let vertex = 0; vertex < states.length; vertex++) if (states[vertex] === SETTLED) dueRounds[vertex] = NONE;
    for (let round = 0, lastDue = 0; round <= lastDue; round++) {
      for (let vertex = 0; vertex < dueRounds.length; vertex++) {
        if (dueRounds[vertex] !== round || states[vertex] === PINNED || !this.tryToRemove(vertex)) continue;
        lastDue = round + 1;
        for (let i = 0; i < fan.size; i++) dueRounds[fan.seconds[i]] = lastDue;
      }
    }
  }

  private tryToRemove(vertex: number): boolean {
    const { fan } = this;
    const error = this.gather(vertex);
    if (error === NONE) return false;
    fan.measure(this.vertices, vertex);
    // Half of what is left, so that flat regions can always go on merging.
    const allowance = (this.tolerance - error) / 2;
    for (let place = fan.takeCheapest(); place !== NONE; place = fan.takeCheapest()) {
      const target = fan.seconds[place];
      const shift = fan.shiftOnto(place, allowance);
      if (shift > allowance) return false;
      if (shift === MISSHAPEN || this.states[target] === PINNED || !this.keepsTopology(target)) continue;
      this.collapse(vertex, target, error + shift);
      return true;
    }
    return false;
  }

  /** Fills the fan and gives its largest error, or `NONE` if the vertex has to stay. */
  private gather(vertex: number): number {
    const { fan, triangles, vertices, errors, first, rest, marks } = this;
    const { corners, seconds, thirds } = fan;
    const color = vertices[4 * vertex + 3];
    const attempt = ++this.attempt;
    let error = 0;
    let size = 0;
    for (let corner = first[vertex], previous = NONE; corner !== NONE; corner = rest[corner]) {
      if (triangles[corner] === NONE) {
        if (previous === NONE) first[vertex] = rest[corner];
        else rest[previous] = rest[corner];
        continue;
      }
      previous = corner;
      const second = triangles[nextCorner(corner)];
      const other = vertices[4 * second + 3];
      if (size === LARGEST_FAN || (other !== color && !areAlike(color, other))) return NONE;
      marks[second] = attempt;
      corners[size] = corner;
      seconds[size] = second;
      thirds[size++] = triangles[previousCorner(corner)];
      const own = errors[(corner / 3) | 0];
      if (own > error) error = own;
    }
    fan.size = size;
    return error;
  }

  /** The ends of an edge may share only the two neighbours beside it, and must not be half of a tetrahedron. */
  private keepsTopology(target: number): boolean {
    const { triangles, rest, marks, attempt } = this;
    let shared = 0;
    let size = 0;
    for (let corner = this.first[target]; corner !== NONE; corner = rest[corner]) {
      if (triangles[corner] === NONE) continue;
      size++;
      if (marks[triangles[nextCorner(corner)]] === attempt) shared++;
    }
    const mergedSize = size + this.fan.size - 4;
    return shared === 2 && mergedSize >= 3 && mergedSize <= Math.max(size, LARGEST_FAN);
  }

  private collapse(vertex: number, target: number, error: number): void {
    const { fan, triangles, first, rest } = this;
    for (let i = 0; i < fan.size; i++) {
      const corner = fan.corners[i];
      const triangle = (corner / 3) | 0;
      if (fan.seconds[i] === target || fan.thirds[i] === target) {
        triangles[3 * triangle] = triangles[3 * triangle + 1] = triangles[3 * triangle + 2] = NONE;
        continue;
      }
      triangles[corner] = target;
      this.errors[triangle] = error;
      rest[corner] = first[target];
      first[target] = corner;
    }
    this.states[vertex] = REMOVED;
  }
}

function areAlike(a: number, b: number): boolean {
  for (let shift = 0; shift < 24; shift += 8) {
    if (Math.abs(((a >> shift) & 255) - ((b >> shift) & 255)) > COLOR_TOLERANCE) return false;
  }
  return true;
}

function compact({ vertices, triangles, errors }: Surface, states: Uint8Array): Simplified {
  const renumbering = new Int32Array(states.length);
  let vertexCount = 0;
  for (let vertex = 0; vertex < states.length; vertex++) {
    if (states[vertex] === REMOVED) continue;
    for (let i = 0; i < 4; i++) vertices[4 * vertexCount + i] = vertices[4 * vertex + i];
    renumbering[vertex] = vertexCount++;
  }
  let triangleCount = 0;
  for (let triangle = 0; triangle < errors.length; triangle++) {
    if (triangles[3 * triangle] === NONE) continue;
    for (let i = 0; i < 3; i++) triangles[3 * triangleCount + i] = renumbering[triangles[3 * triangle + i]];
    errors[triangleCount++] = errors[triangle];
  }
  const surface = {
    vertices: vertices.subarray(0, 4 * vertexCount),
    triangles: triangles.subarray(0, 3 * triangleCount),
    errors: errors.subarray(0, triangleCount),
  };
  return { surface, renumbering };
}
