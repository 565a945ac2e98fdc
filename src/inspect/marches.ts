/** Turns the runs of marching loops into marches, and tells from where each starts and heads what it is for. */

import { courseOf } from "../analysis/course.ts";
import { endingOf } from "../analysis/endings.ts";
import type { Site } from "../analysis/site.ts";
import type { Run } from "../analysis/tracer.ts";
import * as messages from "../diagnostics/messages/inspect.ts";
import { across, add, dot, gap, isFinitePoint, lengthOf, subtract, unit } from "../ir/vec3.ts";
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

type Course = Omit<March, "kind">;

function describe(run: Run): Course {
  const { site } = run;
  const { origin, direction } = courseOf(run);
  const steps = run.steps.map((step) => {
    const isBehind = direction && dot(subtract(step.position, origin), direction) < 0;
    return { ...step, t: gap(step.position, origin) * (isBehind ? -1 : 1) };
  });
  const { reason, span } = endingOf(run);
  const text = messages.marchEnded(messages.ENDINGS[reason], steps.length, Math.abs(lastStepOf({ steps }).t));
  return {
    function: site.callee?.name,
    location: locationOf(site.span),
    origin,
    direction,
    steps,
    end: { reason, text, location: locationOf(span) },
  };
}

/** Whether a march sets out from where another ended. Its first step may be a little way along its own ray. */
function startsAtEnd({ origin, direction }: Course, parent: March): boolean {
  const hit = lastStepOf(parent);
  const offset = subtract(origin, hit.position);
  const aside = direction ? across(offset, direction) : offset;
  return (
    lengthOf(offset) < gap(origin, parent.origin) && lengthOf(aside) < NEAR_HIT * hit.t + 2 * Math.abs(hit.distance)
  );
}

/** Whether it sets out from somewhere else on the other's ray: from a floor, say, that was met without marching. */
function startsAlong({ origin }: Course, parent: March): boolean {
  const offset = subtract(origin, parent.origin);
  const along = parent.direction ? dot(offset, parent.direction) : 0;
  return along > parent.steps[0].t && lengthOf(offset) < (1 + NEAR_HIT ** 2 / 2) * along;
}

async function kindAfter(parent: March, sample: Sample, march: Course, isSameLoop: boolean): Promise<March["kind"]> {
  const hit = lastStepOf(parent);
  const normal = unit((await gradientsAt(sample, [hit.position], hit.t))[0]);
  const { direction } = march;
  if (!normal || !direction || !parent.direction) return "shadow";
  const mirrored = add(parent.direction, normal, -2 * dot(parent.direction, normal));
  if (dot(direction, mirrored) > MIRROR_COSINE) return "reflection";
  const crosses = dot(direction, normal) * dot(parent.direction, normal) > 0 && dot(direction, parent.direction) > 0.7;
  return crosses && (isSameLoop || march.steps[0].distance < 0) && march.steps.length > 2 ? "refraction" : "shadow";
}

const areParallel = ({ direction: a }: Course, { direction: b }: Course): boolean =>
  !a || !b || dot(a, b) > SAME_PIXEL_COSINE;

/** `viewSite` is where the program marches its view rays. This pixel may have skipped it. */
export async function marchesOf(
  runs: readonly Run[],
  viewSite: Site | undefined,
  sampleOf: (run: Run) => Sample,
): Promise<March[]> {
  const marches: March[] = [];
  for (const run of runs) {
    const march = describe(run);
    const view = marches.find(({ kind }) => kind === "view");
    const isViewLoop = run.site.loop === viewSite?.loop;
    const latest = (starts: typeof startsAtEnd): number =>
      marches.findLastIndex((earlier) => earlier.kind !== "shadow" && starts(march, earlier));
    const [atEnd, along] = [latest(startsAtEnd), latest(startsAlong)];
    if (view ? atEnd < 0 && areParallel(march, view) : isViewLoop && run.isFirst) {
      marches.push({ kind: "view", ...march });
    } else if (atEnd >= 0 && marches[atEnd].end.reason !== "far") {
      const isSameLoop = run.site.loop === runs[atEnd].site.loop;
      marches.push({
        kind: await kindAfter(marches[atEnd], sampleOf(runs[atEnd]), march, isSameLoop),
        parent: atEnd,
        ...march,
      });
    } else {
      // Without the surface's normal, only the loop tells what the ray is for.
      const parent = Math.max(atEnd, along);
      const kind = isViewLoop ? (parent >= 0 || !view ? "reflection" : "other") : "shadow";
      marches.push(parent < 0 ? { kind, ...march } : { kind, parent, ...march });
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
