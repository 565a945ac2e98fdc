/** Callers in JavaScript have no compiler to check their options. Ranges and choices are checked where they are used. */
import { fail } from "../diagnostics/diagnostic.ts";
import { IN_PLACE_OF, unknownOption } from "../diagnostics/messages/node.ts";
import * as messages from "../diagnostics/messages/render.ts";
import { didYouMean } from "../diagnostics/suggest.ts";
import { checkKind } from "../render/limits.ts";

type Test = (value: unknown) => boolean;

const is =
  (type: string): Test =>
  (value) =>
    typeof value === type;

/** Arrays and Maps are objects too, but their entries are not properties. */
const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !(Symbol.iterator in value);

/** Each kind of value, with the options that take it. A name means the same in every call. */
const KINDS: readonly (readonly [kind: string, fits: Test, names: string])[] = [
  [
    "a number",
    is("number"),
    "width height time fps samples depth motionBlur shutter quality frames first threads resolution tolerance scale march step zoom",
  ],
  ["true or false", is("boolean"), "transparent placeholderMedia freeCamera colors"],
  ["a string", is("string"), "name folder shader pass function colorFunction"],
  ["a function", is("function"), "onProgress"],
  ["an object", isRecord, "set bounds defines channels"],
  ["an AbortSignal", (value) => value === null || value instanceof AbortSignal, "signal"],
  ["an array", Array.isArray, "includeFolders mediaFolders"],
];

const COLLECTIONS_OF_STRINGS = ["includeFolders", "mediaFolders", "defines", "channels"];

const NAMES = [
  ...KINDS.flatMap(([, , names]) => names.split(" ")),
  "backend",
  "format",
  "view",
  "mouse",
  "date",
  "keys",
];

/** Refuses a name that was meant as an option. Others pass, so that a caller's own record can serve as the options. */
function checkName(name: string): void {
  if (NAMES.includes(name)) return;
  const advice = Object.hasOwn(IN_PLACE_OF, name) ? ` Give ${IN_PLACE_OF[name]}.` : didYouMean(name, NAMES);
  if (advice) fail(unknownOption(name, advice));
}

export function checkOptions<T extends object>(options: T): T {
  if (!isRecord(options)) fail(messages.wrongKind("The options", options, "an object"));
  Object.keys(options).forEach(checkName);
  for (const [kind, fits, names] of KINDS) {
    for (const name of names.split(" ")) {
      const value = options[name];
      if (value !== undefined && !fits(value)) fail(messages.wrongKind(name, value, kind));
    }
  }
  for (const name of COLLECTIONS_OF_STRINGS) {
    for (const [key, item] of Object.entries(options[name] ?? {})) checkKind(`${name}[${key}]`, item, "a string");
  }
  return options;
}
