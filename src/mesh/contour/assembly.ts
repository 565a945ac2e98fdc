import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/mesh.ts";
import { MESH_LIMITS } from "../limits.ts";
import { List } from "../list.ts";
import { NONE } from "../surface.ts";
import { type Stitched, simplifyAround, triangulate } from "./stitch.ts";

/** Closing seams walks the whole surface, so it waits until there are this many, and one for every few triangles. */
const FEWEST_SEAMS = 2 ** 16;
const TRIANGLES_PER_SEAM = 8;

/** A stitched surface, with what is known of the quads that it was made from. */
export interface Piece extends Stitched {
  readonly gradients: Float32Array;
  /** The number of a quad's edge in the whole grid. */
  gridEdgeOf(quad: number): number;
}

/**
 * Joins simplified chunks into one surface. The quads that span chunks, or seams, hold their vertices in place, and so
 * are closed from time to time. Otherwise a flat solid would need memory by its area, and not by its triangles.
 */
export class Assembly {
  private readonly tolerance: number;
  private readonly vertices = new List(Float32Array);
  private readonly triangles = new List(Int32Array);
  private readonly errors = new List(Float32Array);
  /** Where each seam's quad starts, by its edge of the grid. */
  private readonly seams = new Map<number, number>();
  private readonly quads = new List(Int32Array);
  private readonly gradients = new List(Float32Array);
  /** How often a chunk has met a seam of another, since seams were last closed. */
  private meetings = 0;

  /** The tolerance is in cells. */
  constructor(tolerance: number) {
    this.tolerance = tolerance;
  }

  add(piece: Piece): void {
    const triangleCount = this.errors.length + piece.surface.errors.length;
    if (triangleCount > MESH_LIMITS.triangles) fail(messages.tooManyTriangles(MESH_LIMITS.triangles));
    this.append(piece);
    if (this.meetings > Math.max(FEWEST_SEAMS, triangleCount / TRIANGLES_PER_SEAM)) this.append(this.take());
  }

  /** Empties the assembly into one piece, whose seams are closed wherever all their chunks have come. */
  take(): Piece {
    const { vertices, triangles, errors } = this;
    const [gridEdges, quads, gradients] = [[...this.seams.keys()], this.quads.take(), this.gradients.take()];
    const closing = triangulate(quads, gradients, vertices.view());
    triangles.append(closing);
    errors.append(new Float32Array(closing.length / 3));
    const surface = { vertices: vertices.view(), triangles: triangles.view(), errors: errors.view() };
    vertices.length = triangles.length = errors.length = this.meetings = 0;
    this.seams.clear();
    return { ...simplifyAround(quads, surface, this.tolerance), gradients, gridEdgeOf: (quad) => gridEdges[quad] };
  }

  private append(piece: Piece): void {
    const { surface, open } = piece;
    const base = this.vertices.length / 4;
    for (let corner = 0; corner < surface.triangles.length; corner++) surface.triangles[corner] += base;
    this.vertices.append(surface.vertices);
    this.triangles.append(surface.triangles);
    this.errors.append(surface.errors);
    for (let at = 0; at < open.length; at += 5) {
      const seam = this.seamOf(piece, open[at]);
      for (let i = 0; i < 4; i++) if (open[at + 1 + i] !== NONE) this.quads.items[seam + i] = base + open[at + 1 + i];
    }
  }

  private seamOf({ gradients, gridEdgeOf }: Piece, quad: number): number {
    const gridEdge = gridEdgeOf(quad);
    const known = this.seams.get(gridEdge);
    if (known !== undefined) {
      this.meetings++;
      return known;
    }
    const seam = this.quads.length;
    this.seams.set(gridEdge, seam);
    for (let i = 0; i < 4; i++) {
      this.quads.push(NONE);
      this.gradients.push(gradients[4 * quad + i]);
    }
    return seam;
  }
}
