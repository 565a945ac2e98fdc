const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const runawayLoop = (): string =>
  "This loop never seems to end. Check that its counter changes and that its condition can fail.";
export const outOfMemory = (bytes: number): string =>
  `There is no room for ${Math.ceil(bytes / 2 ** 20)} MB more: pictures, buffers and textures may take 4 GB in all.`;
export const badSize = (width: number, height: number, side: number): string =>
  `Cannot render ${width}x${height}: each side must be a whole number from 1 to ${side}.`;
const kindOf = (value: unknown): string =>
  value instanceof Object ? `an instance of ${value.constructor.name}` : (JSON.stringify(value) ?? "undefined");
export const wrongKind = (name: string, value: unknown, kind: string): string =>
  `${name} must be ${kind}, but is ${kindOf(value)}.`;
export const notWhole = (name: string, value: unknown, min: number, max: number): string =>
  `${name} must be a whole number from ${min} to ${max}, not ${value}.`;
export const notInRange = (name: string, value: unknown, min: number, max: number): string =>
  `${name} must be a number from ${min} to ${max}, not ${value}.`;
export const notOneOf = (name: string, value: unknown, choices: readonly unknown[]): string =>
  `${name} must be one of ${choices.join(", ")}, not ${value}.`;
export const longHistory = (frames: number, limit: number): string =>
  `This project has feedback, so it plays from time 0, and that would take ${frames} frames. The limit is ${limit}.`;
export const negativeHistory = (): string =>
  "This project has feedback, so it plays from time 0 and has no frames before that.";
export const unknownParameter = (name: string, known: readonly string[], suggestion: string): string =>
  `There is no uniform or parameter \`${name}\` to set.${
    suggestion || (known.length ? ` There are: ${known.join(", ")}.` : " This program has none.")
  }`;
export const badParameter = (name: string, type: string, count: number, given: string): string =>
  `\`${name}\` has type ${type}, so it takes ${plural(count, "number")}, not \`${given}\`.`;
export const notAnInteger = (name: string, type: string, given: string): string =>
  `\`${name}\` has type ${type}, which cannot hold \`${given}\`.`;
export const disposed = (): string => "This has been disposed, so it cannot run any more.";
