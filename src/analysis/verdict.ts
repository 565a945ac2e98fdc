/** Decides from replays which of the proposed sites march, and which of those marches the view rays. */
import type { Loop } from "../ir/nodes.ts";
import { SHAPES, type Shape, shapeOf } from "./course.ts";
import { loopsFrom } from "./proposals.ts";
import { rayOf } from "./rays.ts";
import type { Site } from "./site.ts";
import type { Run } from "./tracer.ts";

interface Verdict {
  /** One for each loop that marches, in the order proposed. */
  readonly sites: ReadonlySet<Site>;
  readonly view?: Site;
  /** Whether any of them was seen to move along a ray. */
  readonly isProven: boolean;
  /** Whether other pixels might show another view site. */
  readonly isInDoubt: boolean;
}

interface Candidate {
  readonly site: Site;
  readonly shape: Shape;
  readonly mostSteps: number;
}

const isProven = ({ shape }: Candidate): boolean => shape !== "short";

function candidateOf(site: Site, runs: readonly Run[]): Candidate | undefined {
  const own = runs.filter((run) => run.site === site);
  const telling = own.map(shapeOf).filter((shape) => shape !== "short");
  const shape = telling.sort((a, b) => SHAPES.indexOf(a) - SHAPES.indexOf(b)).at(telling.length >> 1);
  if (own.length === 0 || shape === "scattered" || (!shape && !site.drivesSteps)) return undefined;
  return { site, shape: shape ?? "short", mostSteps: own.reduce((most, { steps }) => Math.max(most, steps.length), 0) };
}

/** A loop's likeliest site gives way only to one that was seen to go straighter. */
function bestOfEachLoop(proposed: readonly Site[], runs: readonly Run[]): Candidate[] {
  const best = new Map<Loop, Candidate>();
  for (const site of proposed) {
    const candidate = site.loop && candidateOf(site, runs);
    if (!site.loop || !candidate) continue;
    const rival = best.get(site.loop);
    if (!rival || SHAPES.indexOf(candidate.shape) > SHAPES.indexOf(rival.shape)) best.set(site.loop, candidate);
  }
  return [...best.values()];
}

const strengthOf = (candidate: Candidate): number =>
  (isProven(candidate) ? 2 : 0) + (candidate.site.drivesSteps ? 1 : 0);

const beats = (a: Candidate, b: Candidate): boolean => (strengthOf(a) - strengthOf(b) || a.mostSteps - b.mostSteps) > 0;

/** A field never holds a march. Either the outer loop is one over bounces, or the inner one is over shapes or folds. */
function withoutNesting(candidates: readonly Candidate[]): Candidate[] {
  const losers = candidates.flatMap((outer) => {
    const loops: (Loop | undefined)[] = loopsFrom(outer.site.statements);
    return candidates
      .filter(({ site }) => loops.includes(site.loop))
      .map((inner) => (beats(inner, outer) ? outer : inner));
  });
  return candidates.filter((candidate) => !losers.includes(candidate));
}

export function judge(proposed: readonly Site[], runs: readonly Run[]): Verdict {
  const candidates = withoutNesting(bestOfEachLoop(proposed, runs));
  const anyProven = candidates.some(isProven);
  // Any two points lie along a ray, so a short run must be written like a march, or be all that there is.
  const isPlausible = ({ site, mostSteps }: Candidate): boolean =>
    site.callee !== undefined || rayOf(site) !== undefined || (!anyProven && mostSteps === 1);
  const kept = candidates.filter((each) => isProven(each) || isPlausible(each));
  const view = kept.find(({ site }) => site.drivesSteps) ?? kept.at(0);
  // An earlier loop that has not run may be the real view's, which a bounding test has skipped.
  const earlier = view ? proposed.slice(0, proposed.indexOf(view.site)) : [];
  const isSkipped = ({ loop, drivesSteps }: Site): boolean =>
    drivesSteps && !runs.some(({ site }) => site.loop === loop);
  return {
    sites: new Set(kept.map(({ site }) => site)),
    view: view?.site,
    isProven: anyProven,
    isInDoubt: !view || !isProven(view) || earlier.some(isSkipped),
  };
}
