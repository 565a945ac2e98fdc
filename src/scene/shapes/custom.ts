import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/scene.ts";
import type { Expr } from "../../ir/expr.ts";
import { callable, options, positive, TINY } from "../arguments.ts";
import { AXES, type Box, cornersOf, EVERYWHERE, reachAlong } from "../forms/extent.ts";
import { createForm, type Site } from "../forms/form.ts";
import { continued, greatest } from "../forms/functions.ts";
import { div, max } from "../formula/arithmetic.ts";
import { type Scalar, scalar } from "../formula/formula.ts";
import { record, structureOf } from "../formula/routine.ts";
import { deriveSteepness, probeOf, sampleSteepness } from "../formula/steepness.ts";
import { type Vec3, Vector, vector } from "../formula/vector.ts";
import { Shape } from "../shape.ts";

export interface FieldOptions {
  /** The shape is cut off at this box, which lets rays and pruning pass it by. Without one it is endless. */
  readonly bounds?: { readonly min: Vec3; readonly max: Vec3 };
  /** The field's steepest slope: 1 for a true distance. It is derived or estimated unless given. */
  readonly lipschitz?: Scalar;
}

/** A field that says nothing of itself. */
export interface Opaque {
  readonly owner: string;
  readonly kind: string;
  readonly numbers: readonly Scalar[];
  /** Gives nothing if the field is nowhere finite. */
  slopeWithin(box: Box): Scalar | undefined;
  write(site: Site, p: Expr, numbers: Expr[]): Expr;
}

function checkedBox(owner: string, bounds: NonNullable<FieldOptions["bounds"]>): Box {
  const what = `The bounds of ${owner}`;
  if (!bounds?.min || !bounds.max) fail(messages.notBounds(what, bounds));
  const box = { min: vector(what, bounds.min), max: vector(what, bounds.max) };
  const isBackward = (low: Scalar, high: Scalar): boolean =>
    typeof low === "number" && typeof high === "number" && low >= high;
  return AXES.some((axis) => isBackward(box.min[axis], box.max[axis]))
    ? fail(messages.notBounds(what, cornersOf(box)))
    : box;
}

export function opaqueShape(field: Opaque, { bounds, lipschitz: stated }: FieldOptions): Shape {
  const { owner, kind, numbers } = field;
  const box = bounds === undefined ? EVERYWHERE : checkedBox(owner, bounds);
  const lipschitz =
    stated === undefined
      ? max(field.slopeWithin(box) ?? fail(messages.noSlope(`The function of ${owner}`)), TINY)
      : positive(`The lipschitz of ${owner}`, stated);
  const extent = { ...box, lipschitz, slack: max(div(1, lipschitz), 1) };
  if (!bounds) {
    return new Shape(
      createForm({ kind, numbers, extent, write: (site, ...rest) => site.sampling.of(field.write(site, ...rest)) }),
    );
  }
  return new Shape(
    createForm({
      kind: `boxed ${kind}`,
      cost: 10,
      numbers: [lipschitz, ...cornersOf(box), ...numbers],
      extent,
      write: (site, p, [lipschitz, ...rest]) => {
        const [low, high] = [site.b.vector(...rest.slice(0, 3)), site.b.vector(...rest.slice(3, 6))];
        const inside = p.clamp(low, high).named("inside");
        const walls = greatest(low.sub(inside).max(inside.sub(high))).mul(lipschitz);
        const distance = field.write(site, inside, rest.slice(6)).max(walls);
        return site.sampling.of(continued(distance, p.distance(inside).mul(lipschitz)));
      },
    }),
  );
}

/** A shape from any formula of position that is negative inside it. It need not be a distance. */
export function field(distance: (p: Vector) => Scalar, known: FieldOptions = {}): Shape {
  callable("The argument of field", distance);
  const routine = record(3, (p) => [scalar("What field's function returns", distance(new Vector(p)))]);
  return opaqueShape(
    {
      owner: "field",
      kind: `field ${structureOf(routine)}`,
      numbers: routine.captured,
      slopeWithin: (box) => {
        const { slope } = deriveSteepness(
          routine,
          AXES.map((axis) => reachAlong(box, axis)),
        );
        return slope === Infinity ? sampleSteepness(probeOf(routine), cornersOf(box))?.slope : slope;
      },
      write: ({ run }, p, captured) => run(routine, [...p.parts(), ...captured])[0],
    },
    options("field", known, ["bounds", "lipschitz"]),
  );
}
