/** Replays a few pixels of a picture, to find the loop that marches its view rays. */
import type { ReplayOptions } from "../interpreter/options.ts";
import type { EntryPoint } from "../ir/nodes.ts";
import { namedSites } from "./named.ts";
import { proposeSites } from "./proposals.ts";
import { type Run, Tracer } from "./tracer.ts";
import { judge } from "./verdict.ts";

/** What a pass's pixels are replayed with. */
export interface ReplayFrame extends Pick<ReplayOptions, "uniforms" | "buffers" | "arithmetic" | "signal"> {
  readonly size: { readonly width: number; readonly height: number };
}

/** As shares of the picture. The first is just off the centre, where symmetry makes many shaders divide by zero. */
const PIXELS = [0.51, 0.35, 0.65, 0.12, 0.88]
  .flatMap((x, column, all) => all.map((y, row) => ({ x, y, ring: Math.max(column, row) })))
  .sort((a, b) => a.ring - b.ring);

export const CENTRAL_PIXELS = 9;

export interface Sighting {
  readonly run: Run;
  /** The pixel that it was seen in, as shares of the picture from the bottom left. */
  readonly at: readonly [number, number];
}

export interface Survey {
  /** Every run of every site, in the pixels that were replayed. */
  readonly runs: readonly Run[];
  /** The view ray of each of those pixels that has one. */
  readonly views: readonly Sighting[];
}

/** Watches the calls of the function that the user has named, or else every site that analysis proposes. */
export function tracerOf(entry: EntryPoint, name?: string): Tracer {
  return new Tracer(entry, name === undefined ? proposeSites(entry.main) : namedSites(entry.main, name));
}

/** Replays at least `count` pixels, and goes on until they prove a march. */
export async function survey(tracer: Tracer, frame: ReplayFrame, count = 1): Promise<Survey> {
  const pixels: { readonly runs: readonly Run[]; readonly at: Sighting["at"] }[] = [];
  const allRuns = (): Run[] => pixels.flatMap(({ runs }) => runs);
  let verdict = judge(tracer.sites, []);
  for (const { x, y } of tracer.sites.length > 0 ? PIXELS : []) {
    const { runs } = await tracer.trace(Math.floor(x * frame.size.width), Math.floor(y * frame.size.height), frame);
    pixels.push({ runs, at: [x, y] });
    verdict = judge(tracer.sites, allRuns());
    const isSettled = pixels.length < CENTRAL_PIXELS ? !verdict.isInDoubt : verdict.isProven;
    if (pixels.length >= count && isSettled) break;
  }
  const views = pixels.flatMap(({ runs, at }) => {
    const run = runs.find((each) => each.site === verdict.view && each.isFirst);
    return run ? { run, at } : [];
  });
  return { runs: allRuns(), views };
}
