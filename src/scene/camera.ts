import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/scene.ts";
import { between, direction, oneOf, options, positive } from "./arguments.ts";
import { AXES, type Box, cornersOf, EVERYWHERE } from "./forms/extent.ts";
import { add, div, hypot, mul, sub } from "./formula/arithmetic.ts";
import { evaluate, SOME_MOMENTS, START } from "./formula/evaluate.ts";
import { apply, type Scalar } from "./formula/formula.ts";
import { type Vec2, type Vec3, vector } from "./formula/vector.ts";

const PROJECTIONS = ["perspective", "orthographic"] as const;

/** Whatever is left out is chosen to frame the shape. */
export interface CameraOptions {
  readonly position?: Vec3;
  readonly target?: Vec3;
  readonly up?: Vec3;
  /** Vertical, in degrees. An orthographic camera sees what a perspective one would at the target. */
  readonly fov?: Scalar;
  readonly projection?: (typeof PROJECTIONS)[number];
  /** Slides the picture's frame right and up without turning the camera, in picture heights. */
  readonly shift?: Vec2;
  /** Where view rays end. */
  readonly far?: Scalar;
}

export interface Camera {
  readonly position: readonly Scalar[];
  readonly target: readonly Scalar[];
  readonly up: readonly Scalar[];
  readonly fov: Scalar;
  readonly isOrthographic: boolean;
  readonly shift: readonly Scalar[];
  readonly far: Scalar | undefined;
  /** Roughly the radius of what is in view. Shadows, occlusion and tolerances scale with it. */
  readonly sceneSize: number;
  /** How far beyond the target the subject may reach. Haze starts only there. */
  readonly depth: number;
  /** Under 1 for a long lens, whose pixels cover less at the same distance. */
  readonly breadth: number;
}

/** From the target to the camera, when nothing says otherwise. */
const VANTAGE = [0.42, 0.36, 0.833];
/** Stands for an endless side. */
const USUAL_REACH = 2;

/** The ball around a box, wherever it goes in its first seconds. */
function ballAround(box: Box | undefined): { centre: number[]; radius: number; isEndless: boolean } {
  const boxes = SOME_MOMENTS.map((moment) => evaluate(cornersOf(box ?? EVERYWHERE), moment));
  const sides = AXES.map((axis) => [
    Math.min(...boxes.map((at) => at[axis])),
    Math.max(...boxes.map((at) => at[axis + 3])),
  ]);
  const isEndless = !sides.flat().every(Number.isFinite);
  const spans = sides.map(([low, high]) => (Number.isFinite(high - low) ? [low, high] : [-USUAL_REACH, USUAL_REACH]));
  const radius = Math.hypot(...spans.map(([low, high]) => (high - low) / 2)) || 1;
  return { centre: spans.map(([low, high]) => (low + high) / 2), radius, isEndless };
}

export function tangentOfHalf(fov: Scalar): Scalar {
  const angle = mul(fov, Math.PI / 360);
  return div(apply("sin", angle), apply("cos", angle));
}

export const focusOf = ({ position, target }: Pick<Camera, "position" | "target">): Scalar =>
  hypot(...AXES.map((axis) => sub(target[axis], position[axis])));

/** `subject` bounds what there is to look at, leaving out the ground. */
export function cameraOf(how: CameraOptions, subject: Box | undefined): Camera {
  const given = options("camera", how, ["position", "target", "up", "fov", "projection", "shift", "far"]);
  const { centre, radius, isEndless } = ballAround(subject);
  const fov = between("The camera's fov, in degrees,", given.fov ?? 35, 0.01, 179);
  const target = vector("The camera's target", given.target ?? centre);
  const [tangent] = evaluate([tangentOfHalf(fov)], START);
  const framing = (radius * Math.hypot(1, tangent)) / tangent;
  const position = vector(
    "The camera's position",
    given.position ?? AXES.map((axis) => add(target[axis], framing * VANTAGE[axis])),
  );
  if (focusOf({ position, target }) === 0) fail(messages.cameraAtTarget());

  const [[focus], eye, aim] = [[focusOf({ position, target })], position, target].map((values) =>
    evaluate(values, START),
  );
  // A target may only give a direction. Seen from outside, the subject itself says how far away it is.
  const reach = isEndless
    ? focus
    : Math.max(focus, Math.hypot(...eye.map((part, axis) => part - centre[axis])) - radius);
  return {
    position,
    target,
    up: direction("The camera's up", given.up ?? [0, 1, 0]),
    fov,
    isOrthographic: oneOf("The camera's projection", given.projection ?? "perspective", PROJECTIONS) === "orthographic",
    shift: vector("The camera's shift", given.shift ?? [0, 0], 2),
    far: given.far === undefined ? undefined : positive("The camera's far", given.far),
    breadth: Math.min(tangent / Math.tan(Math.PI / 8), 1),
    sceneSize: Math.min(reach * Math.min(tangent, 1), isEndless ? Infinity : 1.5 * radius) || radius,
    depth: isEndless ? 0 : Math.hypot(...aim.map((part, axis) => part - centre[axis])) + radius,
  };
}
