import { type Point, pointOf } from "../field.ts";
import { MESH_LIMITS } from "../limits.ts";
import { List } from "../list.ts";
import { NONE } from "../surface.ts";
import { BRICK, type Bricks, coordinateOf, keyOf } from "./bricks.ts";
import { EDGES, END, NEW_PATCH, PATCH_EDGES, TUNNEL_FACES } from "./patches.ts";

/** Cells along the side of a chunk: as much as is contoured and simplified at a time, so that it stays in the cache. */
const CHUNK = 64;
const CHUNK_MASK = ~((CHUNK / BRICK - 1) * keyOf(1, 1, 1));

/** A grid point within a chunk is packed at seven bits an axis. An edge adds its axis, and whether it starts inside. */
export const PACKING = { bits: 7, mask: 127, axisShift: 21, insideShift: 23 } as const;
const pack = (x: number, y: number, z: number): number => x | (y << PACKING.bits) | (z << (2 * PACKING.bits));
const slotOf = (x: number, y: number, z: number): number => 3 * (x + (CHUNK + 1) * (y + (CHUNK + 1) * z));

const offsetsOf = (place: typeof pack, axisUnit: number): Int32Array =>
  Int32Array.from(EDGES, ({ axis, start }) => place(start & 1, (start >> 1) & 1, start >> 2) + axis * axisUnit);
const PACKED_OFFSETS = offsetsOf(pack, 1 << PACKING.axisShift);
const SLOT_OFFSETS = offsetsOf(slotOf, 1);
const EDGE_STARTS = Uint8Array.from(EDGES, ({ start }) => start);
/** A cell's place among the four around its edge, anticlockwise about the edge's axis. */
const PLACES_AROUND = Uint8Array.of(2, 3, 1, 0);

/** A number that every chunk gives to the same edge. */
export function gridEdgeOf(packed: number, origin: Point): number {
  let key = (packed >> PACKING.axisShift) & 3;
  for (let axis = 0; axis < 3; axis++) {
    key = key * 2 * MESH_LIMITS.resolution + origin[axis] + ((packed >> (axis * PACKING.bits)) & PACKING.mask);
  }
  return key;
}

export interface Chunk {
  /** Its first grid point. */
  readonly origin: Point;
  readonly bricks: readonly number[];
}

/** How the surface in a chunk is connected. Each patch becomes a vertex, and each crossed edge a quad. */
export interface Topology {
  readonly edges: Int32Array;
  /** The four patches around each edge, anticlockwise from outside, with `NONE` for those of other chunks. */
  readonly quads: Int32Array;
  /** For each patch, its packed cell and where its edges start in `patchEdges`; then one more pair for the end. */
  readonly patches: Int32Array;
  readonly patchEdges: Int32Array;
}

export function chunksOf(bricks: Bricks): Chunk[] {
  const groups = new Map<number, number[]>();
  for (const key of Int32Array.from(bricks.starts.keys()).sort()) {
    const group = groups.get(key & CHUNK_MASK) ?? [];
    group.push(key);
    groups.set(key & CHUNK_MASK, group);
  }
  return Array.from(groups, ([key, bricks]) => ({
    origin: pointOf((axis) => BRICK * coordinateOf(key, axis)),
    bricks,
  }));
}

export class Scanner {
  private readonly bricks: Bricks;
  /** Each grid edge's index in `edges`. It is never cleared: an entry counts only if `edges` agrees with it. */
  private readonly slots = new Int32Array(slotOf(0, 0, CHUNK + 1));
  private readonly edges = new List(Int32Array);
  private readonly quads = new List(Int32Array);
  private readonly patches = new List(Int32Array);
  private readonly patchEdges = new List(Int32Array);

  constructor(bricks: Bricks) {
    this.bricks = bricks;
  }

  scan({ origin, bricks }: Chunk): Topology {
    for (const key of bricks) this.scanBrick(key, origin);
    this.patches.append([0, this.patchEdges.length]);
    this.quads.length = 4 * this.edges.length;
    const [edges, quads, patches, patchEdges] = [this.edges, this.quads, this.patches, this.patchEdges].map((list) =>
      list.take(),
    );
    return { edges, quads, patches, patchEdges };
  }

  private scanBrick(key: number, origin: Point): void {
    const mostEdges = 12 * BRICK ** 3;
    this.quads.length = 4 * this.edges.length;
    this.quads.reserve(4 * mostEdges);
    for (const list of [this.edges, this.patches, this.patchEdges]) list.reserve(mostEdges);

    const rows = this.bricks.rows.items;
    const start = this.bricks.starts.get(key) as number;
    const [left, bottom, back] = origin.map((first, axis) => BRICK * coordinateOf(key, axis) - first);
    for (let z = 0; z < BRICK; z++) {
      for (let y = 0; y < BRICK; y++) {
        const row = start + z * (BRICK + 1) + y;
        const a = rows[row];
        const b = rows[row + 1];
        const c = rows[row + BRICK + 1];
        const d = rows[row + BRICK + 2];
        const some = a | b | c | d;
        const every = a & b & c & d;
        for (let crossed = (some | (some >> 1)) & ~(every & (every >> 1)) & 255; crossed; crossed &= crossed - 1) {
          const x = 31 - Math.clz32(crossed & -crossed);
          const corners = ((a >> x) & 3) | (((b >> x) & 3) << 2) | (((c >> x) & 3) << 4) | (((d >> x) & 3) << 6);
          this.scanCell(left + x, bottom + y, back + z, corners, origin);
        }
      }
    }
  }

  private scanCell(x: number, y: number, z: number, corners: number, origin: Point): void {
    const { slots, edges, patches, patchEdges } = this;
    const quads = this.quads.items;
    const cell = pack(x, y, z);
    const cellSlot = slotOf(x, y, z);
    const face = TUNNEL_FACES[corners];
    const isTunnel = face >= 0 && this.facesTunnel(origin[0] + x, origin[1] + y, origin[2] + z, face);

    for (let entry = 16 * (isTunnel ? corners ^ 255 : corners); PATCH_EDGES[entry] !== END; entry++) {
      if (PATCH_EDGES[entry] & NEW_PATCH) {
        patches.items[patches.length++] = cell;
        patches.items[patches.length++] = patchEdges.length;
      }
      const edge = PATCH_EDGES[entry] & ~NEW_PATCH;
      const startsInside = (corners >> EDGE_STARTS[edge]) & 1;
      const packed = (cell + PACKED_OFFSETS[edge]) | (startsInside << PACKING.insideShift);
      const slot = cellSlot + SLOT_OFFSETS[edge];
      let index = slots[slot];
      if (index >= edges.length || edges.items[index] !== packed) {
        index = slots[slot] = edges.length++;
        edges.items[index] = packed;
        quads[4 * index] = quads[4 * index + 1] = quads[4 * index + 2] = quads[4 * index + 3] = NONE;
      }
      const place = PLACES_AROUND[edge & 3];
      quads[4 * index + (startsInside ? place : 3 - place)] = (patches.length >> 1) - 1;
      patchEdges.items[patchEdges.length++] = index;
    }
  }

  private facesTunnel(x: number, y: number, z: number, face: number): boolean {
    const step = pointOf((axis) => (axis === face >> 1 ? 2 * (face & 1) - 1 : 0));
    return TUNNEL_FACES[this.bricks.cornersAt(x + step[0], y + step[1], z + step[2])] === (face ^ 1);
  }
}
