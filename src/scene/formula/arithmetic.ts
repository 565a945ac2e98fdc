/**
 * The arithmetic of bounds, on numbers and formulas alike. A formula is always finite, and whatever multiplies an
 * infinity is a positive size, so an endless side of a box stays a plain infinity.
 */
import { apply, type Scalar } from "./formula.ts";

export const isEndless = (value: Scalar): boolean => value === Infinity || value === -Infinity;

export function add(a: Scalar, b: Scalar): Scalar {
  if (b === 0 || isEndless(a)) return a;
  return a === 0 || isEndless(b) ? b : apply("add", a, b);
}

export const neg = (a: Scalar): Scalar => apply("neg", a);

export const sub = (a: Scalar, b: Scalar): Scalar =>
  typeof b === "number" ? add(a, -b) : isEndless(a) ? a : apply("sub", a, b);

export function mul(a: Scalar, b: Scalar): Scalar {
  if (a === 0 || b === 0) return 0;
  if (b === 1 || isEndless(a)) return a;
  return a === 1 || isEndless(b) ? b : apply("mul", a, b);
}

export const div = (a: Scalar, b: Scalar): Scalar => (b === 1 || isEndless(a) ? a : apply("div", a, b));

export function min(a: Scalar, b: Scalar): Scalar {
  if (a === b || a === -Infinity || b === Infinity) return a;
  return b === -Infinity || a === Infinity ? b : apply("min", a, b);
}

export function max(a: Scalar, b: Scalar): Scalar {
  if (a === b || a === Infinity || b === -Infinity) return a;
  return b === Infinity || a === -Infinity ? b : apply("max", a, b);
}

export const abs = (a: Scalar): Scalar => apply("abs", a);

export const half = (a: Scalar): Scalar => mul(a, 0.5);

export function hypot(...parts: Scalar[]): Scalar {
  const counted = parts.filter((part) => part !== 0);
  if (counted.some(isEndless)) return Infinity;
  return counted.length > 1 ? apply("hypot", counted[0], counted[1], counted[2]) : abs(counted[0] ?? 0);
}
