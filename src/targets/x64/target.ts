import type { CpuTarget, VectorProgram } from "../../lanes/compile.ts";
import { Assembler, type Label, newLabel, RAX, RDI, RSI, RSP } from "./assembler.ts";
import { HALT_STACK, HEAP, inScratch, SCRATCH, VECTOR_LANES } from "./frame.ts";
import { FunctionWriter } from "./function.ts";
import { AVX, GENERAL } from "./instructions.ts";
import type { KernelWriting } from "./operations.ts";

export type CallingConvention = "systemV" | "windows";

const VZEROUPPER = [0xc5, 0xf8, 0x77];
/** Windows expects the low halves of these back as they were. */
const KEPT_ON_WINDOWS = [6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/** `int run(void *scratch, void *heap)`, which gives 1 at its end and 0 if it halts. */
function writeEntry({ assembler, slots, halt }: KernelWriting, main: Label, convention: CallingConvention): void {
  const kept = (convention === "windows" ? KEPT_ON_WINDOWS : []).map((register) => ({
    register,
    home: inScratch(slots.reserve(1)),
  }));
  const leave = (status: number): void => {
    assembler.bytes(...VZEROUPPER);
    for (const { register, home } of kept) assembler.vex(AVX.vmovups128, register, 0, home);
    assembler.general(GENERAL.storeImmediate, 0, RAX);
    assembler.int32(status);
    assembler.return();
  };
  if (convention === "systemV") {
    assembler.general(GENERAL.load, SCRATCH, RDI, true);
    assembler.general(GENERAL.load, HEAP, RSI, true);
  }
  for (const { register, home } of kept) assembler.vex(AVX.vmovups128Store, register, 0, home);
  assembler.general(GENERAL.load, HALT_STACK, RSP, true);
  assembler.call(main);
  leave(1);
  assembler.bind(halt);
  assembler.general(GENERAL.load, RSP, HALT_STACK, true);
  leave(0);
}

function encode({ functions, slots }: VectorProgram, convention: CallingConvention): Uint8Array {
  const kernel = { assembler: new Assembler(), slots, workspace: slots.reserve(1), halt: newLabel() };
  const entries = new Map(functions.map((fn) => [fn, newLabel()]));
  writeEntry(kernel, [...entries.values()].at(-1) as Label, convention);
  for (const fn of functions) new FunctionWriter(kernel, fn, entries).write(fn);
  return kernel.assembler.finish();
}

/** AVX2 and FMA. The code is position-independent, calls nothing outside itself, and keeps its data in scratch. */
export const x64Target = (convention: CallingConvention): CpuTarget => ({
  backend: "x64",
  arithmetic: "fused",
  core: { vectorLanes: VECTOR_LANES, registers: 14, window: 48, crossing: 2, sharedLoad: 0, mostTogether: 1 },
  encode: (program) => encode(program, convention),
});
