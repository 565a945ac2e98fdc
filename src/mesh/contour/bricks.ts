import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/mesh.ts";
import type { Expr } from "../../ir/expr.ts";
import { INT } from "../../ir/types.ts";
import { type Arguments, type BatchFunction, bufferOf, type RunBatch, uniformOf } from "../batch.ts";
import type { Point } from "../field.ts";
import { bitsOf, type GridField } from "../grid.ts";
import { MESH_LIMITS } from "../limits.ts";
import { List } from "../list.ts";

/** Cells along the side of a brick, the octree's leaf. */
export const BRICK = 8;
/** A brick's signs are a row of bits along x for each y and z, set where the grid point is inside. */
const ROWS = (BRICK + 1) ** 2;
const FULL_ROW = 2 ** (BRICK + 1) - 1;

/** The octree starts with up to this many nodes a side, so that a misleading field cannot hide much. */
const TOP_NODES = 16;
const NODES_PER_BATCH = 2 ** 15;

/** A node of the octree is known by its first brick, at ten bits an axis. */
export const keyOf = (x: number, y: number, z: number): number => x | (y << 10) | (z << 20);
export const coordinateOf = (key: number, axis: number): number => (key >> (10 * axis)) & 1023;

const NODES = bufferOf("nodes", INT);
const NODE_SIDE = uniformOf("nodeSide", INT);

/** The bricks that the surface passes through, with the sign of the field at each of their grid points. */
export class Bricks {
  /** Where each brick's rows start. */
  readonly starts = new Map<number, number>();
  readonly rows = new List(Uint16Array);

  add(key: number, rows: Int32Array): void {
    if (this.starts.size === MESH_LIMITS.bricks) fail(messages.tooMuchSurface());
    this.starts.set(key, this.rows.length);
    this.rows.append(rows);
  }

  /** Which corners of any cell in these bricks are inside. */
  cornersAt(x: number, y: number, z: number): number {
    const start = this.starts.get(keyOf(x >> 3, y >> 3, z >> 3)) as number;
    const row = start + (z % BRICK) * (BRICK + 1) + (y % BRICK);
    const pair = (offset: number): number => (this.rows.items[row + offset] >> (x % BRICK)) & 3;
    return pair(0) | (pair(1) << 2) | (pair(BRICK + 1) << 4) | (pair(BRICK + 2) << 6);
  }
}

const mayTouch = (field: GridField): BatchFunction => ({
  name: "mayTouch",
  result: INT,
  compute(b, item) {
    const side = b.ref(NODE_SIDE).get().mul(BRICK).toFloat();
    const low = firstPointOf(b.bufferLoad(NODES, item));
    const centre = field.distance(low.add(side.mul(0.5)));
    // A true distance changes by half the diagonal at most. One that is seen to change by more is trusted less.
    const reach = b.variable("reach", side.mul(Math.sqrt(3) / 2));
    b.range(0, 8, (corner) => {
      const change = field
        .distance(low.add(bitsOf(corner).toFloat().mul(side)))
        .sub(centre)
        .abs();
      reach.set(change.le(reach.get()).select(reach.get(), change.mul(1.5)));
    });
    return centre.abs().gt(reach.get()).not().toInt();
  },
});

const signs = (field: GridField): BatchFunction => ({
  name: "signs",
  result: INT,
  compute(b, item) {
    const brick = item.div(ROWS);
    const row = item.sub(brick.mul(ROWS));
    const z = row.div(BRICK + 1);
    const y = row.sub(z.mul(BRICK + 1));
    const low = firstPointOf(b.bufferLoad(NODES, brick));
    const bits = b.declare("bits", INT);
    b.range(0, BRICK + 1, (x) => {
      const isInside = field.distance(low.add(b.vector(x, y, z).toFloat())).lt(0);
      bits.set(bits.get().or(isInside.toInt().shl(x)));
    });
    return bits.get();
  },
});

/**
 * Descends an octree to the bricks that may hold surface, and follows the surface into any neighbour that the octree
 * missed. So the result is closed, whatever the field claims about distances. `counts` is the grid's size in bricks.
 */
