/** The way that a run of positions goes. */
import { dot, gap, isFinitePoint, lengthOf, subtract, unit, type Vec3 } from "../ir/vec3.ts";
import type { Run, Step } from "./tracer.ts";

/** In order of how well it shows a march. A `short` run has too few positions to show anything. */
export const SHAPES = ["scattered", "short", "bent", "straight"] as const;
export type Shape = (typeof SHAPES)[number];

/** A move shorter than this share of its distance from the origin is mostly rounding, and has no direction. */
const RESOLUTION = 1e-4;
const STRAIGHT_COSINE = 0.9999;
const BENT_COSINE = 0.95;
/** Loops over shapes and octaves move a point evenly too, but seldom this often. */
const FIXED_MOVES = 8;

/** The direction of each move that is long enough to have one. */
function headingsOf(steps: readonly Step[]): Vec3[] {
  const headings: Vec3[] = [];
  let from = steps[0].position;
  for (const { position } of steps) {
    if (!isFinitePoint(position)) break;
    const heading = gap(position, from) > RESOLUTION * lengthOf(position) && unit(subtract(position, from));
    if (!heading) continue;
    headings.push(heading);
    from = position;
  }
  return headings;
}

/** Where a run's ray starts and heads. One that neither states its ray nor moves has no direction. */
export function courseOf({ steps, stated }: Run): { readonly origin: Vec3; readonly direction?: Vec3 } {
  const heading = headingsOf(steps).at(0);
  const direction = stated && isFinitePoint(stated.origin) ? unit(stated.direction) : undefined;
  const cosine = heading && direction ? dot(heading, direction) : 1;
  // From inside a shape, a march goes backwards.
  if (stated && direction && (steps[0].distance < 0 ? Math.abs(cosine) : cosine) > BENT_COSINE) {
    return { origin: stated.origin, direction };
  }
  const origin = steps[0].position;
  // The longest baseline gives the most digits, unless the ray bends.
  const chord = unit(subtract(steps.findLast(({ position }) => isFinitePoint(position))?.position ?? origin, origin));
  return { origin, direction: chord && heading && dot(chord, heading) > STRAIGHT_COSINE ? chord : heading };
}

export function shapeOf({ steps, site }: Run): Shape {
  const headings = headingsOf(steps);
  if (headings.length < (site.drivesSteps ? 2 : FIXED_MOVES)) return "short";
  // A march steps back when it finds itself inside a shape.
  const cosines = headings.slice(1).map((heading, i) => Math.abs(dot(heading, headings[i])));
  if (cosines.every((cosine) => cosine > STRAIGHT_COSINE)) return "straight";
  const smooth = cosines.filter((cosine) => cosine > BENT_COSINE);
  return site.drivesSteps && smooth.length >= Math.max(3, 0.8 * cosines.length) ? "bent" : "scattered";
}
