/** The nearest of 1, 2 and 5 times a power of ten. */
export function roundNumber(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  const leading = value / power;
  return Number((power * (leading < 1.5 ? 1 : leading < 3.2 ? 2 : leading < 7 ? 5 : 10)).toPrecision(1));
}

/** The least and the greatest. Unlike a spread into `Math.min`, it takes a list of any length. */
export const extentOf = (values: readonly number[]): [number, number] => [
  values.reduce((a, b) => Math.min(a, b), Infinity),
  values.reduce((a, b) => Math.max(a, b), -Infinity),
];