export async function findBricks(field: GridField, counts: Point, run: RunBatch): Promise<Bricks> {
  const bricks = new Bricks();
  const seenBits = new Uint8Array(keyOf(0, 0, counts[2]) / 8);
  const waiting: number[] = [];
  const follow = (key: number): void => {
    if (!(seenBits[key >> 3] & (1 << (key & 7)))) waiting.push(key);
    seenBits[key >> 3] |= 1 << (key & 7);
  };
  for await (const leaves of descend(field, counts, run)) {
    leaves.forEach(follow);
    while (waiting.length > 0) await addCrossed(bricks, field, waiting.splice(-NODES_PER_BATCH), run, follow);
  }
  return bricks;
}

/** Those of some bricks that the surface passes through. */
export async function bricksAmong(field: GridField, keys: readonly number[], run: RunBatch): Promise<Bricks> {
  const bricks = new Bricks();
  await addCrossed(bricks, field, await touching(field, keys, 1, run), run, () => {});
  return bricks;
}

async function addCrossed(
  bricks: Bricks,
  field: GridField,
  keys: readonly number[],
  run: RunBatch,
  follow: (key: number) => void,
): Promise<void> {
  const rows = new Int32Array(await run(signs(field), ROWS * keys.length, [[NODES, Int32Array.from(keys)]]));
  keys.forEach((key, i) => {
    if (followFaces(rows, i * ROWS, key, follow)) bricks.add(key, rows.subarray(i * ROWS, (i + 1) * ROWS));
  });
}

/** The nodes that may hold surface. */
async function touching(field: GridField, nodes: readonly number[], side: number, run: RunBatch): Promise<number[]> {
  const given: Arguments = [
    [NODES, Int32Array.from(nodes)],
    [NODE_SIDE, Int32Array.of(side)],
  ];
  const kept = new Int32Array(await run(mayTouch(field), nodes.length, given));
  return nodes.filter((_, i) => kept[i]);
}

/** The octree's leaves, a batch at a time. It goes depth first, since a field that understates keeps every node. */
async function* descend(field: GridField, counts: Point, run: RunBatch): AsyncGenerator<number[]> {
  const rootSide = 2 ** Math.ceil(Math.log2(Math.max(...counts, 2)));
  const stack = [{ parents: [0], side: rootSide / 2 }];
  for (let top = stack.pop(); top; top = stack.pop()) {
    const { parents, side } = top;
    let nodes = childrenOf(parents.splice(-NODES_PER_BATCH / 8), side, counts);
    if (parents.length > 0) stack.push(top);
    if (side === 1 || side * TOP_NODES <= rootSide) nodes = await touching(field, nodes, side, run);
    if (side === 1) yield nodes;
    else stack.push({ parents: nodes, side: side / 2 });
  }
}

function childrenOf(parents: readonly number[], side: number, counts: Point): number[] {
  const children: number[] = [];
  for (const parent of parents) {
    for (let corner = 0; corner < 8; corner++) {
      const key = parent + side * keyOf(corner & 1, (corner >> 1) & 1, corner >> 2);
      if (counts.every((count, axis) => coordinateOf(key, axis) < count)) children.push(key);
    }
  }
  return children;
}

const firstPointOf = (key: Expr): Expr =>
  key.builder.vector(key, key.shr(10), key.shr(20)).and(1023).mul(BRICK).toFloat();

/** Visits the neighbour behind each face of a brick that the surface crosses, and tells if it crosses the brick. */
function followFaces(rows: Int32Array, start: number, key: number, follow: (key: number) => void): boolean {
  let some = 0;
  let every = FULL_ROW;
  for (let row = start; row < start + ROWS; row++) {
    some |= rows[row];
    every &= rows[row];
  }
  if (some === 0 || every === FULL_ROW) return false;

  const isCrossed = (first: number, stride: number): boolean => {
    const sign = rows[start + first] & 1 ? FULL_ROW : 0;
    for (let i = 0; i <= BRICK; i++) if (rows[start + first + i * stride] !== sign) return true;
    return false;
  };
  if ((some ^ every) & 1) follow(key - keyOf(1, 0, 0));
  if ((some ^ every) >> BRICK) follow(key + keyOf(1, 0, 0));
  if (isCrossed(0, BRICK + 1)) follow(key - keyOf(0, 1, 0));
  if (isCrossed(BRICK, BRICK + 1)) follow(key + keyOf(0, 1, 0));
  if (isCrossed(0, 1)) follow(key - keyOf(0, 0, 1));
  if (isCrossed(BRICK * (BRICK + 1), 1)) follow(key + keyOf(0, 0, 1));
  return true;
}
