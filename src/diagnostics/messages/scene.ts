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

export const notScalar = mustBe("a finite number or a formula");
export const notFixed = mustBe("a plain, finite number");
export const negative = mustBe("zero or more");
export const notPositive = mustBe("more than zero");

export const notVector = (what: string, given: unknown, length: number): string =>
  mustBe(length === 2 ? "two numbers, such as [1, 0]" : "three numbers, such as [0, 1, 0]")(what, given);

export const surplus = (usage: string): string => `There are too many arguments. Write ${usage}.`;
export const notDirection = mustBe("a direction of some length");
export const notColor = mustBe('a colour, such as "#df4955" or [1, 0.5, 0]');
export const notShape = mustBe("a shape");
export const notFunction = mustBe("a function");
export const notOptions = mustBe("an object in braces");
export const notBoolean = mustBe("true or false");
export const notName = mustBe("a name in quotes");
export const notAxes = mustBe('one or more of the axes, such as "x" or "xz"');
export const notBounds = mustBe("a least and a greatest corner, such as { min: [-1, -1, -1], max: [1, 1, 1] }");
export const notLights = mustBe("a list of lights, such as [sky(), directionalLight()]");
export const notShapes = mustBe("a list of one or more shapes, such as [a, b]");
export const notPoints = mustBe("a list of three or more points, such as [[0, 0], [1, 0], [0, 1]]");
export const notState = mustBe("a list of numbers, formulas and vectors, laid out like `start`");

export const notBetween = (what: string, given: unknown, min: number, max: number): string =>
  mustBe(`from ${min} to ${max}`)(what, given);

export const notWhole = (what: string, given: unknown, min: number, max: number): string =>
  mustBe(`a whole number from ${min} to ${max}`)(what, given);

export const notOneOf = (what: string, given: unknown, choices: readonly string[]): string =>
  mustBe(`one of ${choices.map(show).join(", ")}`)(what, given);

export const unknownOption = (owner: string, name: string, known: readonly string[]): string =>
  `${owner} has no option \`${name}\`. Its options are ${known.join(", ")}.`;

export const plainArithmetic = (): string =>
  "JavaScript's operators and Math cannot work on a formula. Write `time.mul(2)` for `time * 2`, `time.sin()` for " +
  "`Math.sin(time)`, and `p.y.gt(0).select(a, b)` for `p.y > 0 ? a : b`.";

export const escapedVariable = (): string =>
  "A shape's own numbers cannot depend on the position. Use .displace(p => …) or field(p => …) for that.";

export const mixedDimensions = (owner: string): string =>
  `${owner} cannot join 2D and 3D shapes. Extrude or revolve the 2D ones first.`;

export const flatShape = (what: string): string =>
  `${what} is a 2D shape. Give it a body with .extrude(depth) or .revolve().`;

export const blendAndChamfer = (owner: string): string => `${owner} takes a blend or a chamfer, not both.`;

export const endless = (owner: string, axis: string): string =>
  `${owner} needs a shape that ends along ${axis}, and this one is endless. Intersect it with a box first.`;

export const tooDeep = (limit: number): string =>
  `This shape is nested more than ${limit} operators deep. Collect its parts in a list and join them once.`;

export const tooDense = (limit: number): string =>
  `The spacing of repeat is so small that more than ${limit} copies would overlap.`;

export const tooMany = (limit: number): string =>
  `This shape has more than ${limit} parts. Use .repeat() for copies on a grid.`;

export const noSlope = (owner: string): string =>
  `${owner} gave no finite value where it was sampled, so its steepness is unknown. Check it for 0/0 and for roots of negative numbers.`;

export const parameterClash = (name: string): string =>
  `Two parameters are named \`${name}\` but differ. Define it once and use that twice.`;

export const cameraAtTarget = (): string => "The camera's position and target are the same point, so it looks nowhere.";
