/** Arithmetic on points and directions that are plain numbers, outside any program. */
export type Vec3 = readonly [number, number, number];

export const add = (a: Vec3, b: Vec3, times = 1): Vec3 => [
  a[0] + times * b[0],
  a[1] + times * b[1],
  a[2] + times * b[2],
];
export const subtract = (a: Vec3, b: Vec3): Vec3 => add(a, b, -1);
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = ([a, b, c]: Vec3, [x, y, z]: Vec3): Vec3 => [b * z - c * y, c * x - a * z, a * y - b * x];
export const lengthOf = (a: Vec3): number => Math.hypot(...a);
export const gap = (a: Vec3, b: Vec3): number => lengthOf(subtract(a, b));
export const isFinitePoint = (a: Vec3): boolean => a.every(Number.isFinite);

/** Nothing, for a vector with no direction. */
export function unit(a: Vec3): Vec3 | undefined {
  const scaled = add([0, 0, 0], a, 1 / lengthOf(a));
  return isFinitePoint(scaled) ? scaled : undefined;
}

/** The part of a vector that is at right angles to a unit vector. */
export const across = (vector: Vec3, axis: Vec3): Vec3 => add(vector, axis, -dot(vector, axis));
