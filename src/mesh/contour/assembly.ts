import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/mesh.ts";
import type { Point } from "../field.ts";
import { MESH_LIMITS } from "../limits.ts";
import { List } from "../list.ts";
import { PINNED, SETTLED, simplify, UNTRIED } from "../simplify/simplify.ts";
import type { Surface } from "../surface.ts";
import type { Placement } from "./placement.ts";
import { triangulate } from "./quads.ts";
import { ELSEWHERE, PACKING, type Topology } from "./scan.ts";

/**
 * Joins chunks into one surface. Each is simplified as it arrives, so the full mesh is never in memory. The quads that
 * span chunks are added last, and until then their vertices stay put.
 */
export class Assembly {
  private readonly tolerance: number;
  private readonly vertices = new List(Float32Array);
  private readonly triangles = new List(Int32Array);
  private readonly errors = new List(Float32Array);
  /** Where each seam's quad starts, by its edge of the grid. */
  private readonly seams = new Map<number, number>();
  private readonly seamQuads = new List(Int32Array);
  private readonly seamGradients = new List(Float32Array);

  /** The tolerance is in cells. */
  constructor(tolerance: number) {
    this.tolerance = tolerance;
  }

  add(origin: Point, { edges, quads }: Topology, { crossings, vertices }: Placement): void {
    const states = new Uint8Array(vertices.length / 4).fill(UNTRIED);
    const seams: number[] = [];
    for (let quad = 0; quad < quads.length; quad += 4) {
      if ((quads[quad] | quads[quad + 1] | quads[quad + 2] | quads[quad + 3]) !== ELSEWHERE) continue;
      seams.push(quad);
      for (let i = quad; i < quad + 4; i++) if (quads[i] !== ELSEWHERE) states[quads[i]] = PINNED;
    }

    const triangles = triangulate(quads, crossings, vertices);
    const errors = new Float32Array(triangles.length / 3);
    const { surface, renumbering } = simplify({ vertices, triangles, errors }, this.tolerance, states);

    const base = this.vertices.length / 4;
    for (let i = 0; i < surface.triangles.length; i++) surface.triangles[i] += base;
    this.vertices.append(surface.vertices);
    this.triangles.append(surface.triangles);
    this.errors.append(surface.errors);
    if (this.errors.length > MESH_LIMITS.triangles) fail(messages.tooManyTriangles(MESH_LIMITS.triangles));

    for (const quad of seams) {
      const seam = this.seamAt(gridEdgeOf(edges[quad / 4], origin), crossings, quad);
      for (let i = 0; i < 4; i++) {
        if (quads[quad + i] !== ELSEWHERE) this.seamQuads.items[seam + i] = base + renumbering[quads[quad + i]];
      }
    }
  }

  finish(): Surface {
    const vertices = this.vertices.view();
    const seams = triangulate(this.seamQuads.view(), this.seamGradients.view(), vertices);
    this.triangles.append(seams);
    this.errors.append(new Float32Array(seams.length / 3));
    const surface = { vertices, triangles: this.triangles.view(), errors: this.errors.view() };
    const states = new Uint8Array(vertices.length / 4).fill(SETTLED);
    for (let corner = 0; corner < seams.length; corner++) states[seams[corner]] = UNTRIED;
    return simplify(surface, this.tolerance, states).surface;
  }

  private seamAt(gridEdge: number, crossings: Float32Array, quad: number): number {
    const { seams, seamQuads, seamGradients } = this;
    const known = seams.get(gridEdge);
    if (known !== undefined) return known;
    const seam = seamQuads.length;
    seams.set(gridEdge, seam);
    seamQuads.reserve(4);
    seamGradients.reserve(4);
    for (let i = 0; i < 4; i++) seamGradients.items[seam + i] = crossings[quad + i];
    seamQuads.length = seamGradients.length = seam + 4;
    return seam;
  }
}

/** A number that every chunk gives to the same edge. */
function gridEdgeOf(packed: number, origin: Point): number {
  let key = (packed >> PACKING.axisShift) & 3;
  for (let axis = 0; axis < 3; axis++) {
    key = key * 2 * MESH_LIMITS.resolution + origin[axis] + ((packed >> (axis * PACKING.bits)) & PACKING.mask);
  }
  return key;
}
