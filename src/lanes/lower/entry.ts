import type { Arithmetic } from "../../builtins/arithmetic.ts";
import { fail } from "../../diagnostics/diagnostic.ts";
import { expandsTooFar, variablesTooLarge } from "../../diagnostics/messages/lanes.ts";
import type { EntryPoint, IrFunction } from "../../ir/nodes.ts";
import { reachOf } from "../../ir/walk.ts";
import { HEADER } from "../kernel.ts";
import { LIMITS } from "../limits.ts";
import type { LaneFunction } from "../nodes.ts";
import { Scratch } from "../scratch.ts";
import { ValuePool } from "../values.ts";
import type { Context } from "./context.ts";
import { FunctionLowering } from "./functions.ts";
import { lendArrays } from "./lending.ts";
import { countCallSites, outerVariablesOf, summaryOf } from "./summaries.ts";

export interface Lowered {
  /** Runs one packet, given the coordinates of its first lane. */
  readonly packet: LaneFunction;
  readonly pool: ValuePool;
  readonly scratch: Scratch;
}

function lowerPacket({ kind, main }: EntryPoint, context: Context): LaneFunction {
  const lowering = new FunctionLowering(context);
  const { emitter, variables } = lowering;
  const { values } = emitter;
  const axes = (kind === "grid" ? [HEADER.right, HEADER.top] : [HEADER.right]).map((word, axis) => {
    const end = values.pure("load", [values.constant(0)], word, "scratch");
    const coordinate = values.apply("iadd", emitter.parameter(), values.pure("laneOffset", [], axis));
    // A grid's spare lanes run on, for their neighbours' derivatives. A batch's repeat its last item.
    const last = values.apply("isub", end, values.constant(1));
    const used = kind === "grid" ? coordinate : values.apply("imin", coordinate, last);
    return { used, isInside: values.apply("ilt", coordinate, end) };
  });
  const isInside = axes.map((axis) => axis.isInside).reduce((a, b) => values.apply("and", a, b));
  emitter.scope((end) => {
    lowering.entry = { end, isInside };
    for (const global of outerVariablesOf(main).used) variables.declare(global);
    lowering.inline(main, [axes.map((axis) => axis.used)]);
  });
  return emitter.finish(main.name, []);
}

/** Callees come first, so this blames the user's own function that crosses the limit, or else the last that they wrote. */
function refuseBlowUp(functions: readonly IrFunction[]): void {
  const crossing = functions.findIndex(({ body }) => summaryOf(body).size > LIMITS.expandedSize);
  if (crossing < 0) return;
  const { name, span } = functions.findLast((fn, i) => i <= crossing && fn.span) ?? functions[crossing];
  fail(expandsTooFar(name, LIMITS.expandedSize), span);
}

function refuseLargeArrays(arrays: Context["arrays"]): void {
  let scalars = 0;
  for (const [variable, { length }] of arrays) {
    scalars += length;
    if (scalars > LIMITS.privateScalars) fail(variablesTooLarge(LIMITS.privateScalars), variable.span);
  }
}

/** Turns a grid or batch entry into scalar code for one lane. */
export function lowerEntry(entry: EntryPoint, arithmetic: Arithmetic): Lowered {
  const written = reachOf(entry.main).functions;
  refuseBlowUp([...written]);
  const { main, functions, unusedLoads } = lendArrays(entry.main, written);
  const callSites = countCallSites(functions);
  const arrays: Context["arrays"] = new Map();
  // Which arrays need memory shows only after unrolling and folding, so a run that finds a new one is repeated.
  for (;;) {
    const known = arrays.size;
    const [pool, scratch] = [new ValuePool(), new Scratch()];
    const packet = lowerPacket(
      { kind: entry.kind, main },
      {
        arithmetic,
        pool,
        scratch,
        callSites,
        unusedLoads,
        arrays,
        instances: new Map(),
        unrolls: new Map(),
        constants: new Map(),
      },
    );
    refuseLargeArrays(arrays);
    if (arrays.size === known) return { packet, pool, scratch };
  }
}
