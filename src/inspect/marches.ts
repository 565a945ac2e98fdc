/** Turns the runs of marching loops into marches, and tells from where each starts and heads what it is for. */
import { endingOf } from "../analysis/endings.ts";
import { headingsOf } from "../analysis/evidence.ts";
import { add, dot, gap, isFinitePoint, lengthOf, subtract, unit, type Vec3 } from "../analysis/geometry.ts";
import type { Run } from "../analysis/tracer.ts";
import * as messages from "../diagnostics/messages/inspect.ts";
import { locationOf, type March, type MarchStep } from "./report.ts";
import { gradientsAt, type Sample } from "./sampler.ts";

/** How far from a hit, as a share of the ray that made it, a ray from that hit may pass. */
const NEAR_HIT = 0.05;
const MIRROR_COSINE = 0.995;
/** The view rays of one pixel's several samples are at least this alike. */
const SAME_PIXEL_COSINE = 0.995;

/** The last step that is anywhere: a ray with no far limit may end at infinity. */
export const lastStepOf = ({ steps }: Pick<March, "steps">): MarchStep =>
  steps.findLast(({ position }) => isFinitePoint(position)) ?? steps[0];

function directionOf({ steps }: Run): Vec3 | undefined {
  const heading = headingsOf(steps).at(0);
  if (!heading) return undefined;
  // The longest baseline gives the most digits, unless the ray bends.
  const far = steps.findLast(({ position }) => isFinitePoint(position)) ?? steps[0];
  const chord = unit(subtract(far.position, steps[0].position));
  return chord && dot(chord, heading) > 0.9999 ? chord : heading;
}

function describe(run: Run): Omit<March, "kind"> {
  const { site } = run;
  const steps = run.steps.map((step) => ({ ...step, t: gap(step.position, run.steps[0].position) }));
  const { reason, span } = endingOf(run);
  const text = messages.marchEnded(messages.ENDINGS[reason], steps.length, lastStepOf({ steps }).t);
  return {
    function: site.callee?.name,
    location: locationOf(site.span),
    direction: directionOf(run),
    steps,
    end: { reason, text, location: locationOf(span) },
  };
}

/** Whether a march sets out from where another ended. It may begin a little way along its own ray. */
function startsFrom(march: Omit<March, "kind">, parent: March): boolean {
  const hit = lastStepOf(parent);
  const offset = subtract(march.steps[0].position, hit.position);
  if (parent.kind === "shadow" || lengthOf(offset) >= gap(march.steps[0].position, parent.steps[0].position))
    return false;
  const aside = march.direction ? add(offset, march.direction, -dot(offset, march.direction)) : offset;
  return lengthOf(aside) < NEAR_HIT * hit.t + 2 * Math.abs(hit.distance);
}

async function kindAfter(
  parent: March,
  sample: Sample,
  march: Omit<March, "kind">,
  isSameLoop: boolean,
): Promise<March["kind"]> {
  const hit = lastStepOf(parent);
  const normal = unit((await gradientsAt(sample, [hit.position], hit.t))[0]);
  const { direction } = march;
  if (!normal || !direction || !parent.direction) return "shadow";
  const mirrored = add(parent.direction, normal, -2 * dot(parent.direction, normal));
  if (dot(direction, mirrored) > MIRROR_COSINE) return "reflection";
  const crosses = dot(direction, normal) * dot(parent.direction, normal) > 0 && dot(direction, parent.direction) > 0.7;
  return crosses && (isSameLoop || march.steps[0].distance < 0) && march.steps.length > 2 ? "refraction" : "shadow";
}

function isViewLike({ direction }: Omit<March, "kind">, view: March | undefined): boolean {
  return !view || !direction || !view.direction || dot(direction, view.direction) > SAME_PIXEL_COSINE;
}

export async function marchesOf(runs: readonly Run[], sampleOf: (run: Run) => Sample): Promise<March[]> {
  const marches: March[] = [];
  for (const run of runs) {
    const march = describe(run);
    const parent = marches.findLastIndex((earlier) => startsFrom(march, earlier));
    if (parent < 0) {
      marches.push({ kind: isViewLike(march, marches.at(0)) ? "view" : "other", ...march });
    } else {
      const isSameLoop = run.site.loop === runs[parent].site.loop;
      const kind = await kindAfter(marches[parent], sampleOf(runs[parent]), march, isSameLoop);
      marches.push({ kind, parent, ...march });
    }
  }
  return marches;
}

/** How many of a march's steps are worth a look. After those, it only flies away from everything. */
export function usefulStepsOf({ steps, end }: March): number {
  const finite = steps.filter(({ t, distance }) => Number.isFinite(t) && Number.isFinite(distance));
  const closest = Math.max(
    finite.findLastIndex(({ distance }, i) => i > 0 && distance <= finite[i - 1].distance),
    0,
  );
  const gone = finite.findIndex(
    ({ t, distance }, i) => i >= closest + 3 && t > 1.6 * finite[closest].t && distance > 3 * finite[closest].distance,
  );
  return end.reason === "hit" || gone < 0 ? Math.max(finite.length, 1) : gone + 1;
}
