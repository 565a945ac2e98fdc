/** Four significant digits, without trailing zeros. */
export function figure(value: number): string {
  if (!Number.isFinite(value) || (Number.isInteger(value) && Math.abs(value) < 1e7)) return String(value);
  const rounded = Number(value.toPrecision(4));
  return Math.abs(rounded) < 1e-4 || Math.abs(rounded) >= 1e7 ? rounded.toExponential() : String(rounded);
}

export const figures = (values: readonly number[]): string =>
  values.length === 1 ? figure(values[0]) : `(${values.map(figure).join(", ")})`;

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const pixelOutside = (x: number, y: number, width: number, height: number): string =>
  `Pixel ${x},${y} is not in the ${width}x${height} picture. Pixels are whole numbers, from 0,0 at the top left to ${width - 1},${height - 1}.`;

export const noSuchPass = (name: string, names: readonly string[]): string =>
  `There is no pass named "${name}" to inspect. The passes are ${names.map((each) => `"${each}"`).join(", ")}.`;

export const noSuchMarch = (number: number, count: number): string =>
  `There is no march ${number}: this pixel has ${count === 0 ? "none" : count}.`;

export const noSuchStep = (number: number, count: number): string =>
  `There is no step ${number}: this march has ${count}.`;

export const noMarch = (): string =>
  "No marching loop was found. If the shader has one, name its distance function with --function.";

export const pixelHasNoMarch = (): string =>
  "This pixel marches no ray: the shader finishes without reaching its marching loop.";

export const notMarched = (): string =>
  "The view ray did not end on the field. It met something that is found without marching, such as a scene's plane, and slices of the field do not show that.";

export const needsPixel = (): string =>
  "Say which pixel to replay, as in --pixel 640,360, or draw the whole picture with --view.";

export const viewNeedsOutput = (): string => "Say where to write the view, as in -o view.png.";

export const diagramNeedsOutput = (): string =>
  "--step and --zoom change the diagram. Say where to write it, as in -o ray.svg.";

export const diagramNeedsSvg = (path: string): string =>
  `A pixel's diagram is SVG, so "${path}" should end in .svg. For a picture of the whole frame, use --view.`;

export const bothToStdout = (): string => "--json and -o - would both write to standard output. Give -o a file.";

export const lineDidNotRun = (line: string): string => `Line ${line} set no value in this pixel.`;

export const moreValues = (count: number): string => `and ${count} more`;

export const MARCH_NAMES = {
  view: "View ray",
  shadow: "Shadow ray",
  reflection: "Reflection ray",
  refraction: "Refraction ray",
  other: "Ray",
} as const;

export const ENDINGS = {
  hit: "hit a surface",
  far: "reached its far limit",
  steps: "ran out of steps",
  nan: "met a NaN",
  other: "left its loop",
} as const;

export const marchEnded = (ending: string, steps: number, length: number): string =>
  `${ending} after ${counted(steps, "step")}, ${figure(length)} from its start`;

export const pixelHeading = (x: number, y: number, width: number, height: number, time: number): string =>
  `Pixel ${x},${y} of ${width}x${height} at ${figure(time)} s`;

export const stepsNotShown = (count: number): string => `${counted(count, "more step")} →`;

export const stepCaption = (step: number, t: number, distance: number): string =>
  `step ${step}: t = ${figure(t)}, distance = ${figure(distance)}`;

export const distanceChart = (): string => "distance at each step, on a log scale";

export const cameraInside = (depth: number): string =>
  `The camera is inside a shape: the distance where the view ray starts is ${figure(depth)}. Move the camera out of it, or march with abs() of the distance to see the shape from within.`;

export const outOfSteps = (steps: number, distance: number): string =>
  `The ray ran out of steps. After ${steps} it was still ${figure(distance)} from a surface, and had neither hit it nor left the scene. Rays that graze a surface take many small steps: allow more of them, or accept a hit from further away as the ray gets longer.`;

export const noFarLimit = (useful: number, steps: number): string =>
  `The ray had left the scene by step ${useful}, but marched on for all ${steps}. Leave the loop once the ray has gone further than anything in the scene.`;

export interface Overstep {
  readonly step: number;
  readonly distance: number;
  /** How far away the surface really was, along the ray. */
  readonly room: number;
  readonly safeFactor: number;
  readonly recovered: boolean;
}

const outcomeOf = ({ recovered }: Overstep): string =>
  recovered ? "This ray found its way back, but others may not." : "The ray never came back to it.";

export const fieldOversteps = (overstep: Overstep): string =>
  `The field oversteps. At step ${overstep.step} it gave ${figure(overstep.distance)}, but the ray met a surface after only ${figure(overstep.room)}, and stepped through it. ${outcomeOf(overstep)} Stepping by ${figure(overstep.safeFactor)} times the distance is safe for this ray.`;

export const stepsTooLong = (overstep: Overstep, factor: number): string =>
  `The steps are too long: ${figure(factor)} times the distance. At step ${overstep.step} the ray stepped through a surface that was ${figure(overstep.room)} ahead. ${outcomeOf(overstep)} Stepping by ${figure(overstep.safeFactor)} times the distance is safe for this ray.`;

const CAUSES = {
  division: "a division by zero",
  root: "the square root of a negative number",
  logarithm: "the logarithm of a number that is not positive",
  power: "a power of a number that is not positive",
  range: "an argument outside the function's range",
  direction: "a vector of zero length has no direction",
  overflow: "the result is too large for a float",
  infinity: "arithmetic on an infinity",
  constant: "a constant expression has this value",
  input: "it was read from a texture, a buffer or a uniform",
  unknown: "the result is undefined",
} as const;

export type Cause = keyof typeof CAUSES;

export const nonFiniteBorn = (value: number, formula: string | undefined, cause: Cause): string =>
  `The colour holds ${Number.isNaN(value) ? "a NaN" : "an infinity"} that was born here${formula ? `, in ${formula}` : ""}: ${CAUSES[cause]}.`;

export const infinityBorn = (formula: string | undefined, cause: Cause): string =>
  `The infinity behind that NaN was born here${formula ? `, in ${formula}` : ""}: ${CAUSES[cause]}.`;

export const allFinite = (): string => "No pixel holds either.";
export const nonFinitePixels = (count: number, x: number, y: number): string =>
  `${count === 1 ? "One pixel is" : `${count.toLocaleString("en")} pixels are`} marked. To find the cause, use --pixel ${x},${y} in place of --view and -o.`;

export const VIEW_LEGENDS = {
  steps: "Steps of the view ray: from dark for none to pale yellow for view_steps or more.",
  normal: "The normal n where the view ray hits, as 0.5 + 0.5n. A miss is black.",
  depth: "The length of the view ray: from black at the camera to white at view_far. A miss is white.",
  nan: "Magenta where the colour holds a NaN, cyan where it holds an infinity, and dimmed elsewhere.",
  slice: "The field on a plane: orange inside shapes and blue outside, with lines at equal distances.",
} as const;
