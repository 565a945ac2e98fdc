import { type Address, type Assembler, type Operand, R9 } from "./assembler.ts";
import { SPARE } from "./frame.ts";
import { AVX, GENERAL } from "./instructions.ts";

export interface Move {
  readonly to: Operand;
  from: Operand;
  /** A word moves from memory to memory. Read as a vector just after it is stored, it would stall the core. */
  readonly isWord?: boolean;
}

/** Registers and scratch addresses in one numbering. */
const keyOf = (operand: Operand): number => (typeof operand === "number" ? -1 - operand : operand.displacement);

export const isNeeded = ({ to, from }: Move): boolean => keyOf(to) !== keyOf(from);

function writeMove(assembler: Assembler, { to, from, isWord }: Move): void {
  if (isWord) {
    assembler.general(GENERAL.load, R9, from);
    assembler.general(GENERAL.store, R9, to);
    return;
  }
  if (typeof to === "number") {
    assembler.vex(AVX.vmovups, to, 0, from);
    return;
  }
  if (typeof from !== "number") assembler.vex(AVX.vmovups, SPARE, 0, from);
  assembler.vex(AVX.vmovupsStore, typeof from === "number" ? from : SPARE, 0, to);
}

/** Writes moves so that they act as if made all at once. A cycle is broken through `parking`. */
export function writeMoves(assembler: Assembler, moves: readonly Move[], parking: Address): void {
  const readers = new Map<number, number>();
  for (const { from } of moves) readers.set(keyOf(from), (readers.get(keyOf(from)) ?? 0) + 1);
  const pending = new Map(moves.map((move) => [keyOf(move.to), move]));

  /** Makes a move if nothing still reads its target, and then each move that this frees. */
  const unwind = (first: Move): void => {
    let move: Move | undefined = first;
    while (move && !readers.get(keyOf(move.to))) {
      writeMove(assembler, move);
      pending.delete(keyOf(move.to));
      const source = keyOf(move.from);
      readers.set(source, (readers.get(source) ?? 1) - 1);
      move = pending.get(source);
    }
  };
  for (const move of pending.values()) unwind(move);
  for (const move of pending.values()) {
    const source = keyOf(move.from);
    writeMove(assembler, { ...move, to: parking });
    move.from = parking;
    readers.delete(source);
    unwind(pending.get(source) as Move);
  }
}
