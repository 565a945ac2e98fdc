/** Instruments a pass, so that the IR around it can tell what its view ray did. */

import { type Insertion, instrument } from "../analysis/instrument.ts";
import { rayOf } from "../analysis/rays.ts";
import { fieldOf, type Site } from "../analysis/site.ts";
import type { Builder } from "../ir/builder.ts";
import type { Expr } from "../ir/expr.ts";
import type { IrFunction, Variable } from "../ir/nodes.ts";
import { BOOL, FLOAT, INT, type Type, VEC3 } from "../ir/types.ts";
import { blocksOf, reachOf, statementsIn } from "../ir/walk.ts";
import { withoutDiscard } from "../render/discard.ts";
import { gradientOf, HIT } from "../scene/picture/trace.ts";

/** A march has hit if it ends this near a surface, against its length. */
export const NEAR_SURFACE = 0.01;

interface Hit {
  readonly found: Expr;
  readonly length: Expr;
  readonly normal: Expr;
}

/** Once `shade` has run for a pixel, the rest tell of that pixel's view ray. */
export interface WatchedHit {
  readonly shade: IrFunction;
  hit(b: Builder): Hit;
}

export interface WatchedMarch extends WatchedHit {
  steps(b: Builder): Expr;
  /** The field as the ray saw it. */
  readonly field: IrFunction;
}

const global = (name: string, type: Type): Variable => ({ name, type, space: "global" });

const RUNS = global("marchRuns", INT);
const STEPS = global("marchSteps", INT);
const ORIGIN = global("marchOrigin", VEC3);
const END = global("marchEnd", VEC3);
const DISTANCE = global("marchDistance", FLOAT);

/** Watches the first run of the site's loop. */
export function watchMarch(main: IrFunction, site: Site): WatchedMarch {
  const context = site.context.map(({ type }, i) => global(`marchContext${i}`, type));
  const inFirstRun = (index: number, write: Insertion["write"]): Insertion => ({
    block: site.block,
    index,
    write: (b, read) => b.if(b.ref(RUNS).get().eq(1), () => write(b, read)),
  });
  const blocks = [...reachOf(main).functions].flatMap(({ body }) => [body, ...statementsIn(body).flatMap(blocksOf)]);
  const entering = blocks.flatMap((block): Insertion[] => {
    const index = site.loop ? block.indexOf(site.loop) : -1;
    return index < 0 ? [] : [{ block, index, write: (b) => b.ref(RUNS).set(b.ref(RUNS).get().add(1)) }];
  });
  const [origin] = rayOf(site) ?? [];
  const moved = inFirstRun(site.position.index, (b, read) => {
    const position = read(site.position).swizzle("xyz");
    const steps = b.ref(STEPS).get();
    b.if(steps.eq(0), () => {
      b.ref(ORIGIN).set(origin ? read({ holder: origin, parts: [] }) : position);
      for (const [i, holder] of site.context.entries()) b.ref(context[i]).set(read({ holder, parts: [] }));
    });
    b.ref(STEPS).set(steps.add(1));
    b.ref(END).set(position);
  });
  const measured = inFirstRun(site.distance.index, (b, read) => b.ref(DISTANCE).set(read(site.distance)));
  const field = fieldOf(site, (b, i) => b.ref(context[i]).get());
  return {
    shade: withoutDiscard(instrument(main, [...entering, moved, measured]).root),
    field,
    steps: (b) => b.ref(STEPS).get(),
    hit(b): Hit {
      const end = b.ref(END).get();
      const length = end.distance(b.ref(ORIGIN).get());
      const span = length.mul(2e-4).max(end.length().mul(2e-5));
      const found = b.ref(DISTANCE).get().lt(length.mul(NEAR_SURFACE));
      return { found, length, normal: gradientOf(b, field, end, span).normalize() };
    },
  };
}

/** A scene says what its view ray hit, and that includes the planes that it does not march. Nothing, for a shader. */
export function watchSceneHit(main: IrFunction): WatchedHit | undefined {
  const trace = [...reachOf(main).functions].find(({ result }) => result === HIT);
  const last = trace?.body.at(-1);
  const holder = last?.kind === "return" ? last.value : undefined;
  if (!trace || !holder) return undefined;
  const [first, isKept] = [global("firstHit", HIT), global("isHitKept", BOOL)];
  const keep: Insertion["write"] = (b, read) =>
    b.if(b.ref(isKept).get().not(), () => {
      b.ref(first).set(read({ holder, parts: [] }));
      b.ref(isKept).set(true);
    });
  return {
    shade: instrument(main, [{ block: trace.body, index: trace.body.length - 1, write: keep }]).root,
    hit(b): Hit {
      const [found, length, normal] = ["found", "distance", "normal"].map((name) => b.ref(first).member(name).get());
      return { found, length, normal };
    },
  };
}
