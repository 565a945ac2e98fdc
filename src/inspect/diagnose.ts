/** What went wrong with a march, in plain words. */
import type { Run } from "../analysis/tracer.ts";
import * as messages from "../diagnostics/messages/inspect.ts";
import { lastStepOf, usefulStepsOf } from "./marches.ts";
import { findCrossing } from "./overstep.ts";
import type { Diagnosis, March } from "./report.ts";
import type { Sample } from "./sampler.ts";

/** A loop with no test for a hit always takes all its steps. It has arrived if it is this near, against its length. */
const ARRIVED = 1e-3;
/** Fewer steps than this are not worth saving. */
const WASTED_STEPS = 16;

function insideOf({ kind, steps, location }: March): Diagnosis | undefined {
  if (kind !== "view" || !(steps[0].distance < 0)) return undefined;
  return { kind: "camera-inside", severity: "warning", message: messages.cameraInside(steps[0].distance), location };
}

function exhaustionOf(march: March): Diagnosis | undefined {
  const { steps, end } = march;
  if (end.reason !== "steps") return undefined;
  const useful = usefulStepsOf(march);
  if (useful < steps.length) {
    const message = messages.noFarLimit(useful, steps.length);
    const isWasteful = steps.length - useful >= WASTED_STEPS;
    return isWasteful ? { kind: "no-far-limit", severity: "note", message, location: end.location } : undefined;
  }
  const { distance, t } = lastStepOf(march);
  if (!(distance > ARRIVED * t)) return undefined;
  return {
    kind: "out-of-steps",
    severity: "warning",
    message: messages.outOfSteps(steps.length, distance),
    location: end.location,
  };
}

/** A view ray that met nothing in the field, yet has rays from its end, met something else. */
function unmarchedOf(marches: readonly March[]): Diagnosis[] {
  const view = marches.findIndex(({ kind }) => kind === "view");
  const isMet =
    view < 0 ? marches.length > 0 : marches[view].end.reason === "far" && marches.some(({ parent }) => parent === view);
  return isMet ? [{ kind: "not-marched", severity: "note", message: messages.notMarched() }] : [];
}

async function overstepOf(march: March, sample: Sample): Promise<Diagnosis | undefined> {
  const crossing = await findCrossing(march, sample);
  if (!crossing) return undefined;
  const { isFieldAtFault, factor, recovered, safeFactor } = crossing;
  // Steps of changing length go past on purpose, as those with a least length do.
  const message = isFieldAtFault
    ? messages.fieldOversteps(crossing)
    : factor && messages.stepsTooLong(crossing, factor);
  if (!message) return undefined;
  return { kind: "overstep", severity: recovered ? "note" : "warning", message, location: march.location, safeFactor };
}

/** The first of each kind: a pixel's several samples tend to go wrong alike. */
export async function diagnoseMarches(
  marches: readonly March[],
  runs: readonly Run[],
  sampleOf: (run: Run) => Sample,
): Promise<Diagnosis[]> {
  const found = new Map<Diagnosis["kind"], Diagnosis>();
  for (const [index, march] of marches.entries()) {
    // Shadows are meant to be cut short, and fixed steps are meant to pass through things.
    if ((march.kind !== "view" && march.kind !== "reflection") || !runs[index].site.drivesSteps) continue;
    const overstep = found.has("overstep") ? undefined : await overstepOf(march, sampleOf(runs[index]));
    for (const diagnosis of [insideOf(march), overstep, exhaustionOf(march)]) {
      if (diagnosis && !found.has(diagnosis.kind)) found.set(diagnosis.kind, { ...diagnosis, march: index });
    }
  }
  return [...found.values(), ...unmarchedOf(marches)];
}
