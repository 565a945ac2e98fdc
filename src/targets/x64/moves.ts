import type { Address, Assembler, Operand } from "./assembler.ts";
import { SPARE } from "./frame.ts";
import { AVX } from "./instructions.ts";

export interface Move {
  readonly to: Operand;
  from: Operand;
}

/** Registers and scratch addresses in one numbering. */
const keyOf = (operand: Operand): number => (typeof operand === "number" ? -1 - operand : operand.displacement);

export const isNeeded = ({ to, from }: Move): boolean => keyOf(to) !== keyOf(from);

function writeMove(assembler: Assembler, to: Operand, from: Operand): void {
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
      writeMove(assembler, move.to, move.from);
      pending.delete(keyOf(move.to));
      const source = keyOf(move.from);
      readers.set(source, (readers.get(source) ?? 1) - 1);
      move = pending.get(source);
    }
  };
  for (const move of pending.values()) unwind(move);
  for (const move of pending.values()) {
    const source = keyOf(move.from);
    writeMove(assembler, parking, move.from);
    move.from = parking;
    readers.delete(source);
    unwind(pending.get(source) as Move);
  }
}
