/** A mesh while it is being made, in the grid's coordinates. */
export interface Surface {
  /** Four numbers each: a position, and a colour as `GridField.color` packs it. */
  readonly vertices: Float32Array;
  /** Three vertices each, anticlockwise from outside. */
  readonly triangles: Int32Array;
  /** How far simplification may have moved each triangle. */
  readonly errors: Float32Array;
}

export const NONE = -1;

/** The corner after this one in its triangle. A corner is an index into `triangles`. A branch here would be unpredictable. */
export const nextCorner = (corner: number): number => corner + 1 - 3 * ((corner % 3) >> 1);
export const previousCorner = (corner: number): number => corner + 2 - 3 * (((corner % 3) + 1) >> 1);

/** The corners at each vertex, as linked lists that end in `NONE`. */
interface CornerLists {
  readonly first: Int32Array;
  readonly rest: Int32Array;
}

export function cornerListsOf({ vertices, triangles }: Surface): CornerLists {
  const first = new Int32Array(vertices.length / 4).fill(NONE);
  const rest = new Int32Array(triangles.length);
  for (let corner = 0; corner < triangles.length; corner++) {
    rest[corner] = first[triangles[corner]];
    first[triangles[corner]] = corner;
  }
  return { first, rest };
}
