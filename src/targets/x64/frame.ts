/** Where a running kernel keeps things. */
import { type Address, R10, RCX, RDX } from "./assembler.ts";

export const VECTOR_LANES = 8;

/** These hold the addresses of scratch and of the heap, and the stack pointer to halt to. */
export const [SCRATCH, HEAP, HALT_STACK] = [RCX, RDX, R10];

/** The last vector register is never allocated, so that a sequence of instructions always has one to work in. */
export const SPARE = 15;

export const inScratch = (word: number, index?: number): Address => ({ base: SCRATCH, index, displacement: 4 * word });
