/** Whole-picture views of a pass. Each is the pass's own IR with more around it, so any device can draw it. */
import { courseOf } from "../analysis/course.ts";
import type { Sighting } from "../analysis/survey.ts";
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/inspect.ts";
import { type Builder, defineFunction } from "../ir/builder.ts";
import type { Expr } from "../ir/expr.ts";
import type { IrFunction, Variable } from "../ir/nodes.ts";
import type { Input, Pass, ProgramParameter } from "../ir/program.ts";
import { FLOAT, INT, type Type, VEC2, VEC3, VEC4 } from "../ir/types.ts";
import { gap } from "../ir/vec3.ts";
import { withoutDiscard } from "../render/discard.ts";
import type { Playable } from "../render/playable.ts";
import { fieldColor, heatColor, nonFiniteColor } from "./colors.ts";
import { roundNumber } from "./scale.ts";
import { NEAR_SURFACE, type WatchedHit, type WatchedMarch, watchMarch, watchSceneHit } from "./watch.ts";

export const VIEWS = ["steps", "normal", "depth", "nan", "slice"] as const;
export type ViewName = (typeof VIEWS)[number];

/** Whether a parameter is one that views add. */
export const isViewParameter = (name: string): boolean =>
  /^(view_(steps|far)|slice_(axis|offset|size|center))$/.test(name);

const RESOLUTION: Variable = { name: "view_resolution", type: VEC2, space: "uniform" };
/** For a picture in which no surveyed ray hit anything. */
const USUAL_LENGTH = 10;

const lengthOf = ({ run }: Sighting): number => gap(run.steps[run.steps.length - 1].position, courseOf(run).origin);

const hasHit = (ray: Sighting): boolean =>
  Math.abs(ray.run.steps[ray.run.steps.length - 1].distance) < NEAR_SURFACE * lengthOf(ray);

/** Writes the colour of each view, and collects the parameters that it asks for. */
class Painter implements Record<ViewName, () => Expr> {
  readonly parameters: ProgramParameter[] = [];
  readonly inputs: Input[] = [{ uniform: RESOLUTION, source: { kind: "resolution" } }];
  private readonly b: Builder;
  private readonly main: IrFunction;
  private readonly fragCoord: Expr;
  private readonly rays: readonly Sighting[];

  constructor(main: IrFunction, fragCoord: Expr, rays: readonly Sighting[]) {
    this.b = fragCoord.builder;
    this.main = main;
    this.fragCoord = fragCoord;
    this.rays = rays;
  }

  nan(): Expr {
    return nonFiniteColor(this.b.call(withoutDiscard(this.main), this.fragCoord).swizzle("xyz"));
  }

  steps(): Expr {
    const steps = this.shaded(this.march()).steps(this.b);
    const most = 2 ** Math.ceil(Math.log2(Math.max(32, ...this.rays.map(({ run }) => run.steps.length))));
    return heatColor(steps.toFloat().div(this.parameter("view_steps", FLOAT, [most], [1, 4 * most])));
  }

  normal(): Expr {
    const { found, normal } = this.shaded(watchSceneHit(this.main) ?? this.march()).hit(this.b);
    return found.select(normal.mul(0.5).add(0.5), this.b.constant(VEC3, 0));
  }

  depth(): Expr {
    const { found, length } = this.shaded(watchSceneHit(this.main) ?? this.march()).hit(this.b);
    const far = roundNumber(2.5 * (Math.max(0, ...this.rays.filter(hasHit).map(lengthOf)) || USUAL_LENGTH));
    const share = length.div(this.parameter("view_far", FLOAT, [far], [far / 100, 10 * far]));
    return this.b.construct(VEC3, [found.select(share.min(1), 1)]);
  }

  slice(): Expr {
    const { b } = this;
    const { shade, field } = this.march();
    const hit = this.rays.find(hasHit);
    const { run, at } = hit ?? this.rays[0];
    const resolution = b.ref(RESOLUTION).get();
    // The shader runs for one pixel that is known to march, only to set whatever the field depends on.
    if (run.site.context.length > 0)
      b.call(
        shade,
        resolution
          .mul(b.constant(VEC2, ...at))
          .floor()
          .add(0.5),
      );
    const size = roundNumber(hit ? 1.5 * lengthOf(hit) : USUAL_LENGTH);
    const { position } = run.steps[run.steps.length - 1];
    // Most scenes are built around the origin, and that is where to cut, if it is anywhere near.
    const center = !hit || gap(position, [0, 0, 0]) < 0.75 * lengthOf(hit) ? [0, 0, 0] : position;
    const axis = this.parameter("slice_axis", INT, [2], [0, 2]);
    const offset = this.parameter("slice_offset", FLOAT, [0], [-size, size]);
    const height = this.parameter("slice_size", FLOAT, [size], [size / 100, 10 * size]);
    const pixel = height.div(resolution.y);
    const { x, y } = this.fragCoord.sub(resolution.mul(0.5)).mul(pixel);
    const upright = axis.eq(0).select(b.vector(offset, y, x.neg()), b.vector(x, y, offset));
    const point = axis.eq(1).select(b.vector(x, offset, y.neg()), upright);
    return fieldColor(b.call(field, point.add(this.parameter("slice_center", VEC3, center))), height, pixel);
  }

  private march(): WatchedMarch {
    return watchMarch(this.main, this.rays.at(0)?.run.site ?? fail(messages.noMarch()));
  }

  private shaded<T extends WatchedHit>(watched: T): T {
    this.b.call(watched.shade, this.fragCoord);
    return watched;
  }

  private parameter(name: string, type: Type, initial: readonly number[], range?: readonly [number, number]): Expr {
    const uniform: Variable = { name, type, space: "uniform" };
    this.parameters.push({ name, type, initial, ...(range && { min: [range[0]], max: [range[1]] }) });
    this.inputs.push({ uniform, source: { kind: "parameter", name } });
    return this.b.ref(uniform).get();
  }
}

/** The program with a view of one pass in place of its image. `rays` are some view rays of that pass. */
export function viewProgram(program: Playable, pass: Pass, name: ViewName, rays: readonly Sighting[]): Playable {
  let painter!: Painter;
  const main = defineFunction(`${name}View`, { fragCoord: VEC2 }, VEC4, (b, fragCoord) => {
    painter = new Painter(pass.entry.main, fragCoord, rays);
    return b.vector(painter[name](), 1);
  });
  const image: Pass = {
    ...program.passes[program.passes.length - 1],
    entry: { kind: "pixel", main },
    inputs: [...pass.inputs, ...painter.inputs],
    channels: pass.channels,
  };
  const parameters = [...program.parameters, ...painter.parameters];
  return { ...program, passes: [...program.passes.slice(0, -1), image], parameters, samples: 1 };
}
