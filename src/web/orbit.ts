/** Ways of moving a camera around its target. */
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/web.ts";
import { across, add, cross, dot, gap, isFinitePoint, lengthOf, subtract, unit, type Vec3 } from "../ir/vec3.ts";
import { checkRange } from "../render/limits.ts";
import type { Pose } from "../scene/picture/lens.ts";

/** In radians. At the pole itself, the picture would spin. */
const POLE_MARGIN = 0.01;
const [NEAREST, FARTHEST] = [1e-4, 1e6];

/** The camera's own axes, chosen as a scene's lens chooses them, and its distance from the target. */
function frameOf({ position, target, up }: Pose): { right: Vec3; above: Vec3; back: Vec3; distance: number } {
  const back = unit(subtract(position, target)) ?? [0, 0, 1];
  const sideways = cross(up, back);
  const fallback: Vec3 = Math.abs(back[0]) < 0.9 ? [1, 0, 0] : [0, 0, 1];
  const right = unit(lengthOf(sideways) > 1e-6 ? sideways : across(fallback, back)) as Vec3;
  return { right, above: cross(back, right), back, distance: gap(position, target) };
}

/** Goes to the right around the target, and up over it, by two angles. */
export function orbited(pose: Pose, turn: number, rise: number): Pose {
  const { right, back, distance } = frameOf(pose);
  const up = unit(pose.up) ?? [0, 1, 0];
  const level = cross(right, up);
  const steepest = Math.PI / 2 - POLE_MARGIN;
  const elevation = Math.min(Math.max(Math.atan2(dot(back, up), dot(back, level)) + rise, -steepest), steepest);
  const radius = distance * Math.cos(elevation);
  const centre = add(pose.target, up, distance * Math.sin(elevation));
  return { ...pose, position: add(add(centre, level, radius * Math.cos(turn)), right, radius * Math.sin(turn)) };
}

/** Slides the camera and its target right and up, in picture heights. */
export function panned(pose: Pose, x: number, y: number): Pose {
  const { right, above, distance } = frameOf(pose);
  const height = 2 * distance * Math.tan((pose.fov * Math.PI) / 360);
  const slid = (point: Vec3): Vec3 => add(add(point, right, x * height), above, y * height);
  return { ...pose, position: slid(pose.position), target: slid(pose.target) };
}

/** Multiplies the distance to the target. */
export function dollied(pose: Pose, factor: number): Pose {
  const { back, distance } = frameOf(pose);
  return { ...pose, position: add(pose.target, back, Math.min(Math.max(distance * factor, NEAREST), FARTHEST)) };
}

/** From the world to the camera, in columns. */
export function viewMatrixOf(pose: Pose): number[] {
  const { right, above, back } = frameOf(pose);
  const axes = [right, above, back];
  const column = (i: number): number[] => [...axes.map((axis) => axis[i]), 0];
  return [...column(0), ...column(1), ...column(2), ...axes.map((axis) => -dot(axis, pose.position)), 1];
}

/** A pose with some of its parts replaced by the user's. */
export function reposed(pose: Pose, { position = pose.position, target = pose.target, fov }: Partial<Pose>): Pose {
  const isPoint = (point: Vec3): boolean => point?.length === 3 && isFinitePoint(point);
  if (!isPoint(position) || !isPoint(target) || `${position}` === `${target}`) fail(messages.badCamera());
  return {
    position: [...position],
    target: [...target],
    up: pose.up,
    fov: checkRange("fov", fov ?? pose.fov, 0.01, 179),
  };
}
