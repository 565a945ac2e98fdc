/** Where the surface crosses each grid edge, and where each patch's vertex goes. Both run on the device. */
import type { Builder } from "../../ir/builder.ts";
import type { Expr } from "../../ir/expr.ts";
import { FLOAT, INT, IVEC2, IVEC3, matrixOf, VEC3, VEC4 } from "../../ir/types.ts";
import { type Arguments, type BatchFunction, bufferOf, type RunBatch, uniformOf } from "../batch.ts";
import type { Point } from "../field.ts";
import { LEAST_SLOPE } from "../gradient.ts";
import { BARELY_INSIDE, type GridField } from "../grid.ts";
import { PACKING, type Topology } from "./scan.ts";

const CHUNK_ORIGIN = uniformOf("chunkOrigin", VEC3);
const EDGES = bufferOf("edges", INT);
const CROSSINGS = bufferOf("crossings", VEC4);
const PATCHES = bufferOf("patches", IVEC2);
const PATCH_EDGES = bufferOf("patchEdges", INT);
const MAT3 = matrixOf(3, 3);

const SECANT_STEPS = 6;
const BISECTIONS = 12;
/** In cells, as are the distances below. */
const ROOT_TOLERANCE = 1e-4;

/** Directions in which the tangent planes hold a vertex more weakly than this leave it near their points' mean. */
const DAMPING = 0.02;
const REFINEMENTS = 8;
/** The tip of a corner often lies in a cell whose own corners are all outside, so a vertex may leave its cell. */
const FURTHEST_STRAY = 2.5;
const FURTHEST_FROM_SURFACE = 0.1;

interface Placement {
  /** For each edge, the field's gradient at the crossing, and how far along the edge that is. */
  readonly crossings: Float32Array;
  /** For each patch, a position and a colour. */
  readonly vertices: Float32Array;
}

const unpack = (packed: Expr): Expr =>
  packed.builder
    .vector(packed, packed.shr(PACKING.bits), packed.shr(2 * PACKING.bits))
    .and(PACKING.mask)
    .toFloat();

const directionOf = (edge: Expr): Expr =>
  edge
    .shr(PACKING.axisShift)
    .and(3)
    .eq(edge.builder.constant(IVEC3, 0, 1, 2))
    .toFloat();

/** False position is exact on flat faces. Bisection takes over for fields that jump, are level or are not numbers. */
function findRoot(b: Builder, valueAt: (t: Expr) => Expr, startsInside: Expr): Expr {
  const inner = b.variable("inner", b.vector(startsInside.select(0, 1), 0));
  const outer = b.variable("outer", b.vector(startsInside.select(1, 0), 0));
  const root = b.declare("root", FLOAT);
  // The first two turns measure the ends, so that the field's code appears once.
  b.range(-2, SECANT_STEPS + BISECTIONS, (step) => {
    const [inside, outside] = [inner.get(), outer.get()];
    const rise = outside.y.sub(inside.y);
    const secant = inside.y.neg().div(rise);
    const slopes = inside.y.lt(BARELY_INSIDE);
    const isUsable = slopes.and(step.lt(SECANT_STEPS)).and(secant.ge(0)).and(secant.le(1));
    const share = step.lt(0).select(step.add(2).toFloat(), isUsable.select(secant, 0.5));
    const t = inside.x.mix(outside.x, share);
    const value = valueAt(t);
    root.set(t);
    const slope = rise.div(outside.x.sub(inside.x).abs()).min(1);
    b.if(slopes.and(step.ge(0)).and(value.abs().le(slope.mul(ROOT_TOLERANCE))), () => b.break());
    const isInside = step.lt(0).select(step.eq(-2), value.lt(0));
    inner.set(isInside.select(b.vector(t, value), inside));
    outer.set(isInside.select(outside, b.vector(t, value)));
  });
  return root.get();
}

