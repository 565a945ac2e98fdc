/** Whole-picture views of a pass. Each is the pass's own IR with more around it, so any device can draw it. */
import { statementsIn } from "../analysis/effects.ts";
import { endingOf } from "../analysis/endings.ts";
import { courseOf } from "../analysis/evidence.ts";
import { gap } from "../analysis/geometry.ts";
import { type Insertion, instrument } from "../analysis/instrument.ts";
import { rayOf } from "../analysis/rays.ts";
import { fieldOf, type Site } from "../analysis/site.ts";
import type { Sighting } from "../analysis/survey.ts";
import { type Builder, defineFunction } from "../ir/builder.ts";
import type { Expr } from "../ir/expr.ts";
import type { IrFunction, Variable } from "../ir/nodes.ts";
import type { Input, Pass, ProgramParameter } from "../ir/program.ts";
import { FLOAT, INT, type Type, VEC2, VEC3, VEC4 } from "../ir/types.ts";
import { blocksOf, reachOf } from "../ir/walk.ts";
import { withoutDiscard } from "../render/discard.ts";
import type { Playable } from "../render/playable.ts";
import { fieldColor, heatColor, nonFiniteColor } from "./colors.ts";
import { roundNumber } from "./scale.ts";

export const VIEWS = ["steps", "normal", "depth", "nan", "slice"] as const;
export type ViewName = (typeof VIEWS)[number];

const global = (name: string, type: Type): Variable => ({ name, type, space: "global" });

/** What the pixel's first march leaves behind. */
const MARCH = {
  runs: global("marchRuns", INT),
  steps: global("marchSteps", INT),
  start: global("marchStart", VEC3),
  end: global("marchEnd", VEC3),
  distance: global("marchDistance", FLOAT),
};

const RESOLUTION: Variable = { name: "view_resolution", type: VEC2, space: "uniform" };

/** A ray has hit if it ends this near a surface, against its length. */
const HIT = 0.01;

/** The pass with its first march recorded, and the field as that march saw it. */
function watch(main: IrFunction, site: Site): { readonly shade: IrFunction; readonly field: IrFunction } {
  const context = site.context.map(({ type }, i) => global(`marchContext${i}`, type));
  const inFirstRun = (index: number, write: Insertion["write"]): Insertion => ({
    block: site.block,
    index,
    write: (b, read) => b.if(b.ref(MARCH.runs).get().eq(1), () => write(b, read)),
  });
  const blocks = [...reachOf(main).functions].flatMap(({ body }) => [body, ...statementsIn(body).flatMap(blocksOf)]);
  const entering = blocks.flatMap((block): Insertion[] => {
    const index = site.loop ? block.indexOf(site.loop) : -1;
    return index < 0 ? [] : [{ block, index, write: (b) => b.ref(MARCH.runs).set(b.ref(MARCH.runs).get().add(1)) }];
  });
  const [origin] = rayOf(site) ?? [];
  const moved = inFirstRun(site.position.index, (b, read) => {
    const position = read(site.position).swizzle("xyz");
    const steps = b.ref(MARCH.steps).get();
    b.if(steps.eq(0), () => {
      b.ref(MARCH.start).set(origin ? read({ holder: origin, parts: [] }) : position);
      for (const [i, holder] of site.context.entries()) b.ref(context[i]).set(read({ holder, parts: [] }));
    });
    b.ref(MARCH.steps).set(steps.add(1));
    b.ref(MARCH.end).set(position);
  });
  const measured = inFirstRun(site.distance.index, (b, read) => b.ref(MARCH.distance).set(read(site.distance)));
  return {
    shade: withoutDiscard(instrument(main, [...entering, moved, measured]).root),
    field: fieldOf(site, (b, i) => b.ref(context[i]).get()),
  };
}

/** Writes a view's entry, and collects the parameters that it asks for. */
class View {
  readonly parameters: ProgramParameter[] = [];
  readonly inputs: Input[] = [{ uniform: RESOLUTION, source: { kind: "resolution" } }];
  private readonly b: Builder;
  private readonly fragCoord: Expr;

  constructor(b: Builder, fragCoord: Expr) {
    this.b = b;
    this.fragCoord = fragCoord;
  }

