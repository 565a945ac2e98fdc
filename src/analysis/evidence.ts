/** Decides from replays which of the proposed sites march: their positions lie along a ray. */
import type { Loop } from "../ir/nodes.ts";
import { VOID } from "../ir/types.ts";
import { dot, gap, isFinitePoint, lengthOf, subtract, unit, type Vec3 } from "./geometry.ts";
import { loopsFrom } from "./proposals.ts";
import type { Site } from "./site.ts";
import type { Run, Step } from "./tracer.ts";

/** In order of how well it shows a march. A `short` run has too few positions to show anything. */
const SHAPES = ["scattered", "short", "bent", "straight"] as const;
type Shape = (typeof SHAPES)[number];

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

function shapeOf({ steps, site }: Run): Shape {
  const headings = headingsOf(steps);
  if (headings.length < (site.drivesSteps ? 2 : FIXED_MOVES)) return "short";
  // A march steps back when it finds itself inside a shape.
  const cosines = headings.slice(1).map((heading, i) => Math.abs(dot(heading, headings[i])));
  if (cosines.every((cosine) => cosine > STRAIGHT_COSINE)) return "straight";
  const smooth = cosines.filter((cosine) => cosine > BENT_COSINE);
  return site.drivesSteps && smooth.length >= Math.max(3, 0.8 * cosines.length) ? "bent" : "scattered";
}

/** The shape that most of a site's telling runs have. */
function verdictOn(runs: readonly Run[]): Shape {
  const shapes = runs.map(shapeOf).filter((shape) => shape !== "short");
  return shapes.sort((a, b) => SHAPES.indexOf(a) - SHAPES.indexOf(b))[shapes.length >> 1] ?? "short";
}

/** The loops that are part of computing a site's distance. */
const loopsInField = ({ statements }: Site): Loop[] =>
  loopsFrom({ name: "field", parameters: [], result: VOID, body: statements });

export interface Verdict {
  /** One for each loop that marches, in the order proposed. */
  readonly sites: ReadonlySet<Site>;
  /** Those that were seen to move along a ray. The others took too few steps to tell. */
  readonly proven: ReadonlySet<Site>;
}

export function judge(proposed: readonly Site[], runs: readonly Run[]): Verdict {
  const best = new Map<Loop, { readonly site: Site; readonly rank: number }>();
  for (const site of proposed) {
    const own = runs.filter((run) => run.site === site);
    const shape = own.length > 0 ? verdictOn(own) : "scattered";
    if (!site.loop || shape === "scattered" || (shape === "short" && !site.drivesSteps)) continue;
    // Only a position that was seen to be scattered or bent gives way to a less likely one.
    const rank = SHAPES.indexOf(shape);
    if (rank > (best.get(site.loop)?.rank ?? 0)) best.set(site.loop, { site, rank });
  }
  const all = [...best.values()].map(({ site, rank }) => ({
    site,
    isProven: SHAPES[rank] !== "short",
    inner: loopsInField(site),
  }));
  type Candidate = (typeof all)[number];
  const contains = (outer: Candidate, { site }: Candidate): boolean => outer.inner.some((loop) => loop === site.loop);
  const stepsOf = ({ site }: Candidate): number =>
    runs.reduce((most, run) => (run.site === site ? Math.max(most, run.steps.length) : most), 0);
  // A march never holds another. The outer loop is then one over bounces, or the inner one is part of the field.
  const strengthOf = (each: Candidate): number => (each.isProven ? 2 : 0) + (each.site.drivesSteps ? 1 : 0);
  const beats = (a: Candidate, b: Candidate): boolean => (strengthOf(a) - strengthOf(b) || stepsOf(a) - stepsOf(b)) > 0;
  const kept = all.filter(
    (each) =>
      !all.some(
        (other) => (contains(other, each) && !beats(each, other)) || (contains(each, other) && beats(other, each)),
      ),
  );
  return {
    sites: new Set(kept.map(({ site }) => site)),
    proven: new Set(kept.filter(({ isProven }) => isProven).map(({ site }) => site)),
  };
}
