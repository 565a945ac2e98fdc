import type { Arithmetic } from "../builtins/arithmetic.ts";
import type { EntryPoint } from "../ir/nodes.ts";
import { validateEntry } from "../ir/validate.ts";
import type { CompiledKernel, Kernel } from "./kernel.ts";
import { type Lowered, lowerEntry } from "./lower/entry.ts";
import type { LaneFunction } from "./nodes.ts";
import { type Core, driverOf, packetShapeOf } from "./packet.ts";
import { removeDeadCode } from "./passes/dead-code.ts";
import { replayLastTurns } from "./passes/last-turn.ts";
import { delayExits } from "./passes/late-exits.ts";
import { predicate } from "./passes/predicate.ts";
import { analyseDivergence, analyseUniformity, type Divergence } from "./passes/uniformity.ts";
import { widen } from "./widen/program.ts";
import { Slots } from "./widen/slots.ts";
import { vectorCountOf } from "./width.ts";

/** Functions on machine vectors, callees first and the entry last, with the scratch that they use. */
export interface VectorProgram {
  readonly functions: readonly LaneFunction[];
  readonly slots: Slots;
}

export interface CpuTarget {
  readonly backend: Kernel["backend"];
  readonly arithmetic: Arithmetic;
  readonly core: Core;
  encode(program: VectorProgram): Uint8Array;
}

/** Gives the divergence of the program as it then stands. */
function moveWorkOutOfLoops({ packet, pool }: Lowered): Divergence {
  const divergence = analyseDivergence(packet);
  const hasDelayed = delayExits(packet, divergence);
  const hasReplayed = replayLastTurns(packet, pool.unset);
  if (hasReplayed) removeDeadCode(packet);
  return hasDelayed || hasReplayed ? analyseDivergence(packet) : divergence;
}

/** Compiles a grid or batch entry. The stages are described in `nodes.ts`. */
export function compileForCpu(entry: EntryPoint, target: CpuTarget): CompiledKernel {
  validateEntry(entry);
  const lowered = lowerEntry(entry, target.arithmetic);
  removeDeadCode(lowered.packet);
  const divergence = moveWorkOutOfLoops(lowered);
  const { packet, loopSpans } = predicate(lowered, divergence);
  removeDeadCode(packet);
  analyseUniformity(packet);

  const shape = packetShapeOf(entry.kind, target.core, vectorCountOf(packet));
  const slots = new Slots(shape, lowered.scratch);
  const code = target.encode({ functions: widen(driverOf({ ...lowered, packet }, shape), slots), slots });
  return { kernel: { backend: target.backend, code, layout: lowered.scratch.layout }, loops: loopSpans };
}
