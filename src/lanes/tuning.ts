/** The numbers that trade code size against speed. Sizes count scalar operations. */
export const TUNING = {
  /** A function this small is always inlined. */
  smallFunction: 60,
  /** Once a program is this large, only what makes it no larger is inlined or unrolled. */
  growthBudget: 12_000,
  /** How many copies of one function are made for different floating arguments. */
  instances: 4,
  /** The most that an unrolled loop may hold. */
  unrolledSize: 600,
  unrolledTurns: 64,
  /** How many operations run on one vector of a packet before the next vector has its turn. */
  interleave: 8,
  vectors: 0,
};
// TUNE
Object.assign(TUNING, JSON.parse(globalThis.process?.env.TUNE ?? "{}"));
