import type { Builder } from "../../ir/builder.ts";
import type { Expr } from "../../ir/expr.ts";
import { VEC3 } from "../../ir/types.ts";
import type { Vec3 } from "../../ir/vec3.ts";
import { type Camera, focusOf, tangentOfHalf } from "../camera.ts";
import type { Linker } from "../field/linker.ts";
import { add } from "../formula/arithmetic.ts";
import { evaluate, type Moment, START } from "../formula/evaluate.ts";
import type { Scalar } from "../formula/formula.ts";
import { param } from "../formula/functions.ts";
import { vector } from "../formula/vector.ts";

/** With `freeCamera`, setting `free` to 1 hands the camera over to the other three parameters. */
export const CAMERA_PARAMETERS = {
  free: "camera.free",
  position: "camera.position",
  target: "camera.target",
  fov: "camera.fov",
} as const;

type Triple = [number, number, number];

export interface Pose {
  readonly position: Vec3;
  readonly target: Vec3;
  readonly up: Vec3;
  readonly fov: number;
}

/** Where the scene's own camera is at a moment. */
export function poseOf({ position, target, up, fov }: Camera, moment: Moment = START): Pose {
  const triple = (parts: readonly Scalar[]): Triple => evaluate(parts, moment) as Triple;
  return { position: triple(position), target: triple(target), up: triple(up), fov: evaluate([fov], moment)[0] };
}

export function freed(camera: Camera): Camera {
  const pose = poseOf(camera);
  const isFree = param(CAMERA_PARAMETERS.free, 0);
  const either = (name: "position" | "target"): Scalar[] =>
    vector(name, param(CAMERA_PARAMETERS[name], pose[name])).map((part, axis) =>
      isFree.select(part, camera[name][axis]),
    );
  const fov = isFree.select(param(CAMERA_PARAMETERS.fov, pose.fov), camera.fov);
  return { ...camera, position: either("position"), target: either("target"), fov };
}

/** Without a far limit, view rays go this many scene sizes beyond the subject. */
const HORIZON = 16;

/** The distance to the back of the subject. */
export const backOf = (camera: Camera): Scalar => add(focusOf(camera), camera.depth);

export const farOf = (camera: Camera): Scalar => camera.far ?? add(backOf(camera), HORIZON * camera.sceneSize);

export function viewRay(
  b: Builder,
  linker: Linker,
  camera: Camera,
  fragCoord: Expr,
): { origin: Expr; direction: Expr } {
  const resolution = linker.input(b, "sceneResolution", VEC3, { kind: "resolution" }).swizzle("xy");
  const [eye, target, up] = [camera.position, camera.target, camera.up].map((parts) => linker.value(b, ...parts));
  const toTarget = target.sub(eye.named("eye"));
  const ahead = toTarget
    .dot(toTarget)
    .gt(0)
    .select(toTarget.normalize(), b.constant(VEC3, 0, 0, -1))
    .named("ahead");
  // Looking along its up vector, the camera is as if tipped there from looking down -z.
  const across = ahead.cross(up).named("across");
  const fallback = ahead.x
    .abs()
    .lt(0.9)
    .select(b.constant(VEC3, 1, 0, 0), b.constant(VEC3, 0, 0, 1));
  const right = across
    .dot(across)
    .gt(1e-12)
    .select(across, ahead.cross(fallback).cross(ahead))
    .normalize()
    .named("right");

  const centred = fragCoord.mul(2).sub(resolution).div(resolution.y);
  const shifted = camera.shift.every((part) => part === 0)
    ? centred
    : centred.add(linker.value(b, ...camera.shift).mul(2));
  const uv = shifted.mul(linker.value(b, tangentOfHalf(camera.fov))).named("uv");
  const offset = right.mul(uv.x).add(right.cross(ahead).mul(uv.y)).named("offset");
  return camera.isOrthographic
    ? { origin: offset.mul(toTarget.length()).add(eye), direction: ahead }
    : { origin: eye, direction: ahead.add(offset).normalize().named("direction") };
}