const crossing = (field: GridField): BatchFunction => ({
  name: "crossing",
  result: VEC4,
  compute(b, item) {
    const edge = b.bufferLoad(EDGES, item);
    const start = b.ref(CHUNK_ORIGIN).get().add(unpack(edge));
    const direction = directionOf(edge);
    const startsInside = edge.shr(PACKING.insideShift).ne(0);
    const t = findRoot(b, (t) => field.distance(start.add(direction.mul(t))), startsInside);
    const gradient = field.gradient(start.add(direction.mul(t)));
    const outward = direction.mul(startsInside.select(1, -1));
    const slope = gradient.length();
    // Without a gradient, a crossing gets one too faint to count as a plane. It still shows which way is out.
    const isSound = slope.gt(LEAST_SLOPE).and(slope.lt(1 / LEAST_SLOPE));
    return b.vector(isSound.select(gradient, outward.mul(LEAST_SLOPE / 1000)), t);
  },
});

/** A crossing, measured from the first corner of a patch's cell. */
interface Tangent {
  readonly point: Expr;
  readonly normal: Expr;
  readonly slope: Expr;
}

type ForEachTangent = (visit: (tangent: Tangent) => void) => void;

/** The mean of the crossings, and the point nearest to their tangent planes by least squares. */
function fitPlanes(b: Builder, forEachTangent: ForEachTangent): { mean: Expr; best: Expr } {
  const normals = b.declare("normals", MAT3);
  const offsets = b.declare("offsets", VEC3);
  const sum = b.declare("sum", VEC4);
  forEachTangent(({ point, normal }) => {
    normals.set(normals.get().add(normal.outerProduct(normal)));
    offsets.set(offsets.get().add(normal.mul(normal.dot(point))));
    sum.set(sum.get().add(b.vector(point, 1)));
  });
  const mean = sum.get().swizzle("xyz").div(sum.get().w);

  // Damped steps converge along the directions that the planes fix, and barely move along the others.
  const damped = normals
    .get()
    .add(b.constant(MAT3, DAMPING, 0, 0, 0, DAMPING, 0, 0, 0, DAMPING))
    .inverse();
  let best = mean;
  for (let i = 0; i < REFINEMENTS; i++) best = best.add(damped.matmul(offsets.get().sub(normals.get().matmul(best))));
  return { mean, best };
}

const vertex = (field: GridField): BatchFunction => ({
  name: "vertex",
  result: VEC4,
  compute(b, item) {
    const patch = b.bufferLoad(PATCHES, item);
    const end = b.bufferLoad(PATCHES, item.add(1)).y;
    const cell = unpack(patch.x);
    const corner = b.ref(CHUNK_ORIGIN).get().add(cell);
    const forEachTangent: ForEachTangent = (visit) =>
      b.range(patch.y, end, (i) => {
        const index = b.bufferLoad(PATCH_EDGES, i);
        const edge = b.bufferLoad(EDGES, index);
        const found = b.bufferLoad(CROSSINGS, index);
        const slope = found.swizzle("xyz").length();
        const point = unpack(edge).sub(cell).add(directionOf(edge).mul(found.w));
        visit({ point, normal: found.swizzle("xyz").div(slope.max(LEAST_SLOPE)), slope });
      });

    const { mean, best } = fitPlanes(b, forEachTangent);
    const isReal = b.variable("isReal", best.sub(0.5).length().le(FURTHEST_STRAY));
    // Outside its cell, a point is a real corner only if the surface runs straight to it from every crossing.
    b.if(isReal.get().and(best.sub(0.5).abs().gt(0.5).any()), () =>
      forEachTangent(({ point, slope }) => {
        const onTheWay = field.distance(corner.add(point.mix(best, 0.8)));
        isReal.set(isReal.get().and(onTheWay.abs().le(slope.mul(FURTHEST_FROM_SURFACE))));
      }),
    );
    const position = corner.add(isReal.get().select(best, mean));
    return b.vector(position, field.color(position));
  },
});

export async function place(
  field: GridField,
  { edges, patches, patchEdges }: Topology,
  origin: Point,
  run: RunBatch,
): Promise<Placement> {
  const chunk: Arguments = [
    [CHUNK_ORIGIN, Float32Array.from(origin)],
    [EDGES, edges],
  ];
  const crossings = new Float32Array(await run(crossing(field), edges.length, chunk));
  const vertices = await run(vertex(field), patches.length / 2 - 1, [
    ...chunk,
    [CROSSINGS, crossings],
    [PATCHES, patches],
    [PATCH_EDGES, patchEdges],
  ]);
  return { crossings, vertices: new Float32Array(vertices) };
}