  draw(name: ViewName, main: IrFunction, sightings: () => readonly Sighting[]): Expr {
    const { b, fragCoord } = this;
    if (name === "nan") return nonFiniteColor(b.call(withoutDiscard(main), fragCoord).swizzle("xyz"));
    const seen = sightings();
    const { shade, field } = watch(main, seen[0].run.site);
    const hits = seen.filter(
      ({ run }) =>
        endingOf(run).reason === "hit" || lengthOf(run) * HIT > Math.abs(run.steps[run.steps.length - 1].distance),
    );
    if (name === "slice") return this.slice(shade, field, hits.at(0) ?? seen[0], hits.length > 0);
    b.call(shade, fragCoord);
    if (name === "steps") {
      const most = 2 ** Math.ceil(Math.log2(Math.max(16, ...seen.map(({ run }) => run.steps.length))));
      return heatColor(
        b
          .ref(MARCH.steps)
          .get()
          .toFloat()
          .div(this.parameter("view_steps", FLOAT, [most], 1, 4 * most)),
      );
    }
    const end = b.ref(MARCH.end).get();
    const length = end.distance(b.ref(MARCH.start).get());
    const isHit = b.ref(MARCH.distance).get().lt(length.mul(HIT));
    const far = roundNumber(2 * Math.max(...hits.map(({ run }) => lengthOf(run)), 0) || 20);
    const color = name === "normal" ? this.normal(field, end, length) : this.depth(length, far);
    return isHit.select(color, b.constant(VEC3, 0));
  }

  private parameter(name: string, type: Type, initial: readonly number[], min?: number, max?: number): Expr {
    const uniform: Variable = { name, type, space: "uniform" };
    const range = min === undefined || max === undefined ? {} : { min: [min], max: [max] };
    this.parameters.push({ name, type, initial, ...range });
    this.inputs.push({ uniform, source: { kind: "parameter", name } });
    return this.b.ref(uniform).get();
  }

  private depth(length: Expr, far: number): Expr {
    const share = length.div(this.parameter("view_far", FLOAT, [far], far / 100, 10 * far));
    return this.b.construct(VEC3, [share.neg().add(1).max(0)]);
  }

  /** Four samples at the corners of a tetrahedron. They are in a loop, so that a GPU's compiler inlines the field once. */
  private normal(field: IrFunction, point: Expr, length: Expr): Expr {
    const { b } = this;
    const span = length.mul(2e-4).max(point.length().mul(2e-5));
    const sum = b.declare("gradient", VEC3);
    b.range(0, 4, (i) => {
      const corner = b.vector(i.add(3).shr(1), i.shr(1), i).and(1).toFloat().mul(2).sub(1);
      sum.set(corner.mul(b.call(field, point.add(corner.mul(span)))).add(sum.get()));
    });
    return sum.get().normalize().mul(0.5).add(0.5);
  }

  /** The shader runs for one pixel that is known to march, only to set whatever the field depends on. */
  private slice(shade: IrFunction, field: IrFunction, { run, at }: Sighting, isHit: boolean): Expr {
    const { b } = this;
    const resolution = b.ref(RESOLUTION).get();
    if (run.site.context.length > 0)
      b.call(
        shade,
        resolution
          .mul(b.constant(VEC2, ...at))
          .floor()
          .add(0.5),
      );
    const size = roundNumber((isHit && 1.2 * lengthOf(run)) || 10);
    const { position } = run.steps[run.steps.length - 1];
    // Most scenes are built around the origin, and that is where to cut, if it is anywhere near.
    const center = !isHit || gap(position, [0, 0, 0]) < size / 2 ? [0, 0, 0] : position;
    const axis = this.parameter("slice_axis", INT, [2], 0, 2);
    const offset = this.parameter("slice_offset", FLOAT, [0], -size, size);
    const height = this.parameter("slice_size", FLOAT, [size], size / 100, 10 * size);
    const pixel = height.div(resolution.y);
    const { x, y } = this.fragCoord.sub(resolution.mul(0.5)).mul(pixel);
    const upright = axis.eq(0).select(b.vector(offset, y, x.neg()), b.vector(x, y, offset));
    const point = axis.eq(1).select(b.vector(x, offset, y.neg()), upright);
    return fieldColor(b.call(field, point.add(this.parameter("slice_center", VEC3, center))), height, pixel);
  }
}

const lengthOf = (run: Sighting["run"]): number => gap(run.steps[run.steps.length - 1].position, courseOf(run).origin);

/** The program with a view of one pass in place of its image. `sightings` are view rays of that pass: one at least. */
export function viewProgram(
  program: Playable,
  pass: Pass,
  name: ViewName,
  sightings: () => readonly Sighting[],
): Playable {
  let view!: View;
  const main = defineFunction(`${name}View`, { fragCoord: VEC2 }, VEC4, (b, fragCoord) => {
    view = new View(b, fragCoord);
    return b.vector(view.draw(name, pass.entry.main, sightings), 1);
  });
  const image: Pass = {
    ...program.passes[program.passes.length - 1],
    entry: { kind: "pixel", main },
    inputs: [...pass.inputs, ...view.inputs],
    channels: pass.channels,
  };
  const parameters = [...program.parameters, ...view.parameters];
  return { ...program, passes: [...program.passes.slice(0, -1), image], parameters, samples: 1 };
}
