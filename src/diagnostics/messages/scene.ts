/** A value as its author would recognise it. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return value.length > 6 ? `a list of ${value.length}` : `[${value.map(show).join(", ")}]`;
  if (typeof value !== "object" || value === null) return String(value);
  return value.toString === Object.prototype.toString || !value.toString ? "an object" : String(value);
}

export const mustBe =
  (expected: string) =>
  (what: string, given: unknown): string =>
    given === undefined
      ? `${what} is missing. It must be ${expected}.`
      : `${what} must be ${expected}, not ${show(given)}.`;

export const sceneMessages = {
  notScalar: mustBe("a finite number or a formula"),
  notFixed: mustBe("a plain, finite number"),
  negative: mustBe("zero or more"),
  notPositive: mustBe("more than zero"),
  notVector: (what: string, given: unknown, length: number) =>
    mustBe(length === 2 ? "two numbers, such as [1, 0]" : "three numbers, such as [0, 1, 0]")(what, given),
  surplus: (usage: string) => `There are too many arguments. Write ${usage}.`,
  notDirection: mustBe("a direction of some length"),
  notColor: mustBe('a colour, such as "#df4955" or [1, 0.5, 0]'),
  notShape: mustBe("a shape"),
  notFunction: mustBe("a function"),
  notOptions: mustBe("an object in braces"),
  notBoolean: mustBe("true or false"),
  notName: mustBe("a name in quotes"),
  notAxes: mustBe('one or more of the axes, such as "x" or "xz"'),
  notBounds: mustBe("a least and a greatest corner, such as { min: [-1, -1, -1], max: [1, 1, 1] }"),
  notLights: mustBe("a list of lights, such as [sky(), directionalLight()]"),
  notShapes: mustBe("a list of one or more shapes, such as [a, b]"),
  notPoints: mustBe("a list of three or more points, such as [[0, 0], [1, 0], [0, 1]]"),
  notState: mustBe("a list of numbers, formulas and vectors, laid out like `start`"),
  notBetween: (what: string, given: unknown, min: number, max: number) => mustBe(`from ${min} to ${max}`)(what, given),
  notWhole: (what: string, given: unknown, min: number, max: number) =>
    mustBe(`a whole number from ${min} to ${max}`)(what, given),
  notOneOf: (what: string, given: unknown, choices: readonly string[]) =>
    mustBe(`one of ${choices.map(show).join(", ")}`)(what, given),
  unknownOption: (owner: string, name: string, known: readonly string[]) =>
    `${owner} has no option \`${name}\`. Its options are ${known.join(", ")}.`,
  plainArithmetic: () =>
    "JavaScript's operators and Math cannot work on a formula. Write `time.mul(2)` for `time * 2`, `time.sin()` for " +
    "`Math.sin(time)`, and `p.y.gt(0).select(a, b)` for `p.y > 0 ? a : b`.",
  escapedVariable: () =>
    "A shape's own numbers cannot depend on the position. Use .displace(p => …) or field(p => …) for that.",
  mixedDimensions: (owner: string) => `${owner} cannot join 2D and 3D shapes. Extrude or revolve the 2D ones first.`,
  flatShape: (what: string) => `${what} is a 2D shape. Give it a body with .extrude(depth) or .revolve().`,
  blendAndChamfer: (owner: string) => `${owner} takes a blend or a chamfer, not both.`,
  endless: (owner: string, axis: string) =>
    `${owner} needs a shape that ends along ${axis}, and this one is endless. Intersect it with a box first.`,
  tooDeep: (limit: number) =>
    `This shape is nested more than ${limit} operators deep. Collect its parts in a list and join them once.`,
  tooDense: (limit: number) => `The spacing of repeat is so small that more than ${limit} copies would overlap.`,
  tooMany: (limit: number) => `This shape has more than ${limit} parts. Use .repeat() for copies on a grid.`,
  noSlope: (owner: string) =>
    `${owner} gave no finite value where it was sampled, so its steepness is unknown. Check it for 0/0 and for roots of negative numbers.`,
  parameterClash: (name: string) =>
    `Two parameters are named \`${name}\` but differ. Define it once and use that twice.`,
  cameraAtTarget: () => "The camera's position and target are the same point, so it looks nowhere.",
};
