/** The numbers that trade code size against speed. Sizes count scalar operations. */
export const TUNING = {
  /** A function this small is always inlined. */
  smallFunction: 120,
  /** Once a program is this large, only what makes it no larger is inlined or unrolled. */
  growthBudget: 12_000,
  /** How many copies of one function are made for different floating arguments. */
  instances: 4,
  /** An array this large is lent to a function, not copied, and so many copies of a function are made to borrow arrays. */
  lentArray: 32,
  borrowers: 4,
  /** A loop that is this small over all its turns is always unrolled. */
  smallLoop: 150,
  /** So is a larger one of very few turns, such as a sum of octaves, which equal calls can then share. */
  fewTurns: 4,
  briefLoop: 800,
  /** Up to this size a turn is rehearsed. The loop is unrolled if that leaves only so much, and such a share, of it. */
  triedLoop: 4000,
  unrolledLoop: 2000,
  unrolledShare: 0.74,
  unrolledTurns: 64,
  /** A loop's last turn is replayed if that takes this share of the work out of the others. */
  replayedShare: 0.08,
  /** A step keeps a core busy if it costs this much, and its longest chain has only so many cycles for each unit. */
  longStep: 450,
  chainShare: 0.27,
  /** Past a large program a packet is two vectors, and past a huge program one. */
  largeProgram: 4000,
  hugeProgram: 50_000,
} as const;
