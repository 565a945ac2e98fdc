/** Says where a NaN or an infinity in a pixel's colour was born. */
import type { ReplayFrame } from "../analysis/survey.ts";
import * as messages from "../diagnostics/messages/inspect.ts";
import { replayPixel } from "../interpreter/interpret.ts";
import type { OperationName } from "../ir/operations.ts";
import type { Pass } from "../ir/program.ts";
import { type Birth, BirthTracker } from "./births.ts";
import { type Diagnosis, locationOf } from "./report.ts";

const SYMBOLS: Partial<Record<OperationName, string>> = { add: "+", sub: "-", mul: "*", matmul: "*", div: "/" };

function formulaOf({ origin }: Birth): string | undefined {
  if (typeof origin === "string") return undefined;
  const symbol = SYMBOLS[origin.operation];
  const operands = origin.operands.map(
    (values) => `${values.length > 1 && values.length <= 4 ? `vec${values.length}` : ""}${messages.figures(values)}`,
  );
  return symbol ? operands.join(` ${symbol} `) : `${origin.operation.replace("atan2", "atan")}(${operands.join(", ")})`;
}

function causeOf({ origin, from, value }: Birth): messages.Cause {
  if (typeof origin === "string") return origin;
  if (from) return "infinity";
  const [first, second] = origin.operands;
  const otherwise = Number.isNaN(value) ? "unknown" : "overflow";
  switch (origin.operation) {
    case "div":
    case "mod":
      return second.includes(0) ? "division" : otherwise;
    case "sqrt":
    case "inversesqrt":
      return Number.isNaN(value) ? "root" : "division";
    case "log":
    case "log2":
      return "logarithm";
    case "pow":
      return first.some((base) => base <= 0) ? "power" : otherwise;
    case "asin":
    case "acos":
    case "acosh":
    case "atanh":
      return "range";
    case "normalize":
      return "direction";
    default:
      return otherwise;
  }
}

/** The picture is opaque, so only a buffer's alpha counts. */
const shownOf = <T>(pass: Pass, color: readonly T[]): readonly T[] =>
  pass.target === "image" ? color.slice(0, 3) : color;

/** Replays the pixel once more, if its colour is not finite. */
export async function diagnoseColor(
  pass: Pass,
  color: readonly number[],
  x: number,
  y: number,
  frame: ReplayFrame,
): Promise<Diagnosis[]> {
  if (shownOf(pass, color).every(Number.isFinite)) return [];
  const tracker = new BirthTracker();
  await replayPixel(pass.entry, x, y, { ...frame, observer: tracker });
  // The components of a vector are born together, and are one fault.
  const bySpan = new Map(
    shownOf(pass, tracker.returned).flatMap((birth) => (birth ? [[birth.span, birth] as const] : [])),
  );
  return [...bySpan.values()].flatMap((birth): Diagnosis[] => {
    const { value, span, from } = birth;
    const message = messages.nonFiniteBorn(value, formulaOf(birth), causeOf(birth));
    const born: Diagnosis = {
      kind: Number.isNaN(value) ? "nan" : "infinity",
      severity: "warning",
      message,
      location: locationOf(span),
    };
    if (!from || Number.isNaN(from.value)) return [born];
    const behind = messages.infinityBorn(formulaOf(from), causeOf(from));
    return [born, { kind: "infinity", severity: "note", message: behind, location: locationOf(from.span) }];
  });
}
